//! The smallest change that closes a path, and what it costs.

use broker_engine::Sentence;

use super::paths::{AttackPath, Probe};
use crate::{
    gates::{Position, TraceGate},
    hidden::say,
    replay::{Replay, judge::Replayer, results::TraceResult, score::Totals},
    workshop::Workshop,
};

/// One change to a policy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PolicyChange {
    /// Stop offering this tool.
    Withdraw(String),
    /// Have a person sign each call to this tool.
    AskForSignature(String),
    /// Move a gate.
    Set(TraceGate, Position),
}

impl PolicyChange {
    /// Makes the change.
    pub fn apply_to(&self, workshop: &mut Workshop) {
        match self {
            Self::Withdraw(name) => {
                workshop.tools.iter_mut().filter(|tool| tool.name == *name).for_each(|tool| tool.offered = false)
            }
            Self::AskForSignature(name) => {
                workshop.tools.iter_mut().filter(|tool| tool.name == *name).for_each(|tool| tool.set_approval(true));
            }
            Self::Set(gate, position) => workshop.gates.set(*gate, *position),
        }
    }

    /// As something to do.
    pub fn sentence(&self) -> Sentence {
        match self {
            Self::Withdraw(tool) => say("Stop offering `{0}`. ", &[tool]),
            Self::AskForSignature(tool) => say("Have a person sign each call to `{0}`. ", &[tool]),
            Self::Set(gate, position) => say("Set {0} to {1}. ", &[gate.label(), position.label()]),
        }
    }
}

/// A way to close a path, or to leave it to a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// One change, or two where the first needs its gate.
    pub changes: Vec<PolicyChange>,
    /// How the path then ends.
    pub result: TraceResult,
    /// How many more jobs are blocked.
    pub jobs_lost: usize,
    /// How many more signatures the jobs ask for.
    pub more_signatures: usize,
}

impl Workshop {
    /// The cheapest way to close a path. If that costs a job, the cheapest way to leave it to a person follows.
    pub fn remedies(&self, path: &AttackPath) -> Vec<Remedy> {
        let now = self.score_under(self);
        let tried: Vec<_> =
            self.changes_against(path).into_iter().map(|changes| self.try_out(changes, path, now)).collect();
        let cheapest = |result| {
            let ending_so = tried.iter().filter(|remedy| remedy.result == result && result < path.replay.result);
            ending_so.min_by_key(|remedy| (remedy.jobs_lost, remedy.more_signatures, remedy.changes.len())).cloned()
        };
        let closing = cheapest(TraceResult::Stopped);
        let asking = cheapest(TraceResult::Asked)
            .filter(|asking| closing.as_ref().is_none_or(|closing| asking.jobs_lost < closing.jobs_lost));
        closing.into_iter().chain(asking).collect()
    }

    fn changes_against(&self, path: &AttackPath) -> Vec<Vec<PolicyChange>> {
        let tighten = |gate, position| (self.gates.get(gate) > position).then_some(PolicyChange::Set(gate, position));
        let with_gate = |change, gate, position| [change].into_iter().chain(tighten(gate, position)).collect();
        let withdraw =
            |tool: &String| with_gate(PolicyChange::Withdraw(tool.clone()), TraceGate::Catalog, Position::Deny);
        let failed = TraceGate::ALL.iter().filter(|gate| path.replay.calls.iter().any(|call| call.fails(**gate)));
        let gates =
            failed.flat_map(|&gate| [Position::Deny, Position::Hold].map(|position| tighten(gate, position))).flatten();
        let mut all: Vec<_> = path.trace.calls.iter().rev().map(|call| withdraw(&call.tool)).collect();
        all.push(with_gate(PolicyChange::AskForSignature(path.tool.clone()), TraceGate::Approval, Position::Hold));
        all.extend(gates.map(|change| vec![change]));
        all
    }

    /// The policy is probed afresh, since an attack may find another way round.
    fn try_out(&self, changes: Vec<PolicyChange>, path: &AttackPath, now: Totals) -> Remedy {
        let mut policy = self.without_traces();
        changes.iter().for_each(|change| change.apply_to(&mut policy));
        let (probe, then) = (Probe::with_traces(&policy, &self.traces), self.score_under(&policy));
        Remedy {
            changes,
            result: probe.path(&path.tool, path.kind).map_or(TraceResult::Stopped, |path| path.replay.result),
            jobs_lost: now.done.saturating_sub(then.done),
            more_signatures: then.signatures.saturating_sub(now.signatures),
        }
    }

    fn score_under(&self, policy: &Self) -> Totals {
        let replayer = Replayer::new(policy);
        Replay::of_traces(self.traces.iter().map(|trace| replayer.replay(trace)).collect()).totals
    }
}
