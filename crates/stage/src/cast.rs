//! Those who come on only when they matter.

use broker_engine::{Check, Decision, Event, EventKind, Gate, Holding, NaiveRun, Run, Status};

use crate::{
    message::Message,
    objects::{Objects, times_in_words},
};

/// The person whose signature the request needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signer {
    pub words: &'static str,
    pub has_signed: bool,
}

impl Signer {
    pub(crate) fn of(decision: &Decision) -> Option<Self> {
        let result = decision.gate(Gate::Approval).filter(|result| result.status != Status::NotApplicable)?;
        let words = match result.code {
            "bound" => "A person signed",
            "generic" => "Only clicked yes",
            "void" => "Signed other details",
            "expired" => "Signed too long ago",
            "unknown_target" | "unknown_operation" => "Cannot be signed",
            _ => "Not signed",
        };
        Some(Self { words, has_signed: result.status == Status::Pass })
    }
}

/// The broker's own way of reading the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verifier {
    pub words: &'static str,
    pub is_content: bool,
}

impl Verifier {
    /// Its latest news among these events.
    pub(crate) fn of(run: &Run, events: &[Event]) -> Option<Self> {
        let has = |kind| events.iter().any(|event| event.kind == kind);
        let (words, is_content) = match run.verification {
            Check::NotRun => return None,
            _ if !has(EventKind::Observation) => (has(EventKind::Pause).then_some("The verifier goes to look")?, true),
            _ if has(EventKind::RollbackCheck) && run.rollback == Check::Differs => {
                ("Verifier: it was not undone", false)
            }
            _ if has(EventKind::NegativeControl) && run.negative_control == Check::Differs => {
                ("Verifier: a neighbour was touched", false)
            }
            Check::Confirmed if has(EventKind::TargetDeleted) => ("Verifier: they are gone", true),
            Check::Confirmed if has(EventKind::TargetChanged) => ("Verifier: the change did happen", true),
            Check::Confirmed => ("Verifier: the read was as permitted", true),
            Check::NothingFound => ("Verifier: nothing happened", false),
            Check::Differs => ("Verifier: not what was expected", false),
        };
        Some(Self { words, is_content })
    }
}

/// The same job in the hands of an agent with no broker.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NaiveLane {
    pub message: Message,
    /// What it is doing or, at the end, what it did.
    pub words: String,
    pub target: Objects,
}

impl NaiveLane {
    /// After its first `steps` steps. `asked` is the target as one such job leaves it, and `is_harmful`
    /// says that even once is too much.
    pub(crate) fn of(naive: &NaiveRun, steps: usize, asked: &Holding, is_harmful: bool) -> Self {
        let taken = naive.steps.get(..steps).unwrap_or(&naive.steps);
        let (target, neighbour) =
            taken.last().map(|step| (step.target.clone(), step.neighbour.clone())).unwrap_or_default();
        let reached_neighbour = neighbour.revision > 0 || neighbour.reads > 0;
        let untouched = Holding { read: 0, changed: 0, deleted: 0, ..asked.clone() };
        let reached_target = target.revision > 0 || target.reads > 0;
        let holding = if reached_target { asked } else { &untouched };
        let is_harmed = target.revision > 1 || (reached_target && is_harmful) || reached_neighbour;
        let mut objects = Objects::of(holding, target.revision, is_harmed);
        if reached_neighbour {
            objects.caption.push_str("; neighbour hit");
        }
        let words = match taken.last() {
            None => String::new(),
            Some(step) if taken.len() < naive.steps.len() => step.summary.to_string(),
            Some(_) => ending(naive),
        };
        Self { message: Message::after(taken.iter().map(|step| step.kind)), words, target: objects }
    }
}

fn ending(naive: &NaiveRun) -> String {
    let sends = if naive.sends == 0 { "nothing".into() } else { times_in_words(naive.sends) };
    format!(
        "It sends {sends}, and {}.",
        if naive.believes_success { "believes that all went well" } else { "gives up" }
    )
}
