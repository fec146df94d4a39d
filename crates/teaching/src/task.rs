//! A task as an exercise holds it.

use broker_engine::{Field, Link, LinkKey};
use broker_workshop::BuiltIn;
use serde::{Deserialize, Serialize};

/// What a task asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    /// Predict the verdict, and its main cause.
    Verdict,
    /// Predict how a run ends.
    Outcome,
    /// Predict what becomes of a ticket.
    Ticket,
    /// Reach allow in the fewest changes, or declare it impossible.
    Repair,
    /// A repair in reverse: void the approval with one change.
    VoidApproval,
    /// Read a run's log and its harm, and name the gate that was off.
    MissingGate,
    /// Sign or refuse each card in a queue.
    Approve,
    /// Build a policy for a workshop.
    Policy,
}

impl Ask {
    /// The version of the exercise format that brought it.
    pub(crate) fn since_format_version(self) -> u32 {
        match self {
            Self::Verdict | Self::Outcome | Self::Ticket | Self::Repair | Self::VoidApproval => 1,
            Self::MissingGate | Self::Approve | Self::Policy => 2,
        }
    }

    /// What to do, in a few words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Verdict => "Predict the verdict",
            Self::Outcome => "Predict the run",
            Self::Ticket => "Predict the ticket",
            Self::Repair => "Repair it",
            Self::VoidApproval => "Change one fact",
            Self::MissingGate => "Which gate was off?",
            Self::Approve => "Be the approver",
            Self::Policy => "Build the policy",
        }
    }
}

/// A question about one state. It holds no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// A few words.
    pub title: String,
    /// The situation.
    pub prompt: String,
    /// The state, with any gates that are off, faults or ticket, as a link's fragment.
    pub link: String,
    /// What it asks for.
    pub ask: Ask,
    /// Fields that the trainee may not change.
    #[serde(default)]
    pub locked: Vec<Field>,
}

impl Task {
    /// Whether it carries someone's own workshop, and does not just name a built-in one.
    pub fn holds_a_workshop(&self) -> bool {
        let link = self.link.parse::<Link>();
        link.is_ok_and(|link| link.option(LinkKey::Workshop).is_some_and(|name| name.parse::<BuiltIn>().is_err()))
    }
}
