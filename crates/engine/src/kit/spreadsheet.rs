//! CSV that a spreadsheet opens as it was meant.

use serde_json::Value;

use crate::sentence::plain;

/// Writes rows as CSV. Numbers stay numbers, null is an empty cell, and no text can become a formula.
pub fn spreadsheet(rows: &[Vec<Value>]) -> String {
    let lines = rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\r\n");
    // Without the byte-order mark, Excel reads UTF-8 as a legacy code page.
    format!("\u{feff}{}", lines.collect::<String>())
}

/// Only the library's quoting is used: its whole writer brings a float parser, which adds 15 KB to the page.
fn quoted(text: &str) -> String {
    let mut escaped = vec![0; 2 * text.len()];
    let (_, _, length) = csv_core::quote(text.as_bytes(), &mut escaped, b'"', b'"', true);
    escaped.truncate(length);
    format!("\"{}\"", String::from_utf8_lossy(&escaped))
}

fn cell(value: &Value) -> String {
    let text = match value {
        Value::Null => String::new(),
        Value::Number(number) => return number.to_string(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join("; "),
        other => plain(other).into_owned(),
    };
    let could_be_formula = text.starts_with(char::is_control)
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let could_be_number = text.contains(|letter: char| letter.is_ascii_digit())
        && text.chars().all(|letter| "eE".contains(letter) || (letter.is_ascii() && !letter.is_ascii_alphabetic()));
    quoted(&if could_be_formula || could_be_number { format!("'{text}") } else { text })
}
