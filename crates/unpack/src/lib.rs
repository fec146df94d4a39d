//! The page's module travels as LZMA, which is a fifth smaller than gzip. Browsers cannot unpack that, so this does.

use lzma_rust2::{LzmaReader, Read};
use wasm_bindgen::prelude::wasm_bindgen;

/// A damaged page gives a short or empty module, which the browser then refuses.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Vec<u8> {
    let (mut module, mut chunk) = (Vec::new(), vec![0; 1 << 16]);
    if let Ok(mut reader) = LzmaReader::new_mem_limit(packed, u32::MAX, None) {
        while let Ok(length @ 1..) = reader.read(&mut chunk) {
            module.extend_from_slice(chunk.get(..length).unwrap_or_default());
        }
    }
    module
}
