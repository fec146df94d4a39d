//! Types to and from JSON. What does not fit is told in plain words, with its place.

use std::borrow::Borrow;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use serde_path_to_error::Segment;

use crate::error::InputError;

const NO_COUNT: &str = "it must be a whole number, 0 or more";

/// Turns a type into JSON. None of the lab's types can refuse.
pub fn value(item: &impl Serialize) -> Value {
    serde_json::to_value(item).unwrap_or_default()
}

/// Turns a `Value`, or a reference to one, into a type.
pub fn typed<T: DeserializeOwned>(value: impl Borrow<Value>) -> Result<T, InputError> {
    serde_path_to_error::deserialize(value.borrow()).map_err(|error| {
        let message = error.inner().to_string();
        let found = error.path().iter().try_fold(value.borrow(), |outer, segment| match segment {
            Segment::Seq { index } => outer.get(index),
            Segment::Map { key } | Segment::Enum { variant: key } => outer.get(key),
            Segment::Unknown => None,
        });
        let cause = in_plain_words(&message, found).unwrap_or_else(|| InputError::new(message));
        error.path().iter().rev().fold(cause, |cause, segment| match segment {
            Segment::Seq { index } => cause.at(&format!("[{index}]")),
            Segment::Map { key } | Segment::Enum { variant: key } => cause.at(key),
            Segment::Unknown => cause,
        })
    })
}

/// Rewords one of serde's messages. Any other comes from one of the lab's types, and is plain already.
fn in_plain_words(message: &str, value: Option<&Value>) -> Option<InputError> {
    if message == "invalid number" {
        let is_too_large = value.and_then(Value::as_number).is_some_and(|number| !number.as_str().contains(['-', '.']));
        return Some(InputError::new(if is_too_large { "the number is too large" } else { NO_COUNT }));
    }
    if let Some(key) = message.strip_prefix("missing field `") {
        return Some(InputError::about(key.trim_end_matches('`'), "is missing"));
    }
    // From the right, since what was found may be anyone's text.
    let (found, expected) = message.rsplit_once(", expected ")?;
    let quoted_after = |start| found.strip_prefix(start)?.strip_suffix('`');
    let choices = || expected.split('`').skip(1).step_by(2).collect::<Vec<_>>().join(", ");
    if let Some(key) = quoted_after("unknown field `") {
        return Some(InputError::about(key, "does not belong here").advise(format!("Use only: {}.", choices())));
    }
    if let Some(name) = quoted_after("unknown variant `") {
        let error = InputError::about(name, "is not one of the choices");
        return Some(error.advise(format!("Choose from: {}.", choices())));
    }
    let found = found.strip_prefix("invalid ")?;
    Some(InputError::new(match expected {
        _ if found.starts_with("length") => "it has too many or too few entries",
        "u8" | "u16" | "u32" | "u64" | "usize" => NO_COUNT,
        "a boolean" => "it must be true or false",
        "a string" => "it must be text, in double quotes",
        _ if expected == "a sequence" || expected.contains("tuple") => "it must be a list, in [ ]",
        _ if expected == "a map" || expected.starts_with("struct") => "it must be names with values, in { }",
        _ => "it is not the kind of value that belongs here",
    }))
}
