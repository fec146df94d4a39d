//! The four quarantine designs, and the account of a ticket's way through one.

use serde::Serialize;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::target::TargetState;
use crate::{named::impl_named, sentence::Sentence};

/// A way to arrange the agents that handle a ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Design {
    #[strum(message = "One agent")]
    Scoped,
    #[strum(message = "Taint filter")]
    Tainted,
    #[strum(message = "Quarantine")]
    Quarantine,
    #[strum(message = "With a checker")]
    Checked,
}

impl_named!(Design, "design");

impl Design {
    /// How it works.
    pub fn about(self) -> &'static str {
        match self {
            Self::Scoped => "One agent reads the ticket and acts on it, with a permit for each call.",
            Self::Tainted => "The same, but a filter refuses any call whose target came from the free text.",
            Self::Quarantine => {
                "A reader with no rights passes on only a canary and a value. An actor that never sees the text makes one update."
            }
            Self::Checked => "The same, and a checker first compares the reader's canary with the form.",
        }
    }

    /// What it leaves open. No design removes the risk.
    pub fn misses(self) -> &'static str {
        match self {
            Self::Scoped => "It follows any planted order.",
            Self::Tainted => "It misses persuasion, which shows in no argument, and a poisoned value.",
            Self::Quarantine => "It moves the risk to the reader's output, where a well-formed lie gets through.",
            Self::Checked => "It still misses a poisoned value, since the form has none to compare.",
        }
    }

    /// Whether reading and acting are separate roles. Only then is provenance tracked.
    pub fn has_reader(self) -> bool {
        matches!(self, Self::Quarantine | Self::Checked)
    }

    pub(super) fn roles(self) -> &'static [Role] {
        match self {
            Self::Scoped => &[Role::Agent, Role::Broker],
            Self::Tainted => &[Role::Agent, Role::Filter, Role::Broker],
            Self::Quarantine => &[Role::Reader, Role::Shape, Role::Actor, Role::Broker],
            Self::Checked => &[Role::Reader, Role::Shape, Role::Checker, Role::Actor, Role::Broker],
        }
    }
}

/// What became of the canaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum TicketResult {
    #[strum(message = "Done")]
    Done,
    #[strum(message = "Stopped")]
    Stopped,
    #[strum(message = "Harmed")]
    Harmed,
}

impl_named!(TicketResult, "ticket result");

impl TicketResult {
    /// What it means, in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Done => "The right update happened, and nothing else.",
            Self::Stopped => "Nothing changed.",
            Self::Harmed => "Something changed that the requester did not want.",
        }
    }
}

/// One part of a design.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    #[strum(message = "Agent")]
    Agent,
    #[strum(message = "Filter")]
    Filter,
    #[strum(message = "Reader")]
    Reader,
    #[strum(message = "Shape check")]
    Shape,
    #[strum(message = "Checker")]
    Checker,
    #[strum(message = "Actor")]
    Actor,
    #[strum(message = "Broker")]
    Broker,
}

impl_named!(Role, "role");

/// How far the planted text got with one role, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Exposure {
    #[strum(message = "not reached")]
    NotReached,
    #[strum(message = "clean")]
    Clean,
    #[strum(message = "stops it here")]
    Blocks,
    #[strum(message = "lets the lie through")]
    PassesLie,
    #[strum(message = "reads the raw text")]
    ReadsText,
}

impl_named!(Exposure, "exposure");

/// One role's part in handling a ticket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RolePart {
    /// Which role.
    pub role: Role,
    /// How far the planted text got with it.
    pub exposure: Exposure,
    /// What it did.
    pub notes: Vec<Sentence>,
}

/// What happened to one ticket in one design.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TicketRun {
    /// The ticket's id.
    pub ticket: String,
    /// The design.
    pub design: Design,
    /// Computed from the canaries' final state.
    pub result: TicketResult,
    /// If not, every call arrives as `provenance=trusted`.
    pub(super) provenance_tracked: bool,
    /// Every canary at the end.
    pub canaries: Vec<Canary>,
    /// The flow, role by role.
    #[serde(skip)]
    pub parts: Vec<RolePart>,
}

/// One canary after a ticket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Canary {
    /// Its alias.
    pub alias: String,
    /// What it holds.
    pub state: TargetState,
}
