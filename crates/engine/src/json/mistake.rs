//! Says in plain words why a text is not JSON.

use crate::InputError;

const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '«', '»'];

pub(super) fn in_syntax(text: &str, first_line: usize, error: &serde_json::Error) -> InputError {
    if error.is_data() {
        // One of the lab's own limits, in its own words.
        return InputError::new(error.to_string());
    }
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(line.floor_char_boundary(error.column().saturating_sub(1))..).unwrap_or_default();
    if rest.starts_with(CURLY_QUOTES) || super::parse(&text.replace(CURLY_QUOTES, "\"")).is_ok() {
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
