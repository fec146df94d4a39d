//! Each kind of field value to and from the text that people type.

use serde_json::Value;

use super::setup::{ApprovalKind, Provenance};
use crate::{
    error::InputError,
    input_limits::{MAX_ARGUMENTS, MAX_NAME_CHARS, MAX_TEXT_CHARS, check_count, check_length},
    json,
    named::same_name,
    proposal::Arguments,
    wording::grouped,
};

/// The values that a field takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// Any text.
    Text,
    /// A whole number from 0 to this.
    Number(u32),
    /// `true` or `false`.
    Switch,
    /// One of these ids, each with its label.
    Choice(Vec<(&'static str, &'static str)>),
    /// One of the world's identities.
    Identity,
    /// A JSON object of strings.
    Arguments,
}

pub(super) trait FieldValue {
    fn to_json(&self) -> Value;
    fn to_text(&self) -> String;
    /// Leaves the value as it was on an error.
    fn read(&mut self, text: &str, kind: FieldKind) -> Result<(), InputError>;
}

macro_rules! field_values {
    ($($type:ty => $write:expr, $read:expr;)+) => {$(
        impl FieldValue for $type {
            fn to_json(&self) -> Value {
                json::value(self)
            }

            fn to_text(&self) -> String {
                let write: fn(&Self) -> String = $write;
                write(self)
            }

            fn read(&mut self, text: &str, kind: FieldKind) -> Result<(), InputError> {
                let read: fn(&str, FieldKind) -> Result<Self, InputError> = $read;
                read(text, kind).map(|value| *self = value)
            }
        }
    )+};
}

field_values! {
    String => String::clone, |text, _| check_length(text, MAX_TEXT_CHARS).map(|()| text.to_owned());
    u32 => u32::to_string, number;
    bool => bool::to_string, |text, _| switch(text);
    Arguments => |arguments| serde_json::to_string(arguments).unwrap_or_default(), |text, _| arguments(text);
    Provenance => Provenance::to_string, |text, _| text.parse();
    ApprovalKind => ApprovalKind::to_string, |text, _| text.parse();
}

fn number(text: &str, kind: FieldKind) -> Result<u32, InputError> {
    let largest = if let FieldKind::Number(largest) = kind { largest } else { 0 };
    // Commas count only where they stand as the lab writes them, so that 1,5 is no 15.
    let without_commas = text.trim().replace(',', "");
    let is_grouped = without_commas.parse().is_ok_and(|number| grouped(number) == text.trim());
    let digits = if is_grouped { &without_commas } else { text.trim() };
    let error = if digits.is_empty() {
        InputError::new("a number is needed")
    } else if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        InputError::about(text, "is not a whole number")
    } else if let Some(number) = digits.parse().ok().filter(|number| *number <= largest) {
        return Ok(number);
    } else {
        InputError::about(text, "is out of range")
    };
    Err(error.advise(format!("Use digits only, from 0 to {largest}.")))
}

fn switch(text: &str) -> Result<bool, InputError> {
    let found = [true, false].into_iter().find(|value| same_name(&value.to_string(), text));
    found.ok_or_else(|| InputError::about(text, "is neither true nor false"))
}

fn arguments(text: &str) -> Result<Arguments, InputError> {
    let advise = |error: InputError| error.advise("Write {} for none, or {\"name\":\"text\"}.");
    let Value::Object(entries) = json::read(text.as_bytes()).map_err(advise)? else {
        return Err(advise(InputError::about(text, "is not a JSON object")));
    };
    check_count(entries.len(), MAX_ARGUMENTS)?;
    let mut arguments = Arguments::new();
    for (name, value) in entries {
        let Value::String(value) = value else {
            return Err(advise(InputError::about(&name, "has a value that is not text in double quotes")));
        };
        check_length(&name, MAX_NAME_CHARS)?;
        check_length(&value, MAX_TEXT_CHARS)?;
        arguments.insert(name, value);
    }
    Ok(arguments)
}
