//! Whatever an instructor is handed: submissions, plain records, and files that are neither.

use std::collections::VecDeque;

use broker_engine::{
    Edit, Gate, InputError, MAX_FILE_BYTES, Record, Verdict, Verification, VerifyResult, Worksheet, check_size, decode,
    json,
};

use crate::{
    code::{self, Code},
    responses,
    submission::Submission,
};

/// Files and codes, sorted by what they are. One bad file never stops the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HandIns {
    /// Each with where it came from.
    pub(crate) submissions: Vec<(String, Result<Submission, InputError>)>,
    /// Codes that have been found, and not yet read.
    queue: VecDeque<(String, Result<Code, InputError>)>,
    others: Vec<OtherFile>,
    worksheet: Worksheet,
    codes_pasted: usize,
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
    pub(crate) replay: Option<Record>,
}

impl HandIns {
    /// The most files and codes that it holds.
    pub const MAX_ITEMS: usize = 5_000;

    /// Refuses a batch that would pass the limit.
    pub fn check_room(&self, incoming: usize) -> Result<(), InputError> {
        let total = self.hand_in_count() + self.others.len() + incoming;
        if total > Self::MAX_ITEMS {
            return Err(InputError::new(format!("{total} files and codes are more than the limit of 5,000")));
        }
        Ok(())
    }

    /// How many submissions it holds, readable or not.
    pub fn hand_in_count(&self) -> usize {
        self.submissions.len() + self.queue.len()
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

    /// Adds a file, or the reason why it could not be read. Its codes wait for [`read_next`](Self::read_next).
    pub fn add_file(&mut self, name: &str, bytes: Result<&[u8], InputError>) {
        let document = match bytes.and_then(Self::text_of) {
            Ok(text) if Self::finds_codes_in(&text) => match self.queue_from(Some(name), &text) {
                Ok(()) => return,
                Err(error) => Err(error),
            },
            text => text.and_then(|text| json::read_part(&text, 1)),
        };
        match document {
            Ok(document) if Submission::FORMAT.is_claimed_by(&document) => {
                while self.read_next() {}
                self.submissions.push((name.into(), Submission::from_json(&document)))
            }
            Ok(document) => self.add_other(name, Verification::is_for(&document), Verification::of(document)),
            Err(error) => self.add_other(name, false, Verification::unreadable(&error)),
        }
    }

    /// Adds pasted codes, alone or among other text. They wait for [`read_next`](Self::read_next).
    pub fn add_codes(&mut self, text: &str) -> Result<(), InputError> {
        check_size(text.as_bytes(), MAX_FILE_BYTES)?;
        self.queue_from(None, text)
    }

    /// Reads one code that is waiting, and returns whether there was one.
    pub fn read_next(&mut self) -> bool {
        let Some((source, code)) = self.queue.pop_front() else { return false };
        self.submissions.push((source, code.and_then(|code| Submission::from_json(&code.unpack()?))));
        true
    }

    fn queue_from(&mut self, file_name: Option<&str>, text: &str) -> Result<(), InputError> {
        let responses = responses::find(text);
        self.check_room(responses.len())?;
        let is_alone = responses.len() == 1;
        for (response, number) in responses.into_iter().zip(1..) {
            self.codes_pasted += usize::from(file_name.is_none());
            let source = match (file_name, response.row) {
                (name, Some(row)) => format!("{}, row {row}", name.unwrap_or("pasted")),
                (Some(name), None) if is_alone => name.into(),
                (Some(name), None) => format!("{name}, code {number}"),
                (None, None) => format!("code {}", self.codes_pasted),
            };
            self.queue.push_back((source, response.code));
        }
        Ok(())
    }

    fn add_other(&mut self, name: &str, is_record: bool, checked: Verification) {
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
            replay: checked.replay,
            detail: checked.detail,
        });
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
