//! The header that each of the lab's files starts with.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::conversion::{typed, value};
use crate::{
    error::InputError,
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
    pub fn wrap(self, body: &impl Serialize) -> Value {
        #[derive(Serialize)]
        struct Document<T> {
            format: &'static str,
            version: u32,
            #[serde(flatten)]
            body: T,
        }
        value(&Document { format: self.name, version: self.version, body })
    }

    /// The reverse of [`wrap`](Self::wrap).
    pub fn open<T: DeserializeOwned>(self, mut document: Value) -> Result<T, InputError> {
        self.check(&document)?;
        if let Some(keys) = document.as_object_mut() {
            keys.shift_remove("format");
            keys.shift_remove("version");
        }
        typed(document)
    }

    /// Refuses a document of another format, or of a version that this release does not know.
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
