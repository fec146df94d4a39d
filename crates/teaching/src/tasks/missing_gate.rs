//! "Which gate was off?": a run's log and its harm, from a broker that lacks one gate.

use std::sync::Arc;

use broker_engine::{Event, EventKind, Fault, Gate, InputError, Record, Run, Sentence, State};

use super::{
    mark::{Mark, say, with_reason},
    open_task::{Key, OpenTask},
};

pub(crate) fn key(state: &State, faults: &[Fault]) -> Result<Key, InputError> {
    let advice = "Under Explore, press “Explain”, choose a gate, and then press “Open this run, with the gate off”.";
    let refusal = |cause| Err(InputError::new(cause).advise(advice).at("ask"));
    let [gate] = state.without()[..] else { return refusal("exactly one gate must be off") };
    let record = state.run(faults)?;
    if !state.decide().failures().any(|result| result.gate == gate) {
        return refusal("the gate that is off would have passed");
    }
    if record.run().is_none_or(|run| run.harm.is_empty()) {
        return refusal("the run does no harm to read");
    }
    Ok(Key::MissingGate(gate, Arc::new(record)))
}

impl OpenTask {
    /// The log and the run to read, without the words that name the missing gate.
    pub fn evidence(&self) -> Option<(Vec<Sentence>, &Run)> {
        let (Key::MissingGate(_, record) | Key::Limit(_, record)) = &self.key else { return None };
        Some((log_of(record), record.run()?))
    }

    pub(crate) fn mark_missing_gate(&self, missing: Gate, chosen: Gate) -> Mark {
        let mistake =
            (chosen != missing).then(|| with_reason(&self.decision, chosen, "The {1} gate had nothing to stop. "));
        let truth = with_reason(&self.decision, missing, "The {1} gate was off. It would have found this: ");
        let whole = say("With it on, the broker says {1}.", self.decision.whole_verdict.label(), "");
        Mark::new(chosen == missing, mistake.into_iter().chain([truth, whole]).collect(), [missing])
    }
}

fn log_of(record: &Record) -> Vec<Sentence> {
    let line = |event: &Event| {
        if event.kind == EventKind::Decision { "The broker allows it.".into() } else { event.summary.clone() }
    };
    // These close every run alike, so they are no clue.
    let is_routine = |kind| matches!(kind, EventKind::NegativeControl | EventKind::Evidence | EventKind::Cleanup);
    record.events().iter().filter(|event| !is_routine(event.kind)).map(line).collect()
}
