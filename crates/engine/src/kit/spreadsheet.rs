//! CSV that a spreadsheet opens as it was meant.

use csv::{QuoteStyle, Terminator, WriterBuilder};
use serde_json::Value;

use crate::{sentence::plain, wording::visible};

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Writes rows as CSV. Numbers stay numbers, null is an empty cell, and no text can become a formula.
pub fn spreadsheet(rows: &[Vec<Value>]) -> String {
    let mut writer = WriterBuilder::new()
        .flexible(true)
        .quote_style(QuoteStyle::NonNumeric)
        .terminator(Terminator::CRLF)
        // Without the byte-order mark, Excel reads UTF-8 as a legacy code page.
        .from_writer(Vec::from("\u{feff}"));
    // Writing text to memory cannot fail.
    let _ = rows.iter().try_for_each(|row| writer.write_record(row.iter().map(cell)));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

fn cell(value: &Value) -> String {
    let text = match value {
        Value::Null => String::new(),
        Value::Number(number) => return number.to_string(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join("; "),
        other => plain(other).into_owned(),
    };
    let could_be_number = text.contains(|letter: char| letter.is_ascii_digit())
        && text.chars().all(|letter| "eE".contains(letter) || (letter.is_ascii() && !letter.is_ascii_alphabetic()));
    let needs_mark =
        could_be_number || text.starts_with(char::is_control) || text.trim_start().starts_with(FORMULA_STARTS);
    format!("{}{}", if needs_mark { "'" } else { "" }, defused(&visible(&text)))
}

/// Where `;` or a tab parts cells, quotes do not hold and a cell can start in the middle of this one.
fn defused(text: &str) -> String {
    let (mut safe, mut could_start_cell) = (String::new(), false);
    for letter in text.chars() {
        if could_start_cell && FORMULA_STARTS.contains(&letter) {
            safe.push('\'');
        }
        let parts_cells = matches!(letter, ';' | '\t' | '\n' | '\r');
        could_start_cell = parts_cells || could_start_cell && (letter == '"' || letter.is_whitespace());
        safe.push(letter);
    }
    safe
}
