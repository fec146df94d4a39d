//! Which arguments say where a call goes. A record's id is none of them: the next job will have another.

use std::{collections::HashMap, slice};

use broker_engine::Level;

use crate::{
    scope::kind::TargetKind,
    targets::TargetRule,
    tool::Tool,
    trace::Call,
    words::{has, is_in, words},
};

/// Whom or what a change is for, beyond the names that an import suggests.
const ADDRESSEES: &str =
    "assignee attendees beneficiary chat group member members participants payee room team user username";
/// These hold what is sent, whatever that looks like.
const CONTENTS: &str =
    "body comment content description message note password query secret subject summary text title token value";
const MOST_GUESSED: usize = 12;

pub(super) fn guess(tool: &Tool, level: Level, calls: &[(usize, &Call)]) -> Vec<TargetRule> {
    let (mut rules, by_values) = (tool.likely_targets(), kinds_of_values(calls));
    for rule in rules.iter_mut().filter(|rule| rule.kind == TargetKind::Text) {
        if let [name] = rule.arguments()[..] {
            rule.kind = by_values.get(name).copied().unwrap_or_default();
        }
    }
    let is_joined = rules.iter().any(|rule| rule.arguments().len() > 1);
    for name in tool.target_choices().filter(|name| !is_joined && !name.contains(['{', '}']) && !has(name, CONTENTS)) {
        let kind = by_values.get(name).copied().unwrap_or_default();
        let is_new = rules.len() < MOST_GUESSED && !rules.iter().any(|rule| rule.arguments().contains(&name));
        if is_new && (kind != TargetKind::Text || names_an_addressee(name)) {
            rules.push(TargetRule::of_argument(name, kind));
        }
    }
    // A read is held to its files, sites and repositories, but not to whom it asks about.
    let suits = |rule: &TargetRule| match level {
        Level::L0 => false,
        Level::L1 => !matches!(rule.kind, TargetKind::Text | TargetKind::Email) || rule.arguments().len() > 1,
        Level::L2 | Level::L3 => true,
    };
    rules.into_iter().filter(suits).collect()
}

fn names_an_addressee(argument: &str) -> bool {
    match &words(argument)[..] {
        [.., what, id] if id == "id" => is_in("channel chat recipient room", what),
        [.., last] => is_in(ADDRESSEES, last),
        [] => false,
    }
}

/// For each argument, the kind that all its values look like.
fn kinds_of_values<'a>(calls: &[(usize, &'a Call)]) -> HashMap<&'a str, TargetKind> {
    let mut kinds = HashMap::new();
    for (name, value) in calls.iter().flat_map(|(_, call)| call.given()) {
        for kind in value.as_array().map_or(slice::from_ref(value), Vec::as_slice).iter().map(TargetKind::of_value) {
            let known = kinds.entry(name.as_str()).or_insert(kind);
            if *known != kind {
                *known = TargetKind::Text;
            }
        }
    }
    kinds
}

/// Whether every call must have a target, and can do nothing that its targets do not tell of.
pub(super) fn bound_every_call(tool: &Tool) -> bool {
    let is_required = |name: &&str| tool.argument(name).is_some_and(|argument| argument.required);
    let bounds = |rule: &TargetRule| rule.kind == TargetKind::Command || !tool.runs_a_program();
    tool.targets.iter().any(|rule| bounds(rule) && rule.arguments().iter().any(is_required))
}
