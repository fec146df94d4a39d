//! Tells what a file is from its content, never from its name.

use broker_engine::{
    InputError, Record, Scenario, Verification,
    json::{self, Format},
};
use broker_workshop::{Report, Workshop};
use serde_json::Value;

use crate::{
    exercises::{exercise::Exercise, submission::Submission},
    own::operation::OwnOperation,
    practice::progress::ProgressFile,
    teach::{hand_ins::HandIns, record_set},
};

/// What a file turned out to be. Those that are quick to open come opened.
#[derive(Debug)]
pub enum FileKind {
    Scenario(Result<Scenario, InputError>),
    Exercise(Result<Exercise, InputError>),
    Progress(Result<ProgressFile, InputError>),
    Design(Result<OwnOperation, InputError>),
    /// A record, or the records of an incident or a design.
    Record,
    /// A submission, or text with submission codes in it.
    HandIn,
    /// One of the lab's files that it has no use for, or one whose `format` is wrong.
    NotForOpening(InputError),
    Unknown(InputError),
}

/// Each format with a key that only it has, by which a file with a misspelt `format` is still known.
const TELLTALES: &[(Format, &str)] = &[
    (Scenario::FORMAT, "fields"),
    (Exercise::FORMAT, "tasks"),
    (Submission::FORMAT, "attempts"),
    (Record::FORMAT, "events"),
    (Report::FORMAT, "rules_version"),
    (Workshop::FORMAT, "traces"),
    (OwnOperation::FORMAT, "today"),
];

impl FileKind {
    /// The kind of a text that [`HandIns::text_of`] gave.
    pub fn of(text: &str) -> Self {
        match json::read(text.as_bytes()) {
            Ok(document) => Self::of_document(&document),
            Err(_) if HandIns::finds_codes_in(text) => Self::HandIn,
            Err(error) => Self::Unknown(error),
        }
    }

    fn of_document(document: &Value) -> Self {
        if Scenario::FORMAT.is_claimed_by(document) {
            Self::Scenario(Scenario::from_json(document))
        } else if Exercise::FORMAT.is_claimed_by(document) {
            Self::Exercise(Exercise::from_json(document))
        } else if ProgressFile::FORMAT.is_claimed_by(document) {
            Self::Progress(ProgressFile::from_json(document))
        } else if OwnOperation::FORMAT.is_claimed_by(document) {
            Self::Design(OwnOperation::from_json(document))
        } else if Submission::FORMAT.is_claimed_by(document) {
            Self::HandIn
        } else if Verification::is_for(document) {
            Self::Record
        } else {
            Self::of_stranger(document)
        }
    }

    fn of_stranger(document: &Value) -> Self {
        let claimed = document.get("format").and_then(Value::as_str).unwrap_or_default();
        if let Some((format, _)) = TELLTALES.iter().find(|(_, key)| document.get(key).is_some())
            && !format.is_claimed_by(document)
        {
            let noun = format.name.rsplit('/').next().unwrap_or_default();
            let error =
                InputError::about(claimed, &format!("is its “format”, but the rest is that of the lab's {noun} files"));
            return Self::NotForOpening(error.advise(format!("Write “{}” there.", format.name)));
        }
        let advice = "The lab opens scenarios, designs, records, exercises, submissions, saved progress, workshops, tool lists and logs.";
        match claimed {
            "execution-broker-lab/contract" => Self::NotForOpening(
                InputError::new("it is a policy contract, which is for building against").advise(advice),
            ),
            _ if record_set::FORMAT.is_claimed_by(document) => Self::NotForOpening(
                InputError::new("it is a record with its answer taken out")
                    .advise("The whole record is in its set's “key” folder."),
            ),
            _ => Self::Unknown(InputError::new("it is JSON, but not a file that the lab knows").advise(advice)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    macro_rules! sample {
        ($name:literal) => {
            include_str!(concat!("../../../../../tests/frozen/v1/", $name))
        };
    }

    #[test]
    fn each_file_is_known_for_what_it_is() {
        assert!(matches!(FileKind::of(sample!("scenario.json")), FileKind::Scenario(Ok(_))));
        assert!(matches!(FileKind::of(sample!("exercise.json")), FileKind::Exercise(Ok(_))));
        assert!(matches!(FileKind::of(sample!("record-run.json")), FileKind::Record));
        assert!(matches!(FileKind::of(sample!("submission.json")), FileKind::HandIn));
        assert!(matches!(FileKind::of(sample!("submission-code.txt")), FileKind::HandIn));
        assert!(matches!(FileKind::of("I was ill."), FileKind::Unknown(_)));
        assert!(matches!(FileKind::of("[1]"), FileKind::Unknown(_)));
    }

    #[test]
    fn a_misspelt_format_is_named_with_the_right_one() {
        let samples = [
            (sample!("scenario.json"), "scenario"),
            (sample!("exercise.json"), "exercise"),
            (sample!("submission.json"), "submission"),
            (sample!("record-run.json"), "record"),
        ];
        for (text, noun) in samples {
            let FileKind::NotForOpening(error) = FileKind::of(&text.replacen("execution-broker-lab/", "broker/", 1))
            else {
                panic!("{noun}")
            };
            assert!(error.to_string().ends_with(&format!("Write “execution-broker-lab/{noun}” there.")), "{error}");
        }
    }
}
