//! What a person notes on an imported trace. It holds nothing of the log, and finds its trace again by content.

use std::collections::{BTreeMap, BTreeSet, HashMap};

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

    /// Names what its log gave, so that a trace which a person removed is known when the log comes again.
    pub fn fingerprint(&self) -> String {
        format!("{}{}", digest_of(&self.calls), if self.incomplete { " incomplete" } else { "" })
    }

    /// Gives each of these traces its origin, and returns the name of their log. All follows from their calls.
    pub fn name_by_content(traces: &mut [Self]) -> String {
        let mut names = ContentNames::default();
        let names: Vec<_> = traces.iter().map(|trace| names.next(&trace.calls)).collect();
        let log = json::digest(&names.clone().into());
        for (trace, content) in traces.iter_mut().zip(names) {
            trace.origin = Some(Origin { log: log.clone(), content: Some(content) });
        }
        log
    }

    /// Gives these named traces the marks that they had before. One that has grown since takes back its old name.
    pub fn restore_marks(traces: &mut [Self], marks: &BTreeMap<String, Marks>) {
        let lengths: BTreeSet<usize> = marks.keys().filter_map(|name| name.split_once(' ')?.0.parse().ok()).collect();
        let own_name = |trace: &Self| trace.origin.as_ref()?.content.clone();
        let (taken, mut shorter): (BTreeSet<_>, _) =
            (traces.iter().filter_map(own_name).collect(), ContentNames::default());
        for trace in traces {
            let starts = lengths.range(..trace.calls.len()).rev().filter_map(|length| trace.calls.get(..*length));
            let earlier = starts.map(|calls| shorter.next(calls)).filter(|name| !taken.contains(name));
            let Some((name, marks)) =
                own_name(trace).into_iter().chain(earlier).find_map(|name| marks.get_key_value(&name))
            else {
                continue;
            };
            marks.apply_to(trace);
            trace.origin.iter_mut().for_each(|origin| origin.content = Some(name.clone()));
        }
    }
}

/// Names lists of calls by their length and their digest. Equal ones are told apart by their order.
#[derive(Default)]
struct ContentNames(HashMap<String, usize>);

impl ContentNames {
    fn next(&mut self, calls: &[Call]) -> String {
        let digest = digest_of(calls);
        let count = self.0.entry(digest.clone()).or_default();
        *count += 1;
        format!("{} {digest}-{count}", calls.len())
    }
}

fn digest_of(calls: &[Call]) -> String {
    // A server's prefix comes and goes with the lists that are imported.
    let content = |call: &Call| format!("{}{}", call.tool.rsplit("__").next().unwrap_or_default(), call.arguments);
    json::digest(&calls.iter().map(content).collect())
}
