//! The table of all that the lab saves, and how its keys are spelt.

use broker_engine::impl_named;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::browser::storage;

/// Its id is its key in the browser's storage or, where there are many of a kind, the start of their keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum SavedKind {
    #[strum(message = "A class's hand-ins")]
    HandIns,
    #[strum(serialize = "draft", message = "The exercise that you are building")]
    Exercise,
    #[strum(message = "Exercises that you set aside")]
    DraftsSetAside,
    #[strum(message = "The sittings of your exercises")]
    Sittings,
    #[strum(message = "A workshop")]
    Workshop,
    #[strum(message = "A log that you kept")]
    Log,
    #[strum(message = "Your own scenarios")]
    OwnScenarios,
    #[strum(serialize = "scenario", message = "A scenario that you began")]
    ScenarioDraft,
    #[strum(message = "Your progress in the challenges")]
    Progress,
    #[strum(message = "Your answers to challenges")]
    Challenges,
    #[strum(serialize = "work", message = "Your answers to an exercise")]
    Answers,
    #[strum(message = "The exercises that you last opened")]
    LastExercise,
    #[strum(message = "Your choices in Teach")]
    Teach,
    #[strum(message = "Your choices for a figure")]
    Embed,
    #[strum(message = "Where your copy of the lab is published")]
    PublishedAt,
    #[strum(message = "Your place in “Stepping up”")]
    SteppingUp,
    #[strum(message = "Your theme")]
    Theme,
}

impl_named!(SavedKind, "kind of saved work");

/// Stands between a key and the number of a copy that was put beside it.
const COPY: char = '~';

impl SavedKind {
    pub fn of(key: &str) -> Option<Self> {
        key.split(['/', COPY]).next()?.parse().ok()
    }

    /// Whether losing it loses something that a person made, and not only a setting.
    pub fn is_work(self) -> bool {
        match self {
            Self::HandIns
            | Self::Exercise
            | Self::DraftsSetAside
            | Self::Sittings
            | Self::Workshop
            | Self::Log
            | Self::OwnScenarios
            | Self::ScenarioDraft
            | Self::Progress
            | Self::Challenges
            | Self::Answers => true,
            Self::LastExercise | Self::Teach | Self::Embed | Self::PublishedAt | Self::SteppingUp | Self::Theme => {
                false
            }
        }
    }
}

/// The key that a copy stands beside. Any other key is its own original.
pub fn original_key(key: &str) -> &str {
    key.split_once(COPY).map_or(key, |(original, _)| original)
}

/// The keys in use for this original, in order: itself, then its copies.
pub fn keys_of_copies(original: &str) -> impl Iterator<Item = String> {
    storage::keys(original).into_iter().filter(move |key| original_key(key) == original)
}

/// This key or, if that is taken, a key beside it.
pub fn free_key(original: &str) -> String {
    let taken = storage::keys(original);
    let copies = (2..).map(|number| format!("{original}{COPY}{number}"));
    [original.to_owned()].into_iter().chain(copies).find(|key| !taken.contains(key)).unwrap_or_default()
}

/// Whether closing the page now would lose work that the browser has not stored.
pub fn has_unsaved_work() -> bool {
    storage::unsaved_keys().iter().any(|key| SavedKind::of(key).is_some_and(SavedKind::is_work))
}
