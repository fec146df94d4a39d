//! The page's module travels as LZMA, which is a fifth smaller than gzip. Browsers cannot unpack that, so this does.

// On the host, the packer turns on the library's `std` feature, which hides this small `Read`.
#![cfg(target_arch = "wasm32")]

use lzma_rust2::{LzmaReader, Read};
use wasm_bindgen::prelude::wasm_bindgen;

/// A damaged page gives nothing.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut reader = LzmaReader::new_mem_limit(packed, u32::MAX, None).ok()?;
    let (mut module, mut chunk) = (Vec::new(), vec![0; 1 << 16]);
    while let length @ 1.. = reader.read(&mut chunk).ok()? {
        module.extend_from_slice(chunk.get(..length)?);
    }
    Some(module)
}
