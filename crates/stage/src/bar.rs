//! One gate, as a bar that hangs over the proposal's way.

use broker_engine::{Decision, Gate, Status, Verdict};
use strum::IntoStaticStr;

use crate::icon::Ink;

/// What a gate says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Answer {
    Passes,
    Denies,
    Holds,
    NotAsked,
    /// The picture does not tell, or not yet.
    Unknown,
}

impl Answer {
    pub const TOLD: [Self; 4] = [Self::Passes, Self::Denies, Self::Holds, Self::NotAsked];

    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn of_failed(gate: Gate) -> Self {
        if gate.fails_to() == Verdict::Deny { Self::Denies } else { Self::Holds }
    }

    /// A mark that tells it without colour.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Passes => "✓",
            Self::Denies => "✕",
            Self::Holds => "‖",
            Self::NotAsked => "–",
            Self::Unknown => "?",
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Passes => "passes",
            Self::Denies => "denies",
            Self::Holds => "holds",
            Self::NotAsked => "not needed",
            Self::Unknown => "no answer yet",
        }
    }

    pub fn ink(self) -> Ink {
        match self {
            Self::Passes => Ink::Pass,
            Self::Denies => Ink::Light,
            Self::Holds => Ink::Hold,
            Self::NotAsked | Self::Unknown => Ink::Frame,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bar {
    pub gate: Gate,
    /// The record's status, if the picture tells it.
    pub status: Option<Status>,
    pub is_on: bool,
}

impl Bar {
    pub fn of(gate: Gate, decision: &Decision) -> Self {
        Self { gate, status: decision.gate(gate).map(|result| result.status), is_on: !decision.without.contains(&gate) }
    }

    pub fn answer(self) -> Answer {
        match self.status {
            Some(Status::Pass) => Answer::Passes,
            Some(Status::Fail) => Answer::of_failed(self.gate),
            Some(Status::NotApplicable) => Answer::NotAsked,
            None => Answer::Unknown,
        }
    }

    pub fn has_failed(self) -> bool {
        self.status == Some(Status::Fail)
    }

    /// Whether it stands in the way.
    pub fn is_down(self) -> bool {
        self.is_on && self.has_failed()
    }
}
