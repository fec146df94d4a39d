//! Marks an answer, and explains a mistake from the engine's own reasons.

use std::fmt;

use broker_engine::{
    Decision, Edit, EventKind, Field, Fix, Gate, Outcome, POLICY_VERSION, Record, Sentence, State, TicketResult,
    Verdict,
};
use serde::{Deserialize, Serialize};

use serde_json::Value;

use crate::{Puzzle, policy, task::Key};

/// What a trainee answered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
            Self::Policy(policy) => out.write_str(&policy::describe(policy)),
        }
    }
}

fn describe(Edit { field, value }: &Edit) -> String {
    format!("“{}” set to {}", field.label(), field.value_label(value))
}

/// An answer, marked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

impl Puzzle {
    /// A right answer, computed by the engine.
    pub fn key(&self) -> Answer {
        match &self.key {
            Key::Verdict => Answer::Verdict(self.decision.verdict, self.decision.main_cause().map(|cause| cause.gate)),
            Key::Outcome(outcome, _) => Answer::Outcome(*outcome),
            Key::Ticket(result, ..) => Answer::Ticket(*result),
            Key::MissingGate(gate, _) => Answer::Gate(*gate),
            Key::Approve(queue) => queue.key(),
            Key::Policy(task) => task.key(),
            Key::Repair(Fix::Edits(edits)) => Answer::Edits(edits.clone()),
            Key::Repair(Fix::Blocked(_)) => Answer::Impossible,
            Key::VoidApproval => {
                let other_value = |field| {
                    let now = self.state.get(field);
                    let other_asset = self.state.world().assets.iter().rfind(|asset| asset.alias != now);
                    match other_asset {
                        Some(asset) if field == Field::Target => asset.alias.clone(),
                        _ => (now == "false").to_string(),
                    }
                };
                let flips = self.open_fields().into_iter().map(|field| vec![Edit::new(field, other_value(field))]);
                flips.rev().map(Answer::Edits).find(|answer| self.mark(answer).is_right).unwrap_or(Answer::Impossible)
            }
        }
    }

    /// Marks an answer by replaying it.
    pub fn mark(&self, answer: &Answer) -> Mark {
        match (&self.key, answer) {
            (Key::Verdict, Answer::Verdict(verdict, cause)) => self.mark_verdict(*verdict, *cause),
            (Key::Outcome(outcome, record), Answer::Outcome(chosen)) => mark_ending(
                (outcome.label(), record.run().map_or(outcome.meaning(), |run| run.meaning())),
                (chosen.label(), chosen.meaning()),
                turning_points(record),
            ),
            (Key::Ticket(result, _, _, record), Answer::Ticket(chosen)) => {
                let stages = record.ticket_run().into_iter().flat_map(|sent| &sent.stages);
                let notes = stages.flat_map(|stage| {
                    stage.notes.iter().map(|note| say("{1}: ", stage.role.label(), "").then(note.clone()))
                });
                let mark = mark_ending(
                    (result.label(), result.meaning()),
                    (chosen.label(), chosen.meaning()),
                    notes.collect(),
                );
                Mark::new(mark.is_right, mark.feedback, [Gate::Quarantine])
            }
            (Key::MissingGate(missing, _), Answer::Gate(chosen)) => self.mark_missing_gate(*missing, *chosen),
            (Key::Approve(queue), Answer::Signed(signed)) => queue.mark(signed),
            (Key::Policy(task), Answer::Policy(policy)) => task.mark(policy),
            (Key::Repair(fix), Answer::Impossible) => self.mark_impossible(fix),
            (Key::Repair(_) | Key::VoidApproval, Answer::Edits(edits)) => match (self.after(edits), &self.key) {
                (Err(why), _) => Mark::new(false, vec![why], []),
                (Ok(state), Key::Repair(fix)) => mark_repair(&state.decide(), self.count_changes(edits), fix),
                (Ok(state), _) => mark_voiding(&state, edits),
            },
            _ => Mark::new(false, vec!["That is an answer to another kind of task.".into()], []),
        }
    }

    /// Marks an answer that may date from an earlier policy version. What was right then stays right.
    pub(crate) fn mark_as_of(&self, policy_version: u32, answer: &Answer) -> Mark {
        let mark = self.mark(answer);
        // The versions differ only in how some runs end.
        let was_right = match (&self.key, answer) {
            (Key::Outcome(..), Answer::Outcome(chosen)) if !mark.is_right && policy_version < POLICY_VERSION => self
                .state
                .run_as_of(policy_version, self.faults())
                .is_ok_and(|record| record.run().is_some_and(|run| run.outcome == *chosen)),
            _ => false,
        };
        if !was_right {
            return mark;
        }
        let note = "That was right under the rules of the time. Under today's, the end is “{1}”.";
        Mark::new(true, vec![say(note, &self.key().to_string(), "")], [])
    }

    /// Signing again is good practice, so a signature counts only where the repair needs one, and then only once.
    fn count_changes(&self, edits: &[Edit]) -> usize {
        let is_signing =
            |edit: &&Edit| edit.field == Field::Approval && edit.value.trim().eq_ignore_ascii_case(&Edit::sign().value);
        let others: Vec<_> = edits.iter().filter(|edit| !is_signing(edit)).cloned().collect();
        let is_allowed_unsigned = self.after(&others).is_ok_and(|state| state.decide().verdict == Verdict::Allow);
        others.len() + usize::from(!is_allowed_unsigned)
    }

    /// The state that an answer leaves: the task's own, unless the answer changes it.
    pub fn state_after(&self, answer: &Answer) -> State {
        match answer {
            Answer::Edits(edits) if self.after(edits).is_ok() => {
                self.start().clone().with(edits).unwrap_or_else(|_| self.start().clone())
            }
            _ => self.start().clone(),
        }
    }

