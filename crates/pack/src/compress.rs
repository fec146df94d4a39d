//! The two kinds of compression.

use std::io::Write;

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};
use lzma_rust2::{LzmaOptions, LzmaWriter};

use crate::Effort;

pub fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut writer = GzEncoder::new(Vec::new(), Compression::best());
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}

pub fn lzma(bytes: &[u8], effort: Effort) -> Result<Vec<u8>> {
    let options = match effort {
        Effort::Full => LzmaOptions {
            // Wide enough for the later module to repeat any part of the first.
            dict_size: 1 << 21,
            // WebAssembly has no alignment for the position bits to exploit.
            pb: 0,
            // Two bits of the byte before predict the next one best.
            lc: 2,
            nice_len: LzmaOptions::NICE_LEN_MAX,
            ..LzmaOptions::with_preset(9)
        },
        Effort::Quick => LzmaOptions::with_preset(1),
    };
    // With no size given, the stream ends in a marker, which a damaged one does not reach.
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, None)?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}
