//! Adds the traces of logs to a workshop, and finds the tool that each call means.

use std::collections::{HashMap, HashSet};

use broker_engine::InputError;

use super::{
    contents::{Contents, Imported},
    lists::listed_name,
    notes::{Note, NoteKind},
};
use crate::{
    limits::{MAX_TOOLS, check_count},
    tool::{Argument, Tool},
    trace::Call,
    workshop::Workshop,
};

impl Imported {
    pub(super) fn add_logs(&mut self, files: Vec<Contents>) -> Result<(), InputError> {
        let first_new = self.workshop.traces.len();
        self.workshop.traces.extend(files.into_iter().flat_map(|file| file.traces));
        drop_server_prefixes(&mut self.workshop, first_new);
        self.drop_repeats(first_new);
        self.new_traces = self.workshop.traces.len() - first_new;

        let Workshop { tools, traces, .. } = &mut self.workshop;
        let mut positions: HashMap<String, usize> =
            tools.iter().enumerate().map(|(index, tool)| (tool.name.clone(), index)).collect();
        let mut seen: HashSet<String> = HashSet::new();
        for call in traces.iter().skip(first_new).flat_map(|trace| &trace.calls) {
            let position = *positions.entry(call.tool.clone()).or_insert_with(|| {
                let only_in_log = "No list has `{0}`, so it is added with the arguments that were seen.";
                self.notes.push(Note::new(NoteKind::OnlyInLog, only_in_log, &[&call.tool]));
                self.new_tools += 1;
                tools.push(Tool { from_log: true, ..Tool::new(&call.tool) });
                tools.len() - 1
            });
            check_count(tools.len(), MAX_TOOLS, "tools")?;
            // Once a person has classified a tool, a log no longer widens what it accepts.
            let Some(tool) = tools.get_mut(position).filter(|tool| is_only_a_name(tool)) else { continue };
            for (name, _) in call.given() {
                if seen.insert(format!("{position} {name}")) && tool.argument(name).is_none() {
                    tool.arguments.push(Argument { name: name.clone(), ..Argument::default() });
                }
            }
        }
        Ok(())
    }

    /// A second copy of a trace would count twice, and would lack the roles and marks that a person gave the first.
    fn drop_repeats(&mut self, first_new: usize) {
        let mut new = self.workshop.traces.split_off(first_new);
        let (known, count) = (&mut self.workshop.traces, new.len());
        let positions: HashMap<String, usize> =
            known.iter().enumerate().map(|(index, trace)| (trace.name.clone(), index)).collect();
        let is_same = |(one, other): (&Call, &Call)| one.tool == other.tool && one.arguments == other.arguments;
        new.retain(|trace| {
            let namesake = positions.get(&trace.name).and_then(|index| known.get_mut(*index));
            let same = namesake.filter(|known| {
                known.calls.len() == trace.calls.len() && known.calls.iter().zip(&trace.calls).all(is_same)
            });
            let Some(same) = same else { return true };
            same.incomplete |= trace.incomplete;
            false
        });
        if new.len() < count {
            let repeated = "Traces that were here already are not added again: {0} of them.";
            self.notes.push(Note::new(NoteKind::Repeated, repeated, &[&(count - new.len()).to_string()]));
        }
        self.workshop.traces.append(&mut new);
    }
}

fn is_only_a_name(tool: &Tool) -> bool {
    tool.from_log && tool.level.is_none()
}

/// Turns `mcp__server__tool` into `tool` where only one list has it: in the new traces, and in earlier logs that
/// were waiting for their list.
fn drop_server_prefixes(workshop: &mut Workshop, first_new: usize) {
    let Workshop { tools, traces, .. } = workshop;
    let mut lists_with: HashMap<String, usize> = HashMap::new();
    let (mut settled, mut waiting) = (HashSet::new(), HashSet::new());
    for tool in tools.iter() {
        if !tool.from_log {
            *lists_with.entry(listed_name(tool).into()).or_default() += 1;
        }
        (if is_only_a_name(tool) { &mut waiting } else { &mut settled }).insert(tool.name.clone());
    }
    let short_name = |name: &str| {
        let (_server, short) = name.strip_prefix("mcp__")?.split_once("__")?;
        (!settled.contains(name) && lists_with.get(short) == Some(&1)).then(|| short.to_owned())
    };
    for (index, trace) in traces.iter_mut().enumerate() {
        for call in trace.calls.iter_mut().filter(|call| index >= first_new || waiting.contains(&call.tool)) {
            if let Some(short) = short_name(&call.tool) {
                call.tool = short;
            }
        }
    }
    tools.retain(|tool| short_name(&tool.name).is_none());
}
