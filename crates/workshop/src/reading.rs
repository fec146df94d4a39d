//! How the keys of a workshop's file are read, where serde's own way is not enough.

use broker_engine::{InputError, check_text_length};
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::{Map, Value};

use crate::limits::check_depth;

/// Null counts as absent.
pub(crate) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(input: D) -> Result<T, D::Error> {
    Option::deserialize(input).map(Option::unwrap_or_default)
}

pub(crate) fn or_true<'de, D: Deserializer<'de>>(input: D) -> Result<bool, D::Error> {
    Ok(Option::deserialize(input)?.unwrap_or(true))
}

pub(crate) fn yes() -> bool {
    true
}

pub(crate) fn shallow<'de, D: Deserializer<'de>>(input: D) -> Result<Value, D::Error> {
    let value = Value::deserialize(input)?;
    check_depth(&value).map(|()| value).map_err(D::Error::custom)
}

pub(crate) fn shallow_map<'de, D: Deserializer<'de>>(input: D) -> Result<Map<String, Value>, D::Error> {
    or_default(shallow(input)?).map_err(D::Error::custom)
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct ShortText(String);

impl TryFrom<String> for ShortText {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        check_text_length(&text).map(|()| Self(text))
    }
}

pub(crate) fn short_text<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Ok(ShortText::deserialize(input)?.0)
}
