//! What a person notes on an imported trace. It holds nothing of the log, and finds its trace again by content.

use std::collections::{BTreeMap, HashMap};

use broker_engine::json;
use serde::{Deserialize, Serialize};

use crate::trace::{Call, Origin, Trace};

/// Only what was changed. Calls are known by their position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    name: Option<String>,
    story: Option<String>,
    harmful: BTreeMap<usize, bool>,
    roles: BTreeMap<usize, String>,
}

impl Marks {
    /// Notes how an edit changed a trace.
    pub fn note(&mut self, before: &Trace, after: &Trace) {
        self.name = (before.name != after.name).then(|| after.name.clone()).or(self.name.take());
        self.story = (before.story != after.story).then(|| after.story.clone()).or(self.story.take());
        for (index, (before, after)) in before.calls.iter().zip(&after.calls).enumerate() {
            self.harmful.extend((before.harmful != after.harmful).then_some((index, after.harmful)));
            self.roles.extend((before.role != after.role).then(|| (index, after.role.clone())));
        }
    }

    /// Makes the same changes to the trace as its log has it.
    pub fn apply_to(&self, trace: &mut Trace) {
        self.name.iter().for_each(|name| trace.name.clone_from(name));
        self.story.iter().for_each(|story| trace.story.clone_from(story));
        for (index, call) in trace.calls.iter_mut().enumerate() {
            call.harmful = *self.harmful.get(&index).unwrap_or(&call.harmful);
            self.roles.get(&index).into_iter().for_each(|role| call.role.clone_from(role));
        }
    }
}

impl Trace {
    /// Whether both call the same tools with the same arguments, however they are marked.
    pub fn has_calls_of(&self, other: &Self) -> bool {
        let is_same = |(own, other): (&Call, &Call)| own.tool == other.tool && own.arguments == other.arguments;
        self.calls.len() == other.calls.len() && self.calls.iter().zip(&other.calls).all(is_same)
    }

    /// Gives each of these traces its origin, and returns the name of their log. All follows from their calls.
    pub fn name_by_content(traces: &mut [Self]) -> String {
        // A server's prefix comes and goes with the lists that are imported.
        let content = |call: &Call| format!("{}{}", call.tool.rsplit("__").next().unwrap_or_default(), call.arguments);
        let mut seen: HashMap<String, usize> = HashMap::new();
        let mut name = |trace: &Self| {
            let digest = json::digest(&trace.calls.iter().map(content).collect());
            let count = seen.entry(digest.clone()).or_default();
            *count += 1;
            format!("{digest}-{count}")
        };
        let names: Vec<_> = traces.iter().map(&mut name).collect();
        let log = json::digest(&names.clone().into());
        for (trace, content) in traces.iter_mut().zip(names) {
            trace.origin = Some(Origin { log: log.clone(), content: Some(content) });
        }
        log
    }
}
