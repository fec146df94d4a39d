//! A zip of hand-ins, as a learning system gives it.

use broker_engine::{InputError, MAX_FILE_BYTES};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, ZipArchive};

use crate::teach::hand_ins::HandIns;

/// Reads zips.
#[derive(Debug)]
pub struct Archive;

/// One file in a zip, not yet unpacked.
#[derive(Debug)]
pub struct PackedFile<'a> {
    path: String,
    size: u64,
    checksum: u32,
    /// Its bytes, and whether they are deflated. There are none if it is packed in some other way.
    data: Option<(&'a [u8], bool)>,
}

impl Archive {
    /// The most that a zip may take, packed or unpacked.
    pub const MAX_BYTES: usize = 50_000_000;

    /// Whether a file that starts like this is a zip.
    pub fn is_zip(start: &[u8]) -> bool {
        start.starts_with(b"PK\x03\x04")
    }

    /// Whether a path in a zip or a folder is one that an operating system leaves there for itself.
    pub fn is_clutter(path: &str) -> bool {
        path.split('/').any(|part| matches!(part, "__MACOSX" | "Thumbs.db" | "desktop.ini") || part.starts_with(".DS_"))
    }

    /// The files in a zip. One that passes the limits is refused before anything is unpacked.
    pub fn files(zip: &[u8]) -> Result<Vec<PackedFile<'_>>, InputError> {
        let too_large = || InputError::new("the zip passes the limit of 5,000 files, or of 50 MB once unpacked");
        let damaged = |_| InputError::new("the zip is cut short or damaged").advise("Download it again.");
        if zip.len() > Self::MAX_BYTES {
            return Err(too_large());
        }
        let archive = ZipArchive::from_slice(zip).map_err(damaged)?;
        let (mut entries, mut files, mut total) = (archive.entries(), Vec::new(), 0);
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            let path = String::from_utf8_lossy(entry.file_path().as_bytes()).into_owned();
            if path == "[Content_Types].xml" || path == "mimetype" {
                return Err(InputError::new("it is an office document").advise("Save it as CSV, or as plain text."));
            }
            if entry.is_dir() || Self::is_clutter(&path) {
                continue;
            }
            let (start, end) = archive.get_entry(entry.wayfinder()).map_err(damaged)?.compressed_data_range();
            let (method, size) = (entry.compression_method(), entry.uncompressed_size_hint());
            let is_deflated = method == CompressionMethod::DEFLATE;
            let is_readable = (is_deflated || method == CompressionMethod::STORE) && !entry.flags().is_encrypted();
            let data = zip.get(start as usize..end as usize).filter(|_| is_readable).map(|data| (data, is_deflated));
            // A file past its own limit is never unpacked. Entries can overlap, so their packed bytes count too.
            total += if size > MAX_FILE_BYTES as u64 { 0 } else { size.max(end - start) };
            files.push(PackedFile { path, size, checksum: entry.crc32(), data });
            if files.len() > HandIns::MAX_ITEMS || total > Self::MAX_BYTES as u64 {
                return Err(too_large());
            }
        }
        Ok(files)
    }
}

impl PackedFile<'_> {
    /// Its path in the zip.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its bytes, if they match the zip's checksum.
    pub fn unpack(&self) -> Result<Vec<u8>, InputError> {
        if self.size > MAX_FILE_BYTES as u64 {
            return Err(InputError::new("it is larger than the limit of 5 MB"));
        }
        let bytes = match self.data {
            Some((data, true)) => decompress_to_vec_with_limit(data, self.size as usize + 1).ok(),
            Some((data, false)) => Some(data.to_vec()),
            None => {
                let error = InputError::new("it has a password, or is packed in a rare way");
                return Err(error.advise("Unpack the zip, and give the lab its folder."));
            }
        };
        let is_whole = |bytes: &Vec<u8>| bytes.len() as u64 == self.size && rawzip::crc32(bytes) == self.checksum;
        bytes.filter(is_whole).ok_or_else(|| InputError::new("it is damaged in the zip"))
    }
}
