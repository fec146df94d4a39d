//! JSON as text that is safe to print.

use serde::Serialize;
use serde_json::Value;

use crate::wording::acts;

/// The text of a file: indented, with a last line end.
pub fn pretty(value: &Value) -> String {
    finished(serde_json::to_string_pretty(value).unwrap_or_default())
}

/// The text of a file on one line. None of the lab's types can refuse.
pub fn compact(item: &impl Serialize) -> String {
    finished(serde_json::to_string(item).unwrap_or_default())
}

/// The library escapes only what JSON forbids. The rest can stand only inside strings, where an escape means the same.
fn finished(text: String) -> String {
    if !text.contains(acts) {
        return text + "\n";
    }
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if acts(letter) {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped + "\n"
}
