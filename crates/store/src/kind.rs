//! The table of all that the lab keeps.

use broker_engine::impl_named;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// What a row holds. Its id starts the id of each such row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    #[strum(message = "Hand-ins")]
    HandIn,
    #[strum(message = "What you said of who is who")]
    SamePerson,
    #[strum(message = "Codes that you pasted")]
    PastedCodes,
    #[strum(message = "Your own exercises")]
    Exercise,
    #[strum(message = "Sittings")]
    Sitting,
    #[strum(message = "Workshops")]
    Workshop,
    #[strum(message = "Logs that you kept")]
    Log,
    #[strum(message = "Your own scenarios")]
    Scenario,
    #[strum(message = "Scenarios that you began")]
    ScenarioDraft,
    #[strum(message = "Your own operations")]
    Operation,
    #[strum(message = "Your progress")]
    Progress,
    #[strum(message = "Your answers to challenges")]
    Challenge,
    #[strum(message = "Your work on exercises")]
    Attempt,
    #[strum(message = "Your answers in exercises")]
    Answer,
    #[strum(message = "Links to exercises that you took")]
    TakenExercise,
    #[strum(message = "Your name as a trainee")]
    Trainee,
    #[strum(message = "Your place in “Start here”")]
    StartHere,
    /// Only earlier releases wrote it.
    #[strum(message = "Your place in “Stepping up”")]
    SteppingUp,
    #[strum(message = "Your choices in Teach")]
    Teach,
    #[strum(message = "Your choices for a figure")]
    Embed,
    #[strum(message = "Where your copy of the lab is published")]
    PublishedAt,
    #[strum(message = "Your theme")]
    Theme,
    #[strum(message = "Things that this lab does not know")]
    Unknown,
}

impl_named!(Kind, "kind of saved work");

impl Kind {
    /// Whether losing it loses something that a person made, and not only a setting.
    pub fn is_work(self) -> bool {
        match self {
            Self::HandIn
            | Self::SamePerson
            | Self::PastedCodes
            | Self::Exercise
            | Self::Sitting
            | Self::Workshop
            | Self::Log
            | Self::Scenario
            | Self::ScenarioDraft
            | Self::Operation
            | Self::Progress
            | Self::Challenge
            | Self::Attempt
            | Self::Answer
            | Self::Unknown => true,
            Self::TakenExercise
            | Self::Trainee
            | Self::StartHere
            | Self::SteppingUp
            | Self::Teach
            | Self::Embed
            | Self::PublishedAt
            | Self::Theme => false,
        }
    }
}
