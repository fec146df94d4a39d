//! A workshop: tools, a policy for them, and traces to try it on.

use std::collections::HashSet;

use broker_engine::InputError;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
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
}

impl Workshop {
    /// A copy that costs little, however long the traces are.
    pub fn without_traces(&self) -> Self {
        let Self { title, story, tools, places, gates, solution, traces: _ } = self;
        let (title, story, solution) = (title.clone(), story.clone(), solution.clone());
        Self { title, story, tools: tools.clone(), places: places.clone(), gates: *gates, solution, traces: Vec::new() }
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

    /// Whether any trace may lack calls that its log had.
    pub fn is_incomplete(&self) -> bool {
        self.traces.iter().any(|trace| trace.incomplete)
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
