//! From a class's files to what may be stored of them: the hand-ins, and nothing else.

use broker_engine::{InputError, Verification};
use serde::{Deserialize, Serialize};

use super::{
    files::file_kind::FileKind,
    hand_ins::{HandIns, Position},
    responses,
    whose::person::Whose,
};
use crate::exercises::{
    code::{self, Code},
    submission::Submission,
};

/// One row of a class's results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Received {
    /// The file, row or code that it came from.
    pub source: String,
    content: Content,
    /// For a plain record, the handle of the exercise that it answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<String>,
    /// Whose it is.
    #[serde(default, skip_serializing_if = "Whose::is_blank")]
    pub whose: Whose,
    /// Why it is no hand-in. That may quote the file, so it is never stored.
    #[serde(skip)]
    why: Option<InputError>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    /// One code or submission. In a row from an earlier release, it may be a record.
    HandIn(String),
    Record(String),
    NoCode,
    OtherFile,
}

impl Received {
    fn new(source: &str, content: Content, why: Option<InputError>) -> Self {
        Self { source: source.into(), content, answers: None, whose: Whose::default(), why }
    }

    /// The rows of a file that an earlier release stored whole, given its text or the reason why it has none. Today's
    /// files come through a [`Download`](crate::Download).
    pub fn from_file(name: &str, text: Result<String, InputError>) -> Vec<Self> {
        Self::from_text(name, text, Content::HandIn)
    }

    pub(crate) fn from_new_file(name: &str, text: Result<String, InputError>) -> Vec<Self> {
        Self::from_text(name, text, Content::Record)
    }

    fn from_text(name: &str, text: Result<String, InputError>, record: fn(String) -> Content) -> Vec<Self> {
        let other = |why| vec![Self::new(name, Content::OtherFile, Some(why))];
        match text {
            Err(why) => other(why),
            Ok(text) if HandIns::finds_codes_in(&text) => {
                let source = |number, count| if count == 1 { name.into() } else { format!("{name}, code {number}") };
                Self::from_codes(name, &text, source)
            }
            Ok(text) => match FileKind::of(&text) {
                FileKind::HandIn => vec![Self::new(name, Content::HandIn(text), None)],
                FileKind::Record => vec![Self::new(name, record(text), None)],
                FileKind::Scenario(_)
                | FileKind::Exercise(_)
                | FileKind::Design(_)
                | FileKind::Progress(_)
                | FileKind::NotForOpening(_)
                | FileKind::Unknown(_) => other(InputError::new(Verification::of_file(text.as_bytes()).detail)),
            },
        }
    }

    /// The rows of pasted text. Its codes are numbered on from those that were pasted before.
    pub fn from_pasted(text: &str, earlier: usize) -> Vec<Self> {
        Self::from_codes("pasted", text, |number, _| format!("code {}", earlier + number))
    }

    /// Whether it is a plain record that came in a download.
    pub fn is_record(&self) -> bool {
        matches!(self.content, Content::Record(_))
    }

    /// Its text, if it is a hand-in.
    pub(crate) fn text(&self) -> Option<&str> {
        match &self.content {
            Content::HandIn(text) | Content::Record(text) => Some(text),
            Content::NoCode | Content::OtherFile => None,
        }
    }

    /// Only the codes of a text, one a line, if it has any.
    pub fn codes_in(text: &str) -> Option<String> {
        let codes: Vec<_> = code::find(text).filter_map(|(code, _)| code.into_text().ok()).collect();
        code::is_in(text).then(|| codes.join("\n"))
    }

    fn from_codes(name: &str, text: &str, source_outside_a_table: impl Fn(usize, usize) -> String) -> Vec<Self> {
        let responses = responses::find(text);
        let count = responses.len();
        let row = |(response, number): (responses::Response, usize)| {
            let source =
                response.row.map_or_else(|| source_outside_a_table(number, count), |row| format!("{name}, row {row}"));
            match response.code.and_then(Code::into_text) {
                Ok(code) => Self::new(&source, Content::HandIn(code), None),
                Err(why) => Self::new(&source, Content::NoCode, Some(why)),
            }
        };
        responses.into_iter().zip(1..).map(row).collect()
    }
}

impl HandIns {
    /// Reads all these rows.
    pub fn of(rows: &[Received]) -> Self {
        let mut hand_ins = Self::default();
        for row in rows {
            hand_ins.add(row);
        }
        hand_ins
    }

    /// Reads one row.
    pub fn add(&mut self, Received { source, content, whose, why, .. }: &Received) -> Position {
        let why = |in_short| why.clone().unwrap_or_else(|| InputError::new(in_short));
        let position = match content {
            Content::HandIn(text) if Self::finds_codes_in(text) => {
                let code = code::find(text).next().ok_or_else(|| why("it holds no code"));
                self.add_submission(source, code.and_then(|(code, _)| Submission::from_json(&code.unpack()?)))
            }
            Content::HandIn(text) | Content::Record(text) => self.add_document(source, Ok(text)),
            Content::NoCode => self.add_submission(source, Err(why("it holds no code that can be read"))),
            Content::OtherFile => self.add_document(source, Err(why("it is no hand-in, so the lab did not keep it"))),
        };
        self.set_whose(position, whose);
        position
    }
}
