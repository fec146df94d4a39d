//! Reads JSON within the lab's limits, and says in plain words why a text is not JSON.

use serde::de::DeserializeSeed;
use serde_json::Value;

use super::strict::Strict;
use crate::{
    error::InputError,
    input_limits::{MAX_FILE_BYTES, check_size},
    text::decode,
};

const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '«', '»'];

/// Reads a JSON file. A key given twice is refused.
pub fn read(bytes: &[u8]) -> Result<Value, InputError> {
    read_within(bytes, MAX_FILE_BYTES)
}

/// Reads a JSON file of a format that has a limit of its own.
pub fn read_within(bytes: &[u8], limit: usize) -> Result<Value, InputError> {
    check_size(bytes, limit)?;
    read_part(&decode(bytes).intact()?, 1)
}

/// Reads JSON of any size, which starts on this line of its file.
pub fn read_part(text: &str, first_line: usize) -> Result<Value, InputError> {
    parse(text).map_err(|error| in_plain_words(text, first_line, &error))
}

fn parse(text: &str) -> serde_json::Result<Value> {
    let mut reader = serde_json::Deserializer::from_str(text);
    Strict::default().deserialize(&mut reader).and_then(|value| reader.end().map(|()| value))
}

fn in_plain_words(text: &str, first_line: usize, error: &serde_json::Error) -> InputError {
    if error.is_data() {
        // One of the lab's own limits, in its own words.
        return InputError::new(error.to_string());
    }
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(line.floor_char_boundary(error.column().saturating_sub(1))..).unwrap_or_default();
    if rest.starts_with(CURLY_QUOTES) || parse(&text.replace(CURLY_QUOTES, "\"")).is_ok() {
        return InputError::new("it has curly quotes (“ ”), and JSON needs straight ones (\")");
    }
    InputError::new(match error.is_eof() {
        true if text.trim().is_empty() => "it is not JSON: it is empty".into(),
        true => "it is not JSON: it ends too soon, with a quote or a bracket still open".into(),
        false => {
            format!("it is not JSON: it goes wrong on line {}, at “{}”", first_line + error.line() - 1, start_of(rest))
        }
    })
}

fn start_of(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(20).collect()
}
