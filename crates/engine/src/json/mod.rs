//! The one way that the lab reads, writes, packs and digests its JSON formats.
//!
//! The hidden items serve the lab's other crates, and may change in any release.

mod mistake;
mod packing;
mod reader;
mod strict;
mod writer;

#[doc(hidden)]
pub use packing::{pack, pack_as_letters, unpack, unpack_letters, unpack_within};
use reader::Reader;
use serde::{
    Serialize,
    de::{DeserializeOwned, DeserializeSeed},
};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use strict::Strict;

use crate::{
    InputError,
    limits::{MAX_FILE_BYTES, file_too_large},
    sentence::{clipped, plain},
};

/// The name and newest version of one of the lab's file formats.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The value of the `format` key.
    pub name: &'static str,
    /// The newest `version` that this release reads, and the one that it writes.
    pub version: u32,
}

impl Format {
    /// Whether a document says that it is of this format.
    pub fn is_claimed_by(self, document: &Value) -> bool {
        document.get("format").is_some_and(|format| format == self.name)
    }

    /// A document of this format: `format` and `version`, then the keys of `body`.
    #[doc(hidden)]
    pub fn wrap(self, body: &impl Serialize) -> Value {
        self.with_header(value(body))
    }

    /// The same as [`wrap`](Self::wrap), without copying the body.
    #[doc(hidden)]
    pub fn with_header(self, body: Value) -> Value {
        let mut keys = entries(&[("format", self.name.into()), ("version", self.version.into())]);
        if let Value::Object(body) = body {
            keys.extend(body);
        }
        keys.into()
    }

    /// The reverse of [`wrap`](Self::wrap).
    #[doc(hidden)]
    pub fn open<T: DeserializeOwned>(self, document: &Value) -> Result<T, InputError> {
        typed(&self.body_of(document)?)
    }

    fn body_of(self, document: &Value) -> Result<Value, InputError> {
        self.check(document)?;
        let mut body = document.as_object().cloned().unwrap_or_default();
        body.shift_remove("format");
        body.shift_remove("version");
        Ok(body.into())
    }

    /// Refuses a document of another format, or of a version that this release does not know.
    #[doc(hidden)]
    pub fn check(self, document: &Value) -> Result<(), InputError> {
        if !self.is_claimed_by(document) {
            let noun = self.name.rsplit('/').next().unwrap_or_default();
            let found = clipped(&plain(document.get("format").unwrap_or_default())).into_owned();
            return Err(InputError::new(format!("it is no {noun}: its format is “{found}”, not “{}”", self.name)));
        }
        match document.get("version").and_then(Value::as_u64) {
            Some(version) if version > self.version.into() => {
                Err(InputError::new(format!("its version, {version}, is newer than this lab reads ({})", self.version))
                    .advise("Open it in a newer release of the lab."))
            }
            Some(1..) => Ok(()),
            _ => Err(InputError::new("its version is missing, or is not a whole number from 1")),
        }
    }
}

/// Reads JSON within the lab's limits. A byte-order mark is skipped; a key given twice is refused.
pub fn read(bytes: &[u8]) -> Result<Value, InputError> {
    check_size(bytes)?;
    read_part(text(bytes)?, 1)
}

/// Reads JSON of any size, which starts on this line of its file.
#[doc(hidden)]
pub fn read_part(text: &str, first_line: usize) -> Result<Value, InputError> {
    parse(text).map_err(|error| mistake::in_syntax(text, first_line, &error))
}

fn parse(text: &str) -> serde_json::Result<Value> {
    // As bytes, since the canonicalizer brings that parser into the page anyway.
    let mut reader = serde_json::Deserializer::from_slice(text.as_bytes());
    Strict::default().deserialize(&mut reader).and_then(|value| reader.end().map(|()| value))
}

/// Refuses input past the limit on files.
#[doc(hidden)]
pub fn check_size(bytes: &[u8]) -> Result<(), InputError> {
    if bytes.len() > MAX_FILE_BYTES { Err(file_too_large()) } else { Ok(()) }
}

/// The text of a UTF-8 file, without its byte-order mark.
#[doc(hidden)]
pub fn text(bytes: &[u8]) -> Result<&str, InputError> {
    let not_utf8 = |_| {
        InputError::new("it is not UTF-8 text")
            .advise("It may be in a Windows code page, or in UTF-16. Save it again as UTF-8.")
    };
    Ok(str::from_utf8(bytes).map_err(not_utf8)?.trim_start_matches('\u{feff}'))
}

/// Turns JSON into a type, and names the place of any error. The keys of a map must be read from text.
#[doc(hidden)]
pub fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, InputError> {
    T::deserialize(Reader(value)).map_err(|misfit| misfit.0)
}

/// Turns a type into JSON.
#[doc(hidden)]
pub fn value(item: &impl Serialize) -> Value {
    writer::write(item)
}

/// An object with these entries, in this order. It takes far less code than `json!`.
#[doc(hidden)]
pub fn object(entries: &[(&str, Value)]) -> Value {
    self::entries(entries).into()
}

pub(crate) fn entries(entries: &[(&str, Value)]) -> Map<String, Value> {
    entries.iter().map(|(key, value)| ((*key).to_owned(), value.clone())).collect()
}

/// The text of a file: indented, with a last line end.
pub fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}

/// `sha256:` and the hex digest of the value's RFC 8785 form.
#[doc(hidden)]
pub fn digest(value: &Value) -> String {
    let canonical = serde_json_canonicalizer::to_vec(value).unwrap_or_default();
    format!("sha256:{}", base16ct::lower::encode_string(&Sha256::digest(canonical)))
}

/// Adds a `digest` key that covers the rest of the document.
#[doc(hidden)]
pub fn seal(mut document: Value) -> Value {
    let digest = digest(&document);
    document.as_object_mut().map(|keys| keys.insert("digest".into(), digest.into()));
    document
}

/// Removes the `digest` key, and says whether it matched the rest.
#[doc(hidden)]
pub fn unseal(document: &mut Value) -> bool {
    let claimed = document.as_object_mut().and_then(|keys| keys.shift_remove("digest"));
    claimed.is_some_and(|claimed| claimed == digest(document))
}

/// A short name for a value. The prefix keeps a spreadsheet from taking it for a number.
pub(crate) fn short_id(prefix: &str, value: &Value) -> String {
    format!("{prefix}-{}", digest(value).get("sha256:".len()..).and_then(|hex| hex.get(..12)).unwrap_or_default())
}
