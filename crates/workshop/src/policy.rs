//! A policy: only what a person decides about a workshop.

use broker_engine::{InputError, Level, json};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use crate::{
    gates::Gates, labels::Labels, places::Place, reading, targets::TargetRule, tool::Tool, workshop::Workshop,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Policy {
    #[serde(default, deserialize_with = "reading::or_default")]
    tools: IndexMap<String, Choices>,
    #[serde(default, deserialize_with = "reading::or_default")]
    places: Vec<Place>,
    #[serde(default, deserialize_with = "reading::or_default")]
    gates: Gates,
}

/// What a person decides about one tool.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Choices {
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    #[serde(default = "reading::yes", deserialize_with = "reading::or_true")]
    offered: bool,
    #[serde(default, deserialize_with = "reading::or_default")]
    targets: Vec<TargetRule>,
    #[serde(default, deserialize_with = "reading::or_default")]
    labels: Labels,
    #[serde(skip_serializing_if = "Option::is_none")]
    approval: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_calls: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    guessed: bool,
    /// The largest value of each argument that has one.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    max: IndexMap<String, Number>,
}

impl Choices {
    fn of(tool: &Tool) -> Self {
        let Tool { level, offered, labels, approval, max_calls, guessed, .. } = *tool;
        let max =
            tool.arguments.iter().filter_map(|argument| Some((argument.name.clone(), argument.max.clone()?))).collect();
        Self { level, offered, targets: tool.targets.clone(), labels, approval, max_calls, guessed, max }
    }

    fn apply_to(self, tool: &mut Tool) -> Result<(), InputError> {
        let Self { level, offered, targets, labels, approval, max_calls, guessed, mut max } = self;
        *tool = Tool { level, offered, targets, labels, approval, max_calls, guessed, ..std::mem::take(tool) };
        tool.arguments.iter_mut().for_each(|argument| argument.max = max.swap_remove(&argument.name));
        max.keys().next().map_or(Ok(()), |name| {
            Err(InputError::about(name, "is not one of this tool's arguments").at("max").at(&tool.name).at("tools"))
        })
    }
}

impl Tool {
    /// For a tool that turns out to be the same as this other one.
    pub(crate) fn take_choices_of(&mut self, other: &Self) {
        // A limit on an argument that it lacks has nothing to hold.
        let _ = Choices::of(other).apply_to(self);
    }
}

impl Workshop {
    /// The choices for each tool, the places and the gates.
    pub fn policy(&self) -> Value {
        let tools = self.tools.iter().map(|tool| (tool.name.clone(), Choices::of(tool))).collect();
        json::value(&Policy { tools, places: self.places.clone(), gates: self.gates })
    }

    /// This workshop under another [policy](Self::policy). The traces stay, and so do the tools' names and arguments.
    /// A tool that the policy leaves out is offered and unclassified.
    pub fn with_policy(&self, policy: &Value) -> Result<Self, InputError> {
        let Policy { mut tools, places, gates } = json::typed(policy)?;
        let mut workshop = Self { places, gates, ..self.clone() };
        for tool in &mut workshop.tools {
            tools.swap_remove(&tool.name).unwrap_or_else(|| Choices::of(&Tool::new(""))).apply_to(tool)?;
        }
        match tools.keys().next() {
            Some(name) => Err(InputError::about(name, "is not one of this workshop's tools").at("tools")),
            None => workshop.check().map(|()| workshop),
        }
    }

    /// This workshop under its stored solution.
    pub fn solved(&self) -> Option<Self> {
        self.with_policy(self.solution.as_ref()?).ok()
    }
}
