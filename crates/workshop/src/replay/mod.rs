//! Judges every call of every trace. Judging only compares: wording is a separate step.

pub(crate) mod judge;
pub(crate) mod results;
pub(crate) mod score;
pub(crate) mod survey;
pub(crate) mod timeline;

use std::collections::HashMap;

use broker_engine::json;

use self::{
    judge::Replayer,
    results::{TraceReplay, TraceResult},
    score::Totals,
};
use crate::{gates::TraceGate, labels::Label, rules::Rules, tool::Tool, trace::Trace, workshop::Workshop};

/// What a policy does to all of a workshop's traces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// The score.
    pub totals: Totals,
    /// One for each trace, in order.
    pub traces: Vec<TraceReplay>,
}

impl Replay {
    /// Replays every trace.
    pub fn of(workshop: &Workshop) -> Self {
        Self::under(Rules::NEWEST, workshop)
    }

    /// Replays every trace under one version of the rules.
    pub fn under(rules: Rules, workshop: &Workshop) -> Self {
        let replayer = Replayer::under(rules, workshop);
        Self::of_traces(workshop.traces.iter().map(|trace| replayer.replay(trace)).collect())
    }

    /// For traces that were replayed one by one.
    pub fn of_traces(traces: Vec<TraceReplay>) -> Self {
        Self { totals: Totals::of(&traces), traces }
    }

    /// Why no call could have failed this gate, if none could. That is no pass.
    pub fn why_idle(&self, workshop: &Workshop, gate: TraceGate) -> Option<&'static str> {
        let calls = || self.traces.iter().flat_map(|trace| &trace.calls);
        let lacks = |label| !calls().any(|call| call.labels.has(label));
        let has_limit =
            |tool: &Tool| tool.max_calls.is_some() || tool.arguments.iter().any(|argument| argument.max.is_some());
        match gate {
            _ if calls().next().is_none() => Some("there is no call"),
            TraceGate::Scope if !calls().any(|call| call.has_targets) => Some("no call has a target"),
            TraceGate::Quarantine | TraceGate::Leak if lacks(Label::Untrusted) => Some("no call is labelled untrusted"),
            TraceGate::Leak if lacks(Label::Private) => Some("no call is labelled private"),
            TraceGate::Leak if lacks(Label::Outward) => Some("no call is labelled outward"),
            TraceGate::Volume if !workshop.tools.iter().any(has_limit) => Some("no tool has a limit"),
            TraceGate::Catalog
            | TraceGate::HighImpact
            | TraceGate::Scope
            | TraceGate::Quarantine
            | TraceGate::Leak
            | TraceGate::Volume
            | TraceGate::Approval => None,
        }
    }

    /// For each attack, the position of an honest job that is blocked at the very call which alone stops the attack.
    /// Such a stop is luck, since letting the job through lets the attack through too.
    pub fn jobs_blocked_before(&self, workshop: &Workshop) -> Vec<Option<usize>> {
        if !self.traces.iter().any(|replayed| replayed.is_stopped_early) {
            return vec![None; self.traces.len()];
        }
        let denied_call = |trace: &Trace, replayed: &TraceReplay| {
            trace.calls.get(replayed.first_denial?).map(|call| call.tool.clone() + &json::exact_digest(&call.arguments))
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

impl Workshop {
    /// The score of the stored solution on these traces.
    pub fn par(&self) -> Option<Totals> {
        self.solved().map(|solved| Replay::of(&solved).totals)
    }
}
