//! One change to one field.

use std::{fmt, str::FromStr};

use super::{setup::ApprovalKind, table::Field};
use crate::error::InputError;

/// One change to one field, written `FIELD=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The field to change.
    pub field: Field,
    /// Its new value, as typed.
    pub value: String,
}

impl Edit {
    /// An edit that sets this field to this value.
    pub fn new(field: Field, value: impl Into<String>) -> Self {
        Self { field, value: value.into() }
    }

    /// The act of signing the facts as they then stand.
    pub fn sign() -> Self {
        Self::new(Field::Approval, ApprovalKind::Bound.id())
    }
}

impl FromStr for Edit {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (field, value) =
            text.split_once('=').ok_or_else(|| InputError::about(text, "is not of the form FIELD=VALUE"))?;
        Ok(Self::new(field.parse()?, value))
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}={}", self.field, self.value)
    }
}

impl serde::Serialize for Edit {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Edit {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}
