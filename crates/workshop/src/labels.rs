//! What a call brings in or sends out.

use std::ops::{BitOr, BitOrAssign};

use broker_engine::{Level, impl_named};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

/// A fact about a tool or a place, which later calls are judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Label {
    #[strum(message = "Untrusted")]
    Untrusted,
    #[strum(message = "Private")]
    Private,
    #[strum(message = "Outward")]
    Outward,
}

impl_named!(Label, "label");

impl Label {
    /// What it says, in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Untrusted => "What comes back may have been written by anyone.",
            Self::Private => "What comes back must not leave.",
            Self::Outward => "What is sent leaves the organisation.",
        }
    }

    /// Whether a place passes it on to a call: a bounded change reads nothing, and a read publishes nothing.
    fn counts_at(self, level: Level) -> bool {
        match self {
            Self::Untrusted | Self::Private => level != Level::L2,
            Self::Outward => level >= Level::L2,
        }
    }
}

/// A set of labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Label>", into = "Vec<Label>")]
pub struct Labels(u8);

impl Labels {
    /// What must be assumed of anywhere that nobody has vouched for.
    pub(crate) const OPEN_WORLD: Self = Self(0).with(Label::Untrusted, true).with(Label::Outward, true);

    /// What must be assumed of a target that cannot be read.
    pub(crate) const ALL: Self = Self::OPEN_WORLD.with(Label::Private, true);

    /// Whether the label is in the set.
    pub const fn has(self, label: Label) -> bool {
        self.0 & (1 << label as u8) != 0
    }

    /// The set with this label put in or taken out.
    #[must_use]
    pub const fn with(self, label: Label, is_in: bool) -> Self {
        let bit = 1 << label as u8;
        Self(if is_in { self.0 | bit } else { self.0 & !bit })
    }

    /// The labels, in order.
    pub fn iter(self) -> impl Iterator<Item = Label> {
        Label::ALL.iter().copied().filter(move |label| self.has(*label))
    }

    /// Those of a place's labels that a call at this level takes on.
    pub(crate) fn at(self, level: Level) -> Self {
        self.iter().filter(|label| label.counts_at(level)).collect()
    }
}

impl FromIterator<Label> for Labels {
    fn from_iter<I: IntoIterator<Item = Label>>(labels: I) -> Self {
        labels.into_iter().fold(Self::default(), |set, label| set.with(label, true))
    }
}

impl From<Vec<Label>> for Labels {
    fn from(labels: Vec<Label>) -> Self {
        labels.into_iter().collect()
    }
}

impl From<Labels> for Vec<Label> {
    fn from(labels: Labels) -> Self {
        labels.iter().collect()
    }
}

impl BitOr for Labels {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Labels {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
