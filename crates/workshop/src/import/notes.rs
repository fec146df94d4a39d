//! What a person should know about an import.

use broker_engine::{Sentence, impl_named};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::hidden::say;

/// What a note on an import is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum NoteKind {
    #[strum(message = "Could not be read")]
    Unreadable,
    #[strum(message = "Incomplete list")]
    Incomplete,
    #[strum(message = "Two tools of one name")]
    Clash,
    #[strum(message = "Changed tool")]
    Changed,
    #[strum(message = "Only in a log")]
    OnlyInLog,
    #[strum(message = "No calls")]
    NoCalls,
    #[strum(message = "Other choices")]
    Alternatives,
    #[strum(message = "A subagent alone")]
    Subagent,
    #[strum(message = "Imported before")]
    Repeated,
}

impl_named!(NoteKind, "note");

impl NoteKind {
    /// Whether such a note tells only of what is usual, so that nothing needs a person's care.
    pub fn is_routine(self) -> bool {
        match self {
            Self::OnlyInLog | Self::NoCalls | Self::Repeated => true,
            Self::Unreadable | Self::Incomplete | Self::Clash | Self::Changed | Self::Alternatives | Self::Subagent => {
                false
            }
        }
    }
}

/// Something that a person should know about an import.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// The whole note, with the file and any line.
    pub sentence: Sentence,
}

impl Note {
    pub(super) fn new(kind: NoteKind, template: &str, values: &[&str]) -> Self {
        Self { kind, sentence: say(template, values) }
    }
}
