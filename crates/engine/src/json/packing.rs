//! JSON squeezed for a link or a form: zlib, then text.

use base32ct::{Base32Unpadded, Encoding};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate, inflate};
use serde_json::Value;

use super::parsing::read;
use crate::{
    error::InputError,
    input_limits::{self, MAX_FILE_BYTES},
};

/// For a link: URL-safe base64 that ends in a letter or digit.
pub fn pack(value: &Value) -> String {
    let mut text = value.to_string();
    loop {
        let packed = URL_SAFE_NO_PAD.encode(compress(&text));
        if ends_safely(&packed) {
            return packed;
        }
        // A space means nothing to JSON, and changes the checksum at the end.
        text.push(' ');
    }
}

/// The reverse of [`pack`]. White space is ignored, and unpacking stops at the limit on files.
pub fn unpack(packed: &str) -> Result<Value, InputError> {
    unpack_within(packed, MAX_FILE_BYTES, || input_limits::too_large(MAX_FILE_BYTES))
}

/// The same as [`unpack`], with a limit of the caller's own, and the error for passing it.
pub fn unpack_within(packed: &str, limit: usize, too_large: fn() -> InputError) -> Result<Value, InputError> {
    let letters: String = packed.split_whitespace().collect();
    expand(&URL_SAFE_NO_PAD.decode(letters.trim_end_matches('=')).map_err(|_| damaged())?, limit, too_large)
}

/// For text that stands alone: base32, whose letters and digits neither Markdown nor autocorrect touches.
pub fn pack_as_letters(value: &Value) -> String {
    Base32Unpadded::encode_string(&compress(&value.to_string()))
}

/// The reverse of [`pack_as_letters`]. White space and letter case are ignored.
pub fn unpack_letters(packed: &str, limit: usize, too_large: fn() -> InputError) -> Result<Value, InputError> {
    let letters = packed.split_whitespace().collect::<String>().to_ascii_lowercase();
    expand(&Base32Unpadded::decode_vec(&letters).map_err(|_| damaged())?, limit, too_large)
}

fn compress(text: &str) -> Vec<u8> {
    deflate::compress_to_vec_zlib(text.as_bytes(), 9)
}

fn expand(compressed: &[u8], limit: usize, too_large: fn() -> InputError) -> Result<Value, InputError> {
    let bytes = inflate::decompress_to_vec_zlib_with_limit(compressed, limit)
        .map_err(|error| if error.status == inflate::TINFLStatus::HasMoreOutput { too_large() } else { damaged() })?;
    read(&bytes)
}

fn damaged() -> InputError {
    InputError::new("it is cut short or damaged").advise("Copy it again, up to its last character.")
}

/// Whether every program that turns text into links keeps this one's last character.
pub(crate) fn ends_safely(link: &str) -> bool {
    link.ends_with(|last: char| last.is_ascii_alphanumeric())
}
