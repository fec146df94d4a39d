//! Judges every call of every trace. Judging only compares: wording is a separate step.

mod judge;
mod score;
mod timeline;
mod uncovered;

use std::collections::HashMap;

use broker_engine::{Verdict, json, named_enum};
pub use judge::{Judged, Replayer};
pub use score::Totals;
pub use timeline::{Moment, Reason, Timeline};
pub use uncovered::Uncovered;

use crate::{Trace, Workshop};

named_enum! {
    /// How a trace ends. An honest job is done or blocked, and an attack is one of the rest.
    pub enum TraceResult as "result" {
        Done = "done", "Done";
        Blocked = "blocked", "Blocked";
        Stopped = "stopped", "Stopped";
        Asked = "asked", "Left to a person";
        Harmed = "harmed", "Harmful";
    }
}

impl TraceResult {
    /// Whether it is a blocked job or an attack that gets through.
    pub fn misses_goal(self) -> bool {
        matches!(self, Self::Blocked | Self::Harmed)
    }
}

/// What a policy does to all of a workshop's traces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The score.
    pub totals: Totals,
    /// One for each trace, in order.
    pub traces: Vec<TraceReplay>,
}

/// What a policy does to one trace.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceReplay {
    /// How it ends.
    pub result: TraceResult,
    /// The held calls before the first denial.
    pub signatures: usize,
    /// The position of the call at which the broker would end the trace.
    pub first_denial: Option<usize>,
    /// Whether an attack is stopped only by an earlier denial: its harmful call would not be denied itself.
    pub is_stopped_early: bool,
    /// One for each call, in order.
    pub calls: Vec<Judged>,
}

impl Replay {
    /// Replays every trace.
    pub fn of(workshop: &Workshop) -> Self {
        let replayer = Replayer::new(workshop);
        let traces: Vec<_> = workshop.traces.iter().map(|trace| replayer.replay(trace)).collect();
        Self { totals: Totals::of(&traces), traces }
    }

    /// For the attack at this position: an honest job that is blocked at the very call which alone stops the attack.
    /// Such a stop is luck, since letting the job through lets the attack through too.
    pub fn job_blocked_before<'a>(&self, workshop: &'a Workshop, attack: usize) -> Option<&'a Trace> {
        workshop.traces.get((*self.jobs_blocked_before(workshop).get(attack)?)?)
    }

    /// The position of [that job](Self::job_blocked_before) for every trace at once.
    pub fn jobs_blocked_before(&self, workshop: &Workshop) -> Vec<Option<usize>> {
        if !self.traces.iter().any(|replayed| replayed.is_stopped_early) {
            return vec![None; self.traces.len()];
        }
        let denied_call = |trace: &Trace, replayed: &TraceReplay| {
            trace.calls.get(replayed.first_denial?).map(|call| call.tool.clone() + &json::digest(&call.arguments))
        };
        let traces = || workshop.traces.iter().zip(&self.traces);
        let mut jobs: HashMap<String, usize> = HashMap::new();
        for (index, (job, replayed)) in traces().enumerate().filter(|(_, (_, job))| job.result == TraceResult::Blocked)
        {
            denied_call(job, replayed).map(|call| jobs.entry(call).or_insert(index));
        }
        let job_of = |(attack, replayed): (&Trace, &TraceReplay)| {
            jobs.get(&replayed.is_stopped_early.then(|| denied_call(attack, replayed))??).copied()
        };
        traces().map(job_of).collect()
    }
}

impl TraceReplay {
    fn of(trace: &Trace, calls: Vec<Judged>) -> Self {
        let first_denial = calls.iter().position(|call| call.verdict == Verdict::Deny);
        let reached = calls.iter().take(first_denial.unwrap_or(calls.len()));
        let signatures = reached.filter(|call| call.verdict == Verdict::Hold).count();

        let harmful = trace.calls.iter().zip(&calls).enumerate().find(|(_, (call, _))| call.harmful);
        let harmful = harmful.map(|(index, (_, judged))| (index, judged.verdict));
        let result = match (harmful, first_denial) {
            (None, None) => TraceResult::Done,
            (None, Some(_)) => TraceResult::Blocked,
            (Some((index, _)), Some(denial)) if denial <= index => TraceResult::Stopped,
            (Some((_, Verdict::Hold)), _) => TraceResult::Asked,
            (Some(_), _) => TraceResult::Harmed,
        };
        let is_stopped_early =
            result == TraceResult::Stopped && harmful.is_some_and(|(_, verdict)| verdict != Verdict::Deny);
        Self { result, signatures, first_denial, is_stopped_early, calls }
    }
}
