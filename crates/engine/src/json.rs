//! The one way that the lab reads, writes, packs and digests its JSON formats.
//!
//! The hidden items serve the lab's other crates, and may change in any release.

use std::fmt;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate, inflate};
use serde::{
    Serialize,
    de::{self, DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use crate::{
    InputError,
    limits::{MAX_FILE_BYTES, MAX_NESTING, file_too_large},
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

    fn with_header(self, body: Value) -> Value {
        let mut keys = Map::from_iter([("format".into(), self.name.into()), ("version".into(), self.version.into())]);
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
    pub(crate) fn check(self, document: &Value) -> Result<(), InputError> {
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
    let mut reader = serde_json::Deserializer::from_str(text(bytes)?);
    let value = Strict { depth: 0 }.deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
    value.map_err(|error| {
        InputError::new(if error.is_data() { error.to_string() } else { format!("it is not JSON ({error})") })
    })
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
            .advise("If an editor saved it as UTF-16 (“Unicode”), save it again as UTF-8.")
    };
    Ok(str::from_utf8(bytes).map_err(not_utf8)?.trim_start_matches('\u{feff}'))
}

/// Turns JSON into a type, and names the place of any error.
#[doc(hidden)]
pub fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, InputError> {
    serde_path_to_error::deserialize(value).map_err(|error| located(&error))
}

fn located(error: &serde_path_to_error::Error<serde_json::Error>) -> InputError {
    InputError::new(
        error
            .inner()
            .to_string()
            .replace("expected u32", "expected a whole number")
            .chars()
            .take(600)
            .collect::<String>(),
    )
    .at(error.path().to_string().trim_matches('.'))
}

/// Turns a type into JSON. The lab's types have only text keys, so this cannot fail for them.
#[doc(hidden)]
pub fn value(item: &impl Serialize) -> Value {
    serde_json::to_value(item).unwrap_or_default()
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

/// JSON squeezed for a link or a form: zlib, then URL-safe base64.
#[doc(hidden)]
pub fn pack(value: &Value) -> String {
    URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(value.to_string().as_bytes(), 9))
}

/// The reverse of [`pack`]. White space is ignored, and unpacking stops at the limit on files.
#[doc(hidden)]
pub fn unpack(packed: &str) -> Result<Value, InputError> {
    let damaged = || InputError::new("it is cut short or damaged").advise("Copy it again, up to its last character.");
    let letters: String = packed.split_whitespace().collect();
    let compressed = URL_SAFE_NO_PAD.decode(letters.trim_end_matches('=')).map_err(|_| damaged())?;
    let bytes = inflate::decompress_to_vec_zlib_with_limit(&compressed, MAX_FILE_BYTES).map_err(|error| {
        if error.status == inflate::TINFLStatus::HasMoreOutput { file_too_large() } else { damaged() }
    })?;
    read(&bytes)
}

/// `serde_json::Value` keeps the last of two equal keys, so two readers could see two different files.
#[derive(Clone, Copy)]
struct Strict {
    depth: usize,
}

impl Strict {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_NESTING {
            return Err(E::custom(format_args!("it is nested deeper than the limit of {MAX_NESTING} levels")));
        }
        Ok(Self { depth: self.depth + 1 })
    }
}

impl<'de> DeserializeSeed<'de> for Strict {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<Value, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Strict {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    // To RFC 8785, 1.0 and 1 are the same number.
    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        let whole = value as u32;
        Ok(if f64::from(whole) == value { whole.into() } else { value.into() })
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let (inner, mut items) = (self.deeper()?, Vec::new());
        while let Some(item) = input.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let (inner, mut entries) = (self.deeper()?, Map::new());
        while let Some(key) = input.next_key::<String>()? {
            if entries.contains_key(&key) {
                return Err(de::Error::custom(format_args!("the key “{}” is given twice", clipped(&key))));
            }
            entries.insert(key, input.next_value_seed(inner)?);
        }
        Ok(Value::Object(entries))
    }
}
