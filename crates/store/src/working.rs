use broker_engine::{Edit, Gate, Limit, Outcome, TicketResult, Verdict};
use broker_teaching::Answer;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{kind::Kind, thing::Plain};

/// One task, part of the way to an answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Working {
    pub edits: Vec<Edit>,
    pub verdict: Option<Verdict>,
    pub cause: Option<Gate>,
    pub outcome: Option<Outcome>,
    pub ticket: Option<TicketResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// Whether each card so far was signed, and the same for the queue behind "Are you sure?".
    pub signed: Vec<bool>,
    pub unseen: Vec<bool>,
    pub policy: Option<Value>,
    /// In a record that is being made, the gates that are off.
    pub without: Option<Vec<Gate>>,
    /// The record that is pointed at, from 0, and the line in it.
    pub line: Option<(usize, String)>,
    pub hints: usize,
    /// How many answers have been checked.
    pub tries: usize,
    /// The answer that the feedback on screen is about.
    pub checked: Option<Answer>,
}

impl Working {
    /// The working that leads to this answer.
    pub fn showing(answer: &Answer) -> Self {
        let mut working = Self::default();
        match answer.clone() {
            Answer::Verdict(verdict, cause) => (working.verdict, working.cause) = (Some(verdict), cause),
            Answer::Outcome(outcome) => working.outcome = Some(outcome),
            Answer::Ticket(result) => working.ticket = Some(result),
            Answer::Edits(edits) => working.edits = edits,
            Answer::Gate(gate) => working.cause = Some(gate),
            Answer::Limit(limit) => working.limit = Some(limit),
            Answer::Signed(signed) => working.signed = signed,
            Answer::Policy(policy) => working.policy = Some(policy),
            Answer::Record { edits, without } => (working.edits, working.without) = (edits, Some(without)),
            Answer::Line(path) => working.line = Some((0, path)),
            Answer::Forged(record, path) => working.line = Some((record, path)),
            Answer::Impossible | Answer::UnfitRecord(_) => {}
        }
        working
    }
}

/// By itself, it is the work on a challenge.
impl Plain for Working {
    const KIND: Kind = Kind::Challenge;
}
