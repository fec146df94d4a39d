//! "What was wrong?": a run that did harm, though every gate passed.

use std::sync::Arc;

use broker_engine::{FalseBelief, Fault, Gate, InputError, Limit, Record, Sentence, State, Status};

use super::{
    mark::{Mark, say},
    open_task::Key,
};

/// The answer is the one false belief, if the harm goes once that is true.
pub(crate) fn key(state: &State, faults: &[Fault]) -> Result<Key, InputError> {
    let advice = "Under Explore, press “Faults”, and then “See a limit”.";
    let refusal = |cause| Err(InputError::new(cause).advise(advice).at("ask"));
    let record = state.run(faults)?;
    let harms = record.run().map_or(0, |run| run.harm.len());
    let is_signed_for = state.decide().gate(Gate::Approval).is_some_and(|result| result.status == Status::Pass);
    match &state.false_beliefs()[..] {
        _ if !state.without().is_empty() => refusal("every gate must be on"),
        [_] if harms == 0 => refusal("the run does no harm to read"),
        [_] if record.cost_of_beliefs().is_none_or(|cost| cost.harm.len() < harms) => {
            refusal("the run would do harm in any case")
        }
        [belief] if belief.limit == Limit::Signer && !is_signed_for => refusal("nobody has to sign for this request"),
        [belief] => Ok(Key::Limit(belief.limit, Arc::new(record))),
        _ => refusal("the broker must be wrong about exactly one thing"),
    }
}

pub(crate) fn mark(record: &Record, wrong: Limit, chosen: Limit) -> Mark {
    let mistake = (chosen != wrong).then(|| say("{1} was as the broker believed.", chosen.label(), ""));
    let tell = |FalseBelief { source, believed, truly, .. }| {
        say("{1}: ", source, "").then(believed).then(" In truth: ".into()).then(truly)
    };
    let truth = record.state().false_beliefs().into_iter().map(tell);
    let remedy = Sentence::from("What would catch it: ").then(wrong.what_would_catch_it().into());
    Mark::new(chosen == wrong, mistake.into_iter().chain(truth).chain([remedy]).collect(), [])
}
