//! The one place where a file's bytes become text.

use std::borrow::Cow;

use crate::error::InputError;

/// A file's text.
#[derive(Clone, Debug)]
pub struct Decoded<'a> {
    /// It has U+FFFD for whatever did not decode.
    pub lossy: Cow<'a, str>,
    has_errors: bool,
}

/// Reads UTF-8, or UTF-16 with a byte-order mark. The mark is no part of the text.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (lossy, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    Decoded { lossy, has_errors }
}

impl<'a> Decoded<'a> {
    /// The text, if all of it decoded.
    pub fn intact(self) -> Result<Cow<'a, str>, InputError> {
        if self.has_errors {
            return Err(InputError::new("it is not UTF-8 text")
                .advise("It may be in a Windows code page, or in UTF-16. Save it again as UTF-8."));
        }
        Ok(self.lossy)
    }
}
