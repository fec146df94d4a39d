//! A workshop: tools, a policy for them, and traces to try it on.

use std::collections::HashSet;

use broker_engine::InputError;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    draft_history::DraftHistory,
    gates::Gates,
    limits::{MAX_CALLS, MAX_PLACES, MAX_TOOLS, check_count},
    places::Place,
    reading,
    tool::Tool,
    trace::Trace,
};

/// Everything that a replay reads. Its fields can be edited freely: any workshop can be replayed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Workshop {
    /// What people call it.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub title: String,
    /// What the agent is for.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "String::is_empty")]
    pub story: String,
    /// The agent's tools.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub tools: Vec<Tool>,
    /// The scope.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub places: Vec<Place>,
    /// How the gates stand.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub gates: Gates,
    /// Honest jobs and attacks.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub traces: Vec<Trace>,
    /// A good [policy](Self::policy), from which par is computed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Value>,
    /// What earlier drafts did to it.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "DraftHistory::is_empty")]
    pub drafted: DraftHistory,
    /// Set where its traces are a probe's attacks. There may then be none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probed: Option<ProbedLogs>,
}

/// How much of its logs a workshop had when it was probed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProbedLogs {
    Whole,
    /// A call could not be read, so a tool and its paths may be missing.
    Incomplete,
}

impl Workshop {
    /// A copy that costs little, however long the traces are.
    pub fn without_traces(&self) -> Self {
        Self {
            title: self.title.clone(),
            story: self.story.clone(),
            tools: self.tools.clone(),
            places: self.places.clone(),
            gates: self.gates,
            traces: Vec::new(),
            solution: self.solution.clone(),
            drafted: self.drafted.clone(),
            probed: self.probed,
        }
    }

    /// The tool of this name.
    pub fn tool(&self, name: &str) -> Option<&Tool> {
        self.tools.iter().find(|tool| tool.name == name)
    }

    /// The names of the tools that honest jobs call.
    pub fn tools_of_jobs(&self) -> HashSet<&str> {
        let jobs = self.traces.iter().filter(|trace| !trace.is_attack());
        jobs.flat_map(|job| &job.calls).map(|call| call.tool.as_str()).collect()
    }

    /// Whether it may lack calls that its logs had.
    pub fn is_incomplete(&self) -> bool {
        self.probed == Some(ProbedLogs::Incomplete) || self.traces.iter().any(|trace| trace.incomplete)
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