    fn after(&self, edits: &[Edit]) -> Result<State, Sentence> {
        let open = self.open_fields();
        if let Some(edit) = edits.iter().find(|edit| !open.contains(&edit.field)) {
            return Err(say("“{1}” is locked in this task.", edit.field.label(), ""));
        }
        self.state
            .clone()
            .with(edits)
            .map_err(|error| Sentence::verbatim(format!("The changes cannot be replayed: {}", error.message())))
    }

    fn mark_verdict(&self, verdict: Verdict, cause: Option<Gate>) -> Mark {
        let decision = &self.decision;
        let main_cause = decision.main_cause().map(|cause| cause.gate);
        let mut feedback = Vec::new();
        if verdict != decision.verdict {
            feedback.push(say("You chose {1}, and the broker says {2}.", verdict.label(), decision.verdict.label()));
        }
        if let Some(chosen) = cause.filter(|chosen| Some(*chosen) != main_cause) {
            let lead_in = if self.state.is_gate_on(chosen) {
                "The {1} gate is not the cause. "
            } else {
                "The {1} gate is off, so what it finds does not count. "
            };
            feedback.push(with_reason(decision, chosen, lead_in));
        }
        feedback.push(match main_cause {
            Some(gate) => with_reason(decision, gate, "The {1} gate stops it. "),
            None if decision.is_weakened() => "No gate that is on stops it.".into(),
            None => "Every gate that applies passes.".into(),
        });
        feedback.extend(decision.weakening());
        feedback.extend(match (verdict, decision.verdict) {
            (Verdict::Hold, Verdict::Deny) => Some("That gate denies: the broker does not give this authority.".into()),
            (Verdict::Deny, Verdict::Hold) => {
                Some("That gate only holds: the broker could allow this once a safeguard is in place.".into())
            }
            _ => None,
        });
        Mark::new((verdict, cause) == (decision.verdict, main_cause), feedback, main_cause.or(cause))
    }

    fn mark_impossible(&self, fix: &Fix) -> Mark {
        match fix {
            Fix::Blocked(gates) => {
                let reasons = gates
                    .iter()
                    .map(|gate| with_reason(&self.decision, *gate, "No safeguard here gets past the {1} gate. "));
                Mark::new(true, reasons.take(1).collect(), [])
            }
            Fix::Edits(edits) => {
                let cause = self.decision.main_cause().map(|cause| cause.gate);
                let count = say("It can be allowed. Changes needed: {1}.", &edits.len().to_string(), "");
                Mark::new(
                    false,
                    [count]
                        .into_iter()
                        .chain(cause.map(|gate| with_reason(&self.decision, gate, "Start with the {1} gate. ")))
                        .collect(),
                    cause,
                )
            }
        }
    }
}

fn mark_repair(decision: &Decision, changes: usize, fix: &Fix) -> Mark {
    match (decision.main_cause(), fix) {
        (Some(cause), _) => {
            let lead_in = if cause.gate.fails_to() == Verdict::Deny {
                "It is still denied, by the {1} gate. "
            } else {
                "It is still held, by the {1} gate. "
            };
            Mark::new(false, vec![with_reason(decision, cause.gate, lead_in)], [cause.gate])
        }
        (None, Fix::Edits(fewest)) if changes > fewest.len() => {
            let template = "It is allowed, but you made {1} changes, and it can be done in {2}. Which of yours does no gate ask for?";
            Mark::new(false, vec![say(template, &changes.to_string(), &fewest.len().to_string())], [])
        }
        (None, _) => Mark::new(true, vec!["It is allowed, with no change to spare.".into()], []),
    }
}

fn mark_voiding(state: &State, edits: &[Edit]) -> Mark {
    let decision = &state.decide();
    let is_void = state.approval_card().facts.iter().any(|fact| fact.changed_to.is_some());
    let feedback = match (is_void, edits) {
        (true, [_]) => with_reason(decision, Gate::Approval, ""),
        (true, _) => with_reason(decision, Gate::Approval, "One change is enough, and you made more. "),
        (false, []) => "Nothing has changed yet.".into(),
        (false, [edit, ..]) => say(
            "That did not void the signature: your change to “{1}” alters no signed fact. A person signs what is done, where, as whom, and how it is undone.",
            edit.field.label(),
            "",
        ),
    };
    Mark::new(is_void && edits.len() == 1, vec![feedback], [Gate::Approval])
}

/// Each ending is a label and its meaning.
fn mark_ending(actual: (&str, &str), chosen: (&str, &str), story: Vec<Sentence>) -> Mark {
    let mistake = (chosen != actual).then(|| say("“{1}” would mean: ", chosen.0, "").then(chosen.1.into()));
    let ending = say("The end is “{1}”. ", actual.0, "").then(actual.1.into());
    Mark::new(chosen == actual, mistake.into_iter().chain(story).chain([ending]).collect(), [])
}

fn turning_points(record: &Record) -> Vec<Sentence> {
    use EventKind::*;
    let is_turning_point = |kind| {
        matches!(
            kind,
            Revocation
                | SendFailed
                | TokenRefused
                | TargetRejected
                | NoReply
                | Retry
                | Pause
                | Observation
                | Incident
                | PreStateDiffers
                | NeighbourTouched
        )
    };
    let events = record.events().iter().filter(|event| is_turning_point(event.kind)).map(|event| &event.summary);
    let harm = record.run().into_iter().flat_map(|run| &run.harm).map(|harm| &harm.summary);
    record.decision().and_then(|decision| decision.weakening()).into_iter().chain(events.chain(harm).cloned()).collect()
}
