//! A workshop: tools, a policy for them, and traces to try it on.

use std::collections::HashSet;

use broker_engine::InputError;
use serde_json::Value;

use crate::{Gates, MAX_CALLS, MAX_PLACES, MAX_TOOLS, Place, Replay, Tool, Totals, Trace, limits::check_count};

/// Everything that a replay reads. Its fields can be edited freely: any workshop can be replayed.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Workshop {
    /// What people call it.
    pub title: String,
    /// What the agent is for.
    pub story: String,
    /// The agent's tools.
    pub tools: Vec<Tool>,
    /// The scope.
    pub places: Vec<Place>,
    /// How the gates stand.
    pub gates: Gates,
    /// Honest jobs and attacks.
    pub traces: Vec<Trace>,
    /// A good [policy](Self::policy), from which par is computed.
    pub solution: Option<Value>,
}

impl Workshop {
    /// The tool of this name.
    pub fn tool(&self, name: &str) -> Option<&Tool> {
        self.tools.iter().find(|tool| tool.name == name)
    }

    /// The tools that are offered, though no honest job calls them.
    pub fn unused_tools(&self) -> Vec<&Tool> {
        let used = self.tools_of_jobs();
        self.tools.iter().filter(|tool| tool.offered && !used.contains(tool.name.as_str())).collect()
    }

    /// The names of the tools that honest jobs call.
    pub fn tools_of_jobs(&self) -> HashSet<&str> {
        let jobs = self.traces.iter().filter(|trace| !trace.is_attack());
        jobs.flat_map(|job| &job.calls).map(|call| call.tool.as_str()).collect()
    }

    /// This workshop under its stored solution.
    pub fn solved(&self) -> Option<Self> {
        self.with_policy(self.solution.as_ref()?).ok()
    }

    /// The score of the stored solution on these traces.
    pub fn par(&self) -> Option<Totals> {
        self.solved().map(|solved| Replay::of(&solved).totals)
    }

    /// Refuses what a file may not hold: more than the limits, or two tools of one name.
    pub fn check(&self) -> Result<(), InputError> {
        check_count(self.tools.len(), MAX_TOOLS, "tools")?;
        check_count(self.places.len(), MAX_PLACES, "places")?;
        check_count(self.traces.len(), MAX_CALLS, "traces")?;
        check_count(self.traces.iter().map(|trace| trace.calls.len()).sum(), MAX_CALLS, "calls")?;
        let mut names = HashSet::new();
        match self.tools.iter().enumerate().find(|(_, tool)| !names.insert(tool.name.as_str())) {
            Some((index, tool)) => {
                Err(InputError::about(&tool.name, "is the name of an earlier tool").at(&format!("tools[{index}].name")))
            }
            None => Ok(()),
        }
    }
}
