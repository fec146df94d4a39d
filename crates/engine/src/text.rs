//! The one place where a file's bytes become text.

use encoding::{DecoderTrap, all::UTF_8};

use crate::error::InputError;

/// A file's text.
#[derive(Clone, Debug)]
pub struct Decoded {
    /// It has U+FFFD for whatever did not decode.
    pub lossy: String,
    has_errors: bool,
    is_packed: bool,
}

/// How a file starts that gzip, Zstandard, xz, bzip2 or zip has made.
const PACKED: [&[u8]; 5] = [b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh", b"PK\x03\x04"];

/// Reads UTF-8, or UTF-16 with a byte-order mark. The mark is no part of the text.
pub fn decode(bytes: &[u8]) -> Decoded {
    // Unlike `encoding_rs`, this library leaves the tables of other encodings out of the page: a tenth of its size.
    let read = |on_error| encoding::decode(bytes, on_error, UTF_8).0;
    let is_packed = PACKED.iter().any(|start| bytes.starts_with(start));
    match read(DecoderTrap::Strict) {
        Ok(lossy) => Decoded { lossy, has_errors: false, is_packed },
        Err(_) => Decoded { lossy: read(DecoderTrap::Replace).unwrap_or_default(), has_errors: true, is_packed },
    }
}

impl Decoded {
    /// The text, if all of it decoded.
    pub fn intact(self) -> Result<String, InputError> {
        if self.has_errors && self.is_packed {
            return Err(InputError::new("it is a compressed file").advise("Unpack it, and open what is inside."));
        }
        if self.has_errors {
            return Err(InputError::new("it is not UTF-8 text")
                .advise("It may be in a Windows code page, or in UTF-16. Save it again as UTF-8."));
        }
        Ok(self.lossy)
    }
}
