//! From a class's files to what may be stored of them: the hand-ins, and nothing else.

use broker_engine::{InputError, Verification};
use serde::{Deserialize, Serialize};

use crate::{
    code::{self, Code},
    file_kind::FileKind,
    hand_ins::HandIns,
    responses,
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
    /// Why it is no hand-in. That may quote the file, so it is never stored.
    #[serde(skip)]
    why: Option<InputError>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    /// One code, submission or record.
    HandIn(String),
    NoCode,
    OtherFile,
}

impl Received {
    /// The rows of a file, given its text or the reason why it has none.
    pub fn from_file(name: &str, text: Result<String, InputError>) -> Vec<Self> {
        let other =
            |why| vec![Self { source: name.into(), content: Content::OtherFile, answers: None, why: Some(why) }];
        match text {
            Err(why) => other(why),
            Ok(text) if HandIns::finds_codes_in(&text) => {
                let source = |number, count| if count == 1 { name.into() } else { format!("{name}, code {number}") };
                Self::from_codes(name, &text, source)
            }
            Ok(text) if matches!(FileKind::of(&text), FileKind::HandIn | FileKind::Record) => {
                vec![Self { source: name.into(), content: Content::HandIn(text), answers: None, why: None }]
            }
            Ok(text) => other(InputError::new(Verification::of_file(text.as_bytes()).detail)),
        }
    }

    /// The rows of pasted text. Its codes are numbered on from those that were pasted before.
    pub fn from_pasted(text: &str, earlier: usize) -> Vec<Self> {
        Self::from_codes("pasted", text, |number, _| format!("code {}", earlier + number))
    }

    /// Whether it is the same file again.
    pub fn repeats(&self, other: &Self) -> bool {
        (&self.source, &self.content) == (&other.source, &other.content)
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
                Ok(code) => Self { source, content: Content::HandIn(code), answers: None, why: None },
                Err(why) => Self { source, content: Content::NoCode, answers: None, why: Some(why) },
            }
        };
        responses.into_iter().zip(1..).map(row).collect()
    }
}

impl HandIns {
    /// Adds one row, and reads it. It is either one more submission, or one more of the other files.
    pub fn add(&mut self, Received { source, content, why, .. }: &Received) {
        let why = |in_short| why.clone().unwrap_or_else(|| InputError::new(in_short));
        match content {
            Content::HandIn(text) if Self::finds_codes_in(text) => {
                let code = code::find(text).next().ok_or_else(|| why("it holds no code"));
                let submission = code.and_then(|(code, _)| Submission::from_json(&code.unpack()?));
                self.submissions.push((source.clone(), submission));
            }
            Content::HandIn(text) => self.add_file(source, Ok(text.as_bytes())),
            Content::NoCode => self.submissions.push((source.clone(), Err(why("it holds no code that can be read")))),
            Content::OtherFile => self.add_file(source, Err(why("it is no hand-in, so the lab did not keep it"))),
        }
    }
}
