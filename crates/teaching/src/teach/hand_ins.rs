//! Whatever an instructor is handed: submissions, plain records, and files that are neither.

use broker_engine::{
    Edit, Gate, InputError, MAX_FILE_BYTES, Record, Verdict, Verification, VerifyResult, Worksheet, check_size, decode,
    json,
};

use super::whose::person::Whose;
use crate::exercises::{code, submission::Submission};

/// Rows that have been read, sorted by what they are. One bad file never stops the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HandIns {
    pub(crate) submissions: Vec<Submitted>,
    others: Vec<OtherFile>,
    worksheet: Worksheet,
}

/// Where a row stands among the [`HandIns`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// Among the submissions, readable or not.
    Submission(usize),
    /// Among the other files.
    Other(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Submitted {
    pub source: String,
    pub whose: Whose,
    pub work: Result<Submission, InputError>,
}

/// A file that is no submission, checked as a record.
#[derive(Clone, Debug, PartialEq)]
pub struct OtherFile {
    /// Its name.
    pub name: String,
    /// What verifying it gave.
    pub result: VerifyResult,
    /// Why.
    pub detail: String,
    /// The scenario of its replay, if it could be replayed.
    pub scenario: String,
    /// The edits of its replay.
    pub edits: Vec<Edit>,
    /// The verdict of its replay, never the one that the file claims.
    pub verdict: Option<Verdict>,
    /// The gates that its replay has off.
    pub without: Vec<Gate>,
    /// The verdict of its replay with every gate on.
    pub whole_verdict: Option<Verdict>,
    /// The fragment that opens its replay.
    pub link: Option<String>,
    /// Whether it says that it is a record.
    pub is_record: bool,
    /// Whose it is.
    pub whose: Whose,
    pub(crate) replay: Option<Record>,
}

impl HandIns {
    /// The most files and codes that it holds.
    pub const MAX_ITEMS: usize = 5_000;

    /// Refuses a number of rows that passes the limit.
    pub fn check_count(total: usize) -> Result<(), InputError> {
        if total > Self::MAX_ITEMS {
            return Err(InputError::new(format!("{total} files and codes are more than the limit of 5,000")));
        }
        Ok(())
    }

    /// How many submissions it holds, readable or not.
    pub fn hand_in_count(&self) -> usize {
        self.submissions.len()
    }

    /// Whether a file's text has hand-in codes in it.
    pub fn finds_codes_in(text: &str) -> bool {
        !text.trim_start_matches('\u{feff}').trim_start().starts_with('{') && code::is_in(text)
    }

    /// A file's text. A code is ASCII, so it is whole even where the text around it does not decode.
    pub fn text_of(bytes: &[u8]) -> Result<String, InputError> {
        check_size(bytes, MAX_FILE_BYTES)?;
        let text = decode(bytes);
        if Self::finds_codes_in(&text.lossy) { Ok(text.lossy) } else { text.intact() }
    }

    /// Changes whose a row is, without reading it again.
    pub fn set_whose(&mut self, position: Position, whose: &Whose) {
        let own = match position {
            Position::Submission(at) => self.submissions.get_mut(at).map(|submitted| &mut submitted.whose),
            Position::Other(at) => self.others.get_mut(at).map(|file| &mut file.whose),
        };
        own.into_iter().for_each(|own| own.clone_from(whose));
    }

    /// Adds a JSON file, or the reason why it could not be read.
    pub(crate) fn add_document(&mut self, name: &str, text: Result<&str, InputError>) -> Position {
        match text.and_then(|text| json::read_part(text, 1)) {
            Ok(document) if Submission::FORMAT.is_claimed_by(&document) => {
                self.add_submission(name, Submission::from_json(&document))
            }
            Ok(document) => self.add_other(name, Verification::is_for(&document), Verification::of(document)),
            Err(error) => self.add_other(name, false, Verification::unreadable(&error)),
        }
    }

    pub(crate) fn add_submission(&mut self, source: &str, work: Result<Submission, InputError>) -> Position {
        self.submissions.push(Submitted { source: source.into(), whose: Whose::default(), work });
        Position::Submission(self.submissions.len() - 1)
    }

    fn add_other(&mut self, name: &str, is_record: bool, checked: Verification) -> Position {
        self.worksheet.add(name, &checked);
        let replay = checked.replay.as_ref();
        let scenario = replay.map(|record| record.state().scenario());
        self.others.push(OtherFile {
            name: name.into(),
            result: checked.result,
            scenario: scenario
                .map(|scenario| format!("{}{}", scenario.id(), if scenario.is_custom() { " (custom)" } else { "" }))
                .unwrap_or_default(),
            edits: replay.map(|record| record.state().edits()).unwrap_or_default(),
            verdict: replay.and_then(|record| Some(record.decision()?.verdict)),
            without: replay.map(|record| record.state().without()).unwrap_or_default(),
            whole_verdict: replay.and_then(|record| Some(record.decision()?.whole_verdict)),
            link: replay.map(|record| record.link().to_string()),
            is_record,
            whose: Whose::default(),
            replay: checked.replay,
            detail: checked.detail,
        });
        Position::Other(self.others.len() - 1)
    }

    /// The files that are no submissions.
    pub fn others(&self) -> &[OtherFile] {
        &self.others
    }

    /// The evidence worksheet of those files.
    pub fn worksheet(&self) -> &Worksheet {
        &self.worksheet
    }
}
