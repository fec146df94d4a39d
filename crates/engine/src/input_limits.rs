//! The stated limits on input.

use crate::error::InputError;

/// The largest file, or unpacked link, that the lab opens.
pub const MAX_FILE_BYTES: usize = 5_000_000;
pub(crate) const MAX_TEXT_CHARS: usize = 2_000;
pub(crate) const MAX_NAME_CHARS: usize = 200;
pub(crate) const MAX_ARGUMENTS: usize = 32;
pub(crate) const MAX_NESTING: usize = 32;
pub(crate) const MAX_OBJECT_COUNT: u32 = 1_000_000_000;
pub const MAX_MINUTE: u32 = 1_000_000;

pub(crate) fn too_large(limit: usize) -> InputError {
    InputError::new(format!("it is larger than the limit of {} MB", limit / 1_000_000))
}

/// Refuses a file past this limit, which is a whole number of megabytes.
pub fn check_size(bytes: &[u8], limit: usize) -> Result<(), InputError> {
    if bytes.len() > limit { Err(too_large(limit)) } else { Ok(()) }
}

/// Refuses text past the limit on a text field.
pub fn check_text_length(text: &str) -> Result<(), InputError> {
    check_length(text, MAX_TEXT_CHARS)
}

pub(crate) fn check_length(text: &str, limit: usize) -> Result<(), InputError> {
    match text.chars().nth(limit) {
        Some(_) => Err(InputError::new(format!("the text is longer than the limit of {limit} characters"))),
        None => Ok(()),
    }
}

pub(crate) fn check_count(count: usize, limit: usize) -> Result<(), InputError> {
    if count > limit {
        return Err(InputError::new(format!("{count} entries are more than the limit of {limit}")));
    }
    Ok(())
}
