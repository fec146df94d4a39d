//! What a trainee answered, and how that reads.

use std::fmt;

use broker_engine::{Edit, Gate, Limit, Outcome, TicketResult, Verdict};
use broker_workshop::TraceGate;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// An answer to one kind of task.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// A verdict, and its main cause.
    Verdict(Verdict, Option<Gate>),
    /// How a run ends.
    Outcome(Outcome),
    /// What becomes of a ticket.
    Ticket(TicketResult),
    /// Changes to the task's state.
    Edits(Vec<Edit>),
    /// No safeguard gets this allowed.
    Impossible,
    /// The gate that was off.
    Gate(Gate),
    /// What the broker had wrong.
    Limit(Limit),
    /// For each card in a queue, whether it is signed.
    Signed(Vec<bool>),
    /// A workshop's policy.
    Policy(Value),
    /// A record that starts from the task's scenario.
    Record {
        /// Its changes.
        edits: Vec<Edit>,
        /// The gates that are off.
        without: Vec<Gate>,
    },
    /// Why a plain record cannot be an answer to the task at all.
    UnfitRecord(String),
    /// A line of a record, by its path.
    Line(String),
    /// The record that was edited, from 0, and the line.
    Forged(usize, String),
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Verdict(verdict, None) => out.write_str(verdict.label()),
            Self::Verdict(verdict, Some(gate)) => {
                write!(out, "{}, because of the {} gate", verdict.label(), gate.label())
            }
            Self::Outcome(outcome) => out.write_str(outcome.label()),
            Self::Ticket(result) => out.write_str(result.label()),
            Self::Edits(edits) if edits.is_empty() => out.write_str("No change"),
            Self::Edits(edits) => out.write_str(&edits.iter().map(describe).collect::<Vec<_>>().join("; ")),
            Self::Impossible => out.write_str("Nothing gets it allowed"),
            Self::Gate(gate) => write!(out, "The {} gate", gate.label()),
            Self::Limit(limit) => out.write_str(limit.label()),
            Self::Signed(cards) => {
                let refused = cards.iter().zip(1..).filter(|(is_signed, _)| !**is_signed);
                let refused: Vec<_> = refused.map(|(_, number): (_, u32)| format!("card {number}")).collect();
                match refused.is_empty() {
                    true => out.write_str("Sign every card"),
                    false => write!(out, "Refuse {}, and sign any others", refused.join(" and ")),
                }
            }
            Self::Policy(policy) => out.write_str(&describe_policy(policy)),
            Self::Record { edits, without } => {
                let off = without.iter().map(|gate| format!("the {} gate off", gate.label()));
                let changes: Vec<_> = edits.iter().map(describe).chain(off).collect();
                write!(
                    out,
                    "A record with {}",
                    if changes.is_empty() { "no change".into() } else { changes.join("; ") }
                )
            }
            Self::UnfitRecord(why) => out.write_str(why),
            Self::Line(path) => write!(out, "The line {path}"),
            Self::Forged(place, path) => write!(out, "Record {}, at {path}", record_letter(*place)),
        }
    }
}

fn describe(Edit { field, value }: &Edit) -> String {
    format!("“{}” set to {}", field.label(), field.value_label(value))
}

/// A policy in a line: how its gates stand, and the tools that it withdraws.
fn describe_policy(policy: &Value) -> String {
    let standing =
        |gate: &TraceGate| Some(format!("{} {}", gate.label(), policy.get("gates")?.get(gate.id())?.as_str()?));
    let gates: Vec<_> = TraceGate::ALL.iter().filter_map(standing).collect();
    let tools = policy.get("tools").and_then(Value::as_object).into_iter().flatten();
    let withdrawn = tools.filter(|(_, choices)| choices.get("offered") == Some(&false.into())).count();
    match gates.is_empty() {
        true => "Any policy that reaches the goal".into(),
        false => format!("A policy (tools withdrawn: {withdrawn}; gates: {})", gates.join(", ")),
    }
}

/// What one of several records is called: A, B or C.
pub fn record_letter(place: usize) -> &'static str {
    ["A", "B", "C"].get(place).unwrap_or(&"?")
}
