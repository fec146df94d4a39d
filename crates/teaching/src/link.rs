//! The keys with which a link opens a part of the page, or describes a task.

use broker_engine::{LinkWith, OptionKey, OptionValue, RecordKey, impl_named};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

/// A link into the page.
pub type Link = LinkWith<LinkKey>;

/// A key in a link that is no field: it says what to show, or what to do with the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum LinkKey {
    #[strum(message = "which view opens")]
    View,
    #[strum(message = "the fields and panels of an embed")]
    Show,
    #[strum(message = "light, dark or auto")]
    Theme,
    #[strum(message = "a fault in a run, or several with commas; may repeat")]
    Fault,
    #[strum(message = "a quarantine ticket")]
    Ticket,
    #[strum(message = "a quarantine design")]
    Design,
    #[strum(message = "what the quarantine's reader emits")]
    ReaderOutput,
    #[strum(message = "a practice challenge")]
    Challenge,
    #[strum(message = "an entry in the reference")]
    Topic,
    #[strum(message = "a packed exercise")]
    Exercise,
    #[strum(message = "the open task of an exercise, from 1")]
    Task,
    #[strum(message = "one change made so far in a repair challenge, as FIELD=VALUE; may repeat")]
    Attempt,
    #[strum(message = "the gate whose incident is shown")]
    Incident,
    #[strum(message = "a workshop, by name or packed")]
    Workshop,
    #[strum(message = "a packed policy for that workshop")]
    Policy,
    #[strum(message = "the open part of the workshop")]
    Section,
    #[strum(message = "the open trace of the workshop, from 1")]
    Trace,
    #[strum(message = "in a task, one card of an approver's queue, as FIELD=VALUE; may repeat")]
    Card,
    #[strum(message = "in a task, what the answer must reach or show")]
    Goal,
    #[strum(message = "the learner's name and work, from a SCORM package's launch page")]
    Lms,
    #[strum(message = "the open step of Start here, from 1")]
    Start,
    #[strum(message = "a ready figure")]
    Figure,
    #[strum(message = "one claim of the evidence matrix, from 1")]
    Claim,
    #[strum(message = "a figure's word for a permit: permit or capability")]
    Words,
    #[strum(message = "what a ready figure's reader has chosen, apart from its request")]
    Choice,
    #[strum(message = "true shows the state or the exercise for a projector")]
    Present,
    #[strum(message = "someone's own operation, packed")]
    Own,
    #[strum(message = "the open question about it, or the open part of its design")]
    Part,
}

impl_named!(LinkKey, "link key");

impl OptionKey for LinkKey {
    const FAULT: Self = Self::Fault;

    fn value_kind(self) -> OptionValue {
        match self {
            Self::ReaderOutput | Self::Lms => OptionValue::FreeText,
            Self::Attempt | Self::Card => OptionValue::Edit,
            _ => OptionValue::Name,
        }
    }
}

impl From<RecordKey> for LinkKey {
    fn from(key: RecordKey) -> Self {
        match key {
            RecordKey::View => Self::View,
            RecordKey::Fault => Self::Fault,
            RecordKey::Ticket => Self::Ticket,
            RecordKey::Design => Self::Design,
            RecordKey::ReaderOutput => Self::ReaderOutput,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentences_punctuation_is_dropped_from_all_but_free_text() {
        let link = |text: &str| text.parse::<Link>().unwrap();
        for end in [".", ")", ").", ",", "!", "?", "”", ">", "%29"] {
            for clean in ["show=verdict,why", "incident=scope", "attempt=worker_isolated=true", "exercise=basics"] {
                assert_eq!(link(&format!("{clean}{end}")), link(clean), "{clean}{end}");
            }
        }
        assert_eq!(link("reader_output=No.").option(LinkKey::ReaderOutput), Some("No."));
        assert_eq!(link("attempt=recovery_ref=v1.").option(LinkKey::Attempt), Some("recovery_ref=v1."));
    }
}
