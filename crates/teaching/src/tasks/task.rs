//! A task as an exercise holds it.

use broker_engine::{Field, InputError, State, json};

use super::policy::PolicyTask;
use crate::link::{Link, LinkKey};
use broker_workshop::BuiltIn;
use serde::{Deserialize, Serialize};

/// Starts a link that is packed, because its keys would give the answer away.
pub(crate) const PACKED: &str = "packed=";

/// What a task asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    /// Predict the verdict, and its main cause.
    #[default]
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
    /// Make a record like the instructor's example.
    Record,
    /// Point at the line of a record that answers a question.
    ReadRecord,
    /// Find the one record of three that was edited, and the line.
    Forgery,
    /// Read a run that every gate allowed, and name what the broker had wrong.
    Limit,
}

impl Ask {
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
            Self::Record => "Make a record",
            Self::ReadRecord => "Read a record",
            Self::Forgery => "Catch the forgery",
            Self::Limit => "What was wrong?",
        }
    }

    /// Whether its answer is one of a few choices that the question lists. Any other answer has to be found, so to see
    /// someone else's is to be told it.
    pub fn is_multiple_choice(self) -> bool {
        match self {
            Self::Verdict | Self::Outcome | Self::Ticket | Self::MissingGate | Self::Limit => true,
            Self::Repair
            | Self::VoidApproval
            | Self::Approve
            | Self::Policy
            | Self::Record
            | Self::ReadRecord
            | Self::Forgery => false,
        }
    }
}

/// A question about one state. [`for_trainees`](Self::for_trainees) takes out whatever would answer it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Whether a record that is made may fail other gates than the example does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub any_gate: bool,
    /// A question to answer in writing. The answer is collected, and not marked.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub written: String,
}

impl Task {
    /// A task on this link, in words that give nothing away.
    pub fn plainly_worded(ask: Ask, link: &Link) -> Self {
        let request = |state: &State| format!("A request on {}", state.get(Field::Target));
        let (title, prompt) = match ask {
            Ask::Verdict | Ask::Outcome => (request(&link.state), "Read the request, and how it is set up."),
            Ask::Repair => {
                (request(&link.state), "Get it allowed with as few changes as you can, or say that nothing will.")
            }
            Ask::VoidApproval => (request(&link.state), "Change one thing, so that the signature no longer counts."),
            Ask::Approve => {
                (request(&link.state), "The same job is to run several times. Sign only the requests that match it.")
            }
            Ask::Ticket => ("A support ticket".into(), ""),
            Ask::MissingGate => ("A gate is off".into(), "This job did harm, because one gate was off."),
            Ask::Limit => ("Every gate passed".into(), "No gate was off, and this job did harm all the same."),
            Ask::Policy => ("A policy".into(), "Build a policy for this agent."),
            Ask::Record => ("A record of your own".into(), ""),
            Ask::ReadRecord => ("A record to read".into(), "The broker keeps a record of each decision. Here is one."),
            Ask::Forgery => (
                "Three records".into(),
                "These records are of one request, set up in three ways. Someone edited one, and sealed it again.",
            ),
        };
        Self { title, prompt: prompt.into(), link: link.to_string(), ask, ..Self::default() }
    }

    /// Whether it carries someone's own workshop, and does not just name a built-in one.
    pub fn holds_a_workshop(&self) -> bool {
        let link = self.read_link();
        link.is_ok_and(|link| link.option(LinkKey::Workshop).is_some_and(|name| name.parse::<BuiltIn>().is_err()))
    }

    pub(crate) fn read_link(&self) -> Result<Link, InputError> {
        let link = match self.link.strip_prefix(PACKED) {
            Some(packed) => json::unpack(packed).and_then(json::typed::<String>).and_then(|link| link.parse()),
            None => self.link.parse(),
        };
        link.map_err(|error| error.at("link"))
    }

    /// The first version of the exercise format that can hold it.
    pub(crate) fn format_version(&self) -> u32 {
        match self.ask {
            Ask::Limit => 4,
            Ask::Policy if PolicyTask::names_its_traces(&self.link) => 4,
            _ if self.any_gate || !self.written.is_empty() || self.link.starts_with(PACKED) => 3,
            Ask::Verdict | Ask::Outcome | Ask::Ticket | Ask::Repair | Ask::VoidApproval => 1,
            Ask::MissingGate | Ask::Approve | Ask::Policy => 2,
            Ask::Record | Ask::ReadRecord | Ask::Forgery => 3,
        }
    }
}
