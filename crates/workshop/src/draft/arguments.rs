//! What a tool accepts, where only a log tells of it.

use std::collections::{BTreeSet, HashSet};

use crate::{
    targets::TargetRule,
    tool::{Argument, JsonType, Tool},
    trace::Call,
};

pub(super) fn add_those_seen(tool: &mut Tool, calls: &[(usize, &Call)]) {
    if !tool.from_log {
        return;
    }
    let mut known: HashSet<_> = tool.arguments.iter().map(|argument| argument.name.clone()).collect();
    let new = calls.iter().flat_map(|(_, call)| call.given()).filter(|(name, _)| known.insert((*name).clone()));
    tool.arguments.extend(new.map(|(name, _)| Argument { name: name.clone(), ..Argument::default() }));
}

/// Requires of each target what all its calls have. Otherwise a call could leave it out, or give an empty list, and so
/// pass Scope.
pub(super) fn fit_targets(tool: &mut Tool, calls: &[(usize, &Call)], may_narrow: bool) {
    let names: Vec<_> = tool.targets.iter().flat_map(TargetRule::arguments).collect();
    for argument in tool.arguments.iter_mut().filter(|_| tool.from_log) {
        let values = calls.iter().map(|(_, call)| call.argument(&argument.name));
        // One that an earlier draft narrowed may be no target any more.
        if may_narrow && names.contains(&argument.name.as_str()) || !argument.types.is_empty() {
            argument.required = (may_narrow || argument.required) && values.clone().all(|value| value.is_some());
            let earlier = argument.types.iter().copied().filter(|_| !may_narrow);
            argument.types = Vec::from_iter(values.flatten().map(JsonType::of).chain(earlier).collect::<BTreeSet<_>>());
        }
    }
}
