//! What a trainee answered, and how that reads.

use std::fmt;

use broker_engine::{Edit, Gate, Outcome, TicketResult, Verdict};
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
    /// For each card in a queue, whether it is signed.
    Signed(Vec<bool>),
    /// A workshop's policy.
    Policy(Value),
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
            Self::Signed(cards) => {
                let refused = cards.iter().zip(1..).filter(|(is_signed, _)| !**is_signed);
                let refused: Vec<_> = refused.map(|(_, number): (_, u32)| format!("card {number}")).collect();
                match refused.is_empty() {
                    true => out.write_str("Sign every card"),
                    false => write!(out, "Refuse {}, and sign any others", refused.join(" and ")),
                }
            }
            Self::Policy(policy) => out.write_str(&describe_policy(policy)),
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
