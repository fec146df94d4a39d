//! The page's modules travel as one LZMA stream, which is a fifth smaller than gzip. Browsers cannot unpack that, so
//! this does, a piece at a time as the file arrives.

// On the host, the packer turns on the library's `std` feature, which changes its types.
#![cfg(target_arch = "wasm32")]

use broker_streams::join;
use lzma_rust2::{Action, LzmaStream, Status};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct Unpacker {
    stream: LzmaStream,
    unpacked: Vec<u8>,
}

#[wasm_bindgen]
impl Unpacker {
    pub fn start() -> Self {
        Self { stream: LzmaStream::new_mem_limit(u32::MAX, None), unpacked: Vec::new() }
    }

    /// Unpacks the next piece. Returns false if it is damaged.
    pub fn push(&mut self, piece: &[u8]) -> bool {
        self.unpack(piece, Action::Run).is_some()
    }

    /// The first module, once its `length` sorted bytes are all there.
    pub fn take(&mut self, length: usize) -> Option<Vec<u8>> {
        let module = join(self.unpacked.get(..length)?)?;
        self.unpacked.drain(..length);
        Some(module)
    }

    /// The later module, unless the stream was cut short.
    pub fn finish(mut self) -> Option<Vec<u8>> {
        (self.unpack(&[], Action::Finish)? == Status::StreamEnd).then(|| join(&self.unpacked))?
    }

    fn unpack(&mut self, mut piece: &[u8], action: Action) -> Option<Status> {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let step = self.stream.process(piece, &mut buffer, action).ok()?;
            self.unpacked.extend_from_slice(buffer.get(..step.bytes_produced)?);
            piece = piece.get(step.bytes_consumed..)?;
            if step.bytes_produced < buffer.len() {
                return Some(step.status);
            }
        }
    }
}
