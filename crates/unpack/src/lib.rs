//! The page's module travels as LZMA, which is a fifth smaller than gzip. Browsers cannot unpack that, so this does.

use std::io::Read;

use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::wasm_bindgen;

/// A damaged page gives nothing.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut module = Vec::new();
    LzmaReader::new_mem_limit(packed, u32::MAX, None).ok()?.read_to_end(&mut module).ok()?;
    Some(module)
}
