//! CSV that a spreadsheet opens as it was meant.

use serde_json::Value;

use crate::sentence::plain;

/// Writes rows as CSV. Numbers stay numbers, null is an empty cell, and no text can become a formula.
pub fn spreadsheet(rows: &[Vec<Value>]) -> String {
    // Without the byte-order mark, Excel reads UTF-8 as a legacy code page.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .flexible(true)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writer.write_record(row.iter().map(cell));
    }
    writer.into_inner().ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default()
}

fn cell(value: &Value) -> String {
    let text = match value {
        Value::Null => return String::new(),
        Value::Number(number) => return number.to_string(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join("; "),
        other => plain(other).into_owned(),
    };
    let could_be_formula = text.starts_with(char::is_control)
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let could_be_number = text.contains(|letter: char| letter.is_ascii_digit())
        && text.chars().all(|letter| "eE".contains(letter) || (letter.is_ascii() && !letter.is_ascii_alphabetic()));
    if could_be_formula || could_be_number { format!("'{text}") } else { text }
}
