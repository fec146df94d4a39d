//! Writes zips.

use std::io::Write;

use broker_engine::InputError;
use miniz_oxide::deflate::compress_to_vec;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter, time::UtcDateTime};

/// Each file is a path and a text.
pub(crate) fn zip(files: &[(&str, &str)]) -> Result<Vec<u8>, InputError> {
    write(files).map_err(|_| InputError::new("the zip could not be written"))
}

fn write(files: &[(&str, &str)]) -> Result<Vec<u8>, rawzip::Error> {
    // The lab has no clock, and a strict reader wants a real date.
    const YEAR_2000: i64 = 946_684_800;
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, text) in files {
        let file = archive.new_file(*name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, _) = file.last_modified(UtcDateTime::from_unix(YEAR_2000)).start()?;
        entry.write_all(&compress_to_vec(text.as_bytes(), 6))?;
        entry.finish(DataDescriptorOutput::new(rawzip::crc32(text.as_bytes()), text.len() as u64))?;
    }
    archive.finish()
}
