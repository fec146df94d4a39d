//! A marked answer, and the sentences that explain one.

use broker_engine::{Decision, Gate, Sentence};

/// An answer, marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Whether it is right.
    pub is_right: bool,
    /// Why.
    pub feedback: Vec<Sentence>,
    /// The gates that a wrong answer misjudged.
    pub tripped_on: Vec<Gate>,
}

impl Mark {
    pub(crate) fn new(is_right: bool, feedback: Vec<Sentence>, gates: impl IntoIterator<Item = Gate>) -> Self {
        Self { is_right, feedback, tripped_on: gates.into_iter().filter(|_| !is_right).collect() }
    }
}

pub(crate) fn say(template: &str, first: &str, second: &str) -> Sentence {
    Sentence::fill(template, &[("1", first.into()), ("2", second.into())])
}

/// A lead-in that names the gate as `{1}`, then that gate's own reason.
pub(crate) fn with_reason(decision: &Decision, gate: Gate, lead_in: &str) -> Sentence {
    say(lead_in, gate.label(), "").then(decision.gate(gate).map(|result| result.reason.clone()).unwrap_or_default())
}
