//! Hand-in codes: a submission as one line of text, such as `lab2.pdnk….`.

use broker_engine::{InputError, json};
use serde_json::Value;

pub(crate) const START: &str = "lab2.";
/// The first version, in base64. Markdown and autocorrect change its `_` and `--`, so it is only read.
const FIRST_START: &str = "lab1.";
/// No packed text holds this, so a code that a form has wrapped over several lines still has a clear end.
const END: char = '.';
const MAX_UNPACKED_BYTES: usize = 250_000;

/// The packed text of one code.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Code {
    is_first_version: bool,
    packed: String,
    /// Whether it ran unbroken up to its dot. Any other may have taken in the words after it.
    is_exact: bool,
}

pub(crate) fn write(document: &Value) -> String {
    format!("{START}{}{END}", json::pack_as_letters(document))
}

pub(crate) fn is_in(text: &str) -> bool {
    starts(text).next().is_some()
}

/// Where codes start. The zlib header that follows tells one from an address such as `ann@lab1.example`. Letter case
/// is ignored where it can be, since phones capitalise a first letter.
fn starts(text: &str) -> impl Iterator<Item = usize> {
    let is_start = |window: &[u8]| {
        let (start, header) = window.split_at(START.len());
        start.eq_ignore_ascii_case(START.as_bytes()) && header.eq_ignore_ascii_case(b"pdn")
            || start.eq_ignore_ascii_case(FIRST_START.as_bytes()) && header.starts_with(b"eN")
    };
    let before_dots = text.match_indices(END).filter_map(|(dot, _)| (dot + 1).checked_sub(START.len()));
    before_dots.filter(move |at| text.as_bytes().get(*at..at + START.len() + 3).is_some_and(is_start))
}

/// The codes in a text, each with the text between it and the next.
pub(crate) fn find(text: &str) -> impl Iterator<Item = (Code, &str)> {
    let ends = starts(text).skip(1).chain([text.len()]);
    starts(text).zip(ends).filter_map(|(start, end)| Code::read(text.get(start..end)?))
}

/// The text before the first code.
pub(crate) fn lead_in(text: &str) -> &str {
    starts(text).next().and_then(|start| text.get(..start)).unwrap_or(text)
}

impl Code {
    fn read(text: &str) -> Option<(Self, &str)> {
        let (start, rest) = text.split_at_checked(START.len())?;
        let mut code =
            Self { is_first_version: start.eq_ignore_ascii_case(FIRST_START), packed: String::new(), is_exact: false };
        for (at, letter) in rest.char_indices() {
            match (letter, code.is_first_version) {
                ('a'..='z' | 'A'..='Z' | '2'..='7', _) | ('0'..='9' | '-' | '_', true) => code.packed.push(letter),
                // What autocorrect makes of two hyphens.
                ('–' | '—', true) => code.packed.push_str("--"),
                // Wrapped, and perhaps quoted in a reply.
                _ if letter.is_whitespace() || letter == '>' => {}
                _ => {
                    code.is_exact = letter == END && at == code.packed.len();
                    return Some((code, rest.get(at..)?));
                }
            }
        }
        Some((code, ""))
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The code, and no other word.
    pub(crate) fn into_text(self) -> Result<String, InputError> {
        let start = if self.is_first_version { FIRST_START } else { START };
        if self.is_exact { Ok(format!("{start}{}{END}", self.packed)) } else { Ok(write(&self.unpack()?)) }
    }

    pub(crate) fn unpack(mut self) -> Result<Value, InputError> {
        // A code that lost its dot runs on into the next words. Zlib knows where it ends, if the rest decodes.
        while !self.packed.len().is_multiple_of(8) {
            self.packed.push('A');
        }
        let unpack = if self.is_first_version { json::unpack_within } else { json::unpack_letters };
        unpack(&self.packed, MAX_UNPACKED_BYTES, || {
            InputError::new("unpacked, it passes the limit of 250 KB on a code")
        })
    }
}
