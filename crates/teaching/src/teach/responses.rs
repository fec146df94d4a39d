//! Finds each person's code in a form's export, or in loose text such as a mail.

use broker_engine::InputError;
use csv::ReaderBuilder;

use crate::exercises::code::{self, Code};

/// No word is this long, and no code is shorter.
const LONGEST_WORD: usize = 150;

pub(crate) struct Response {
    /// Its row in a table, as a spreadsheet numbers them.
    pub row: Option<usize>,
    pub code: Result<Code, InputError>,
}

type Table = Vec<Vec<String>>;

pub(crate) fn find(text: &str) -> Vec<Response> {
    // Spreadsheets part cells by the custom of their country, and by tabs when cells are copied.
    let tables = b"\t;,"
        .iter()
        .filter(|delimiter| text.as_bytes().contains(delimiter))
        .map(|delimiter| read_table(text, *delimiter));
    match tables.filter_map(|table| Some((width(&table)?, table))).max_by_key(|(width, _)| *width) {
        Some((_, table)) => in_table(&table),
        None if is_one_column(text) => in_column(text),
        None => in_loose_text(text),
    }
}

/// A form with one question: a heading, then a line for each response. In a mail, blank lines part the words from its one code.
fn is_one_column(text: &str) -> bool {
    let lines: Vec<&str> = text.trim().lines().map(|line| line.trim().trim_matches('"')).collect();
    let is_whole_code =
        |line: &&str| code::lead_in(line).is_empty() && code::find(line).all(|(code, _)| code.is_exact());
    let [heading, responses @ ..] = &lines[..] else { return false };
    !code::is_in(heading)
        && responses.iter().filter(|line| code::is_in(line)).count() > usize::from(lines.contains(&""))
        && responses.iter().filter(|line| code::is_in(line)).all(is_whole_code)
}

fn in_column(text: &str) -> Vec<Response> {
    in_table(&text.lines().map(|line| vec![line.to_owned()]).collect())
}

fn read_table(text: &str, delimiter: u8) -> Table {
    let mut reader =
        ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.records().flatten().map(|row| row.iter().map(str::to_owned).collect()).collect()
}

fn has_code(row: &[String]) -> bool {
    row.iter().any(|cell| code::is_in(cell))
}

/// How many columns it has, if it is a table: its first code has other cells beside it, and most rows have as many.
fn width(table: &Table) -> Option<usize> {
    let width = table.iter().find(|row| has_code(row))?.len();
    let alike = table.iter().filter(|row| row.len() == width).count();
    (width > 1 && alike > 1 && 2 * alike >= table.len()).then_some(width)
}

fn in_table(table: &Table) -> Vec<Response> {
    let filled = |row: &[String]| row.iter().filter(|cell| !cell.trim().is_empty()).count();
    // A title may stand above the headings.
    let is_one_column = table.iter().all(|row| row.len() == 1);
    let first =
        table.iter().position(|row| has_code(row) || filled(row) > usize::from(!is_one_column)).unwrap_or_default();
    let mut responses = Vec::new();
    for (index, cells) in table.iter().enumerate().skip(first) {
        let row = Some(index + 1);
        let codes = cells.iter().flat_map(|cell| code::find(cell));
        responses.extend(codes.map(|(code, _)| Response { row, code: Ok(code) }));
        if index > first && filled(cells) > 0 && !has_code(cells) {
            responses.push(Response {
                row,
                code: Err(InputError::about(cells.join(" ").trim(), "is a row with no code in it")),
            });
        }
    }
    responses
}

/// Words around the codes are passed over, but not what is left of a code that lost its start.
fn in_loose_text(text: &str) -> Vec<Response> {
    let remains = |words: &str| {
        let long = words.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| word.len() > LONGEST_WORD);
        long.map(|word| Err(no_code(word))).next()
    };
    let mut codes = Vec::from_iter(remains(code::lead_in(text)));
    for (code, after) in code::find(text) {
        codes.push(Ok(code));
        codes.extend(remains(after));
    }
    if codes.is_empty() && !text.trim().is_empty() {
        codes.push(Err(no_code(text.trim())));
    }
    codes.into_iter().map(|code| Response { row: None, code }).collect()
}

fn no_code(text: &str) -> InputError {
    InputError::about(text, "is not a submission code").advise(format!("A code starts with “{}”.", code::START))
}
