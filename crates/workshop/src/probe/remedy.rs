//! The smallest change that closes a path.

use super::paths::{AttackPath, Probe};
use crate::{remedy::Remedy, replay::results::TraceResult, workshop::Workshop};

impl Workshop {
    /// The cheapest way to close a path. If that costs a job, the cheapest way to leave it to a person follows.
    pub fn remedies(&self, path: &AttackPath) -> Vec<Remedy> {
        let candidates = self.blunt_changes(&path.trace, &path.replay, path.trace.calls.len().saturating_sub(1));
        // The policy is probed afresh, since an attack may find another way round.
        self.cheapest_remedies(candidates, path.replay.result, |policy| {
            let probe = Probe::with_traces(policy, &self.traces);
            probe.path(&path.tool, path.kind).map_or(TraceResult::Stopped, |path| path.replay.result)
        })
    }
}
