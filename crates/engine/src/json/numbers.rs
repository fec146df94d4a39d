//! Whole numbers keep every digit. Any other number is a 64-bit float, as RFC 8785 has it.

use serde_json::{Number, Value};

/// A float holds every whole number of up to this many digits.
const SAFE_DIGITS: usize = 15;

/// Whether it is written as a whole number that has more digits than a float is sure to keep.
pub fn is_long(number: &Number) -> bool {
    has_many_digits(number.as_str())
}

fn has_many_digits(text: &str) -> bool {
    let digits = text.trim_start_matches('-');
    digits.len() > SAFE_DIGITS && digits.bytes().all(|letter| letter.is_ascii_digit())
}

/// Whether a number anywhere in the value passes the test.
pub fn has_number(value: &Value, test: fn(&Number) -> bool) -> bool {
    match value {
        Value::Number(number) => test(number),
        Value::Array(items) => items.iter().any(|item| has_number(item, test)),
        Value::Object(keys) => keys.values().any(|item| has_number(item, test)),
        Value::Null | Value::Bool(_) | Value::String(_) => false,
    }
}

/// One spelling for each number, so that 1.0 equals 1. None if it is out of a float's range.
pub(super) fn normal(text: &str) -> Option<Number> {
    let whole = text.trim_end_matches('0').strip_suffix('.').unwrap_or(text);
    if has_many_digits(whole) {
        return whole.parse().ok();
    }
    let float: f64 = text.parse().ok()?;
    let small = float as u32;
    if f64::from(small) == float { Some(small.into()) } else { Number::from_f64(float) }
}
