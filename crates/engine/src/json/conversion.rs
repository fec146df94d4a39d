//! Types to and from JSON. What does not fit is told in plain words, with its place.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_path_to_error::Segment;

use crate::error::InputError;

/// Turns a type into JSON. None of the lab's types can refuse.
pub fn value(item: &impl Serialize) -> Value {
    serde_json::to_value(item).unwrap_or_default()
}

/// The text of a file: indented, with a last line end.
pub fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}

/// Turns a `Value`, or a reference to one, into a type.
pub fn typed<'de, T: Deserialize<'de>>(
    value: impl Deserializer<'de, Error = serde_json::Error>,
) -> Result<T, InputError> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let message = error.inner().to_string();
        let cause = in_plain_words(&message).unwrap_or_else(|| InputError::new(message));
        error.path().iter().rev().fold(cause, |cause, segment| match segment {
            Segment::Seq { index } => cause.at(&format!("[{index}]")),
            Segment::Map { key } | Segment::Enum { variant: key } => cause.at(key),
            Segment::Unknown => cause,
        })
    })
}

/// Rewords one of serde's messages. Any other comes from one of the lab's types, and is plain already.
fn in_plain_words(message: &str) -> Option<InputError> {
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
    let is_too_large = found.strip_prefix("value: integer `").is_some_and(|number| !number.starts_with('-'));
    Some(InputError::new(match expected {
        _ if found.starts_with("length") => "it has too many or too few entries",
        _ if is_too_large => "the number is too large",
        "u8" | "u16" | "u32" | "u64" | "usize" => "it must be a whole number, 0 or more",
        "a boolean" => "it must be true or false",
        "a string" => "it must be text, in double quotes",
        _ if expected == "a sequence" || expected.contains("tuple") => "it must be a list, in [ ]",
        _ if expected == "a map" || expected.starts_with("struct") => "it must be names with values, in { }",
        _ => "it is not the kind of value that belongs here",
    }))
}
