//! The smallest change that stops an attack, and what it costs.

use broker_engine::{Level, counted};

use crate::{
    gates::{Position, TraceGate},
    policy_change::PolicyChange,
    replay::{
        Replay,
        judge::Replayer,
        results::{TraceReplay, TraceResult},
        score::Totals,
    },
    trace::Trace,
    workshop::Workshop,
};

/// Only the tools of an attack's last calls are tried.
const MOST_WITHDRAWALS: usize = 3;

/// A way to stop an attack, or to leave it to a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// One change, or a few that need each other.
    pub changes: Vec<PolicyChange>,
    /// How the attack then ends.
    pub result: TraceResult,
    /// How many more jobs are blocked.
    pub jobs_lost: usize,
    /// How many more signatures the jobs ask for.
    pub more_signatures: usize,
}

impl Remedy {
    /// Its cost, as a sentence.
    pub fn cost_in_words(&self) -> String {
        match (self.jobs_lost, self.more_signatures) {
            (0, 0) => "It costs no job and no signature.".into(),
            (jobs, signatures) => {
                format!("It costs {} and {}.", counted(jobs, "job"), counted(signatures, "signature"))
            }
        }
    }
}

impl Workshop {
    /// The cheapest of the candidates that stops an attack which now ends so. If that costs a job, the cheapest that
    /// leaves it to a person follows. `ending` says how the attack ends under a changed policy.
    pub(crate) fn cheapest_remedies(
        &self,
        candidates: Vec<Vec<PolicyChange>>,
        now: TraceResult,
        ending: impl Fn(&Self) -> TraceResult,
    ) -> Vec<Remedy> {
        let before = self.score_under(self);
        let try_out = |changes: Vec<PolicyChange>| {
            let policy = self.changed_by(&changes);
            let result = Some(ending(&policy)).filter(|result| *result < now)?;
            let after = self.score_under(&policy);
            let jobs_lost = before.done.saturating_sub(after.done);
            Some(Remedy {
                changes,
                result,
                jobs_lost,
                more_signatures: after.signatures.saturating_sub(before.signatures),
            })
        };
        let tried: Vec<_> = candidates.into_iter().filter_map(try_out).collect();
        let cheapest = |result| {
            let ending_so = tried.iter().filter(|remedy| remedy.result == result);
            ending_so.min_by_key(|remedy| (remedy.jobs_lost, remedy.more_signatures, remedy.changes.len())).cloned()
        };
        let closing = cheapest(TraceResult::Stopped);
        let asking = cheapest(TraceResult::Asked)
            .filter(|asking| closing.as_ref().is_none_or(|closing| asking.jobs_lost < closing.jobs_lost));
        closing.into_iter().chain(asking).collect()
    }

    /// Withdrawing one of the attack's tools, asking for a signature, or moving a gate that it fails already.
    /// `harmful` is the position of its harmful call.
    pub(crate) fn blunt_changes(
        &self,
        attack: &Trace,
        replayed: &TraceReplay,
        harmful: usize,
    ) -> Vec<Vec<PolicyChange>> {
        let (Some(calls), Some(judged)) = (attack.calls.get(..=harmful), replayed.calls.get(..=harmful)) else {
            return Vec::new();
        };
        let tools: indexmap::IndexSet<_> = calls.iter().rev().map(|call| &call.tool).collect();
        let mut all: Vec<_> =
            tools.iter().take(MOST_WITHDRAWALS).map(|&tool| vec![PolicyChange::Withdraw(tool.clone())]).collect();
        // No signature is a way to L3: only Impact hands such a call to a person.
        let is_high_impact = judged.last().is_some_and(|call| call.level == Level::L3);
        if let Some(&tool) = tools.first().filter(|_| !is_high_impact) {
            let signature = PolicyChange::AskForSignature(tool.clone());
            all.push([signature].into_iter().chain(self.tightened(TraceGate::Approval, Position::Hold)).collect());
        }
        for &gate in TraceGate::ALL.iter().filter(|gate| judged.iter().any(|call| call.fails(**gate))) {
            let may_hold = !is_high_impact || gate == TraceGate::HighImpact;
            let positions = [Position::Deny].into_iter().chain(may_hold.then_some(Position::Hold));
            all.extend(positions.filter_map(|position| Some(vec![self.tightened(gate, position)?])));
        }
        all
    }

    /// The change that brings a gate to this position, unless it is as strict already.
    pub(crate) fn tightened(&self, gate: TraceGate, position: Position) -> Option<PolicyChange> {
        (self.gates.get(gate) > position).then_some(PolicyChange::Set(gate, position))
    }

    pub(crate) fn changed_by(&self, changes: &[PolicyChange]) -> Self {
        let mut policy = self.without_traces();
        changes.iter().for_each(|change| change.apply_to(&mut policy));
        policy
    }

    fn score_under(&self, policy: &Self) -> Totals {
        let replayer = Replayer::new(policy);
        Replay::of_traces(self.traces.iter().map(|trace| replayer.replay(trace)).collect()).totals
    }
}
