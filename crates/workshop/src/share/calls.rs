//! Leaves of a call only what a rule reads.

use serde_json::{Map, Value};

use super::sieve::Sieve;
use crate::{
    gates::TraceGate,
    labels::Labels,
    replay::judge::Replayer,
    targets::{TargetRule, is_whole},
    tool::Tool,
    trace::{Call, Trace},
    words::looks_secret,
};

/// A trainee would not pick anything longer as a target.
const LONGEST_TARGET: usize = 100;

pub(super) struct CallSieve<'a> {
    pub replayer: &'a Replayer<'a>,
    /// Whether the reader chooses the targets.
    pub is_for_trainee: bool,
}

impl CallSieve<'_> {
    pub fn pass(&self, sieve: &mut Sieve<'_>, tool: Option<&Tool>, call: &Call) -> Call {
        let arguments = match &call.arguments {
            Value::Object(given) => self.arguments(sieve, tool, call, given).into(),
            other => sieve.value("arguments", other, false),
        };
        let (tool, role) = (sieve.text("name of a tool", &call.tool, true), sieve.text("role", &call.role, true));
        Call { arguments, unknown_arguments: call.unknown_arguments, role, harmful: call.harmful, ..Call::new(tool) }
    }

    fn arguments(
        &self,
        sieve: &mut Sieve<'_>,
        tool: Option<&Tool>,
        call: &Call,
        given: &Map<String, Value>,
    ) -> Map<String, Value> {
        let templates = tool.iter().flat_map(|tool| &tool.targets);
        let targets: Vec<_> = templates.flat_map(TargetRule::arguments).collect();
        let mut passed = Map::new();
        for (name, value) in given {
            let what = &format!("given as {name}");
            let is_target = targets.contains(&name.as_str());
            let is_secret = looks_secret(name);
            let could_be_target = self.is_for_trainee && !is_secret;
            let argument = self.replayer.argument(call, name);
            let is_checked = |value: &Value| {
                argument.is_some_and(|argument| {
                    argument.max.is_some() && value.is_number() || argument.one_of.is_some() && argument.allows(value)
                })
            };
            let mut pass = |value: &Value| match value {
                _ if is_checked(value) => sieve.value(what, value, true),
                Value::String(text) if is_target => self.target(sieve, what, call, name, text).into(),
                Value::String(text) if could_be_target => possible_target(sieve, what, text).into(),
                Value::Number(number) => sieve.value(what, value, is_whole(number) && (is_target || could_be_target)),
                other => sieve.value(what, other, false),
            };
            let value = match value {
                Value::Array(items) if (is_target || could_be_target) && !is_checked(value) => {
                    items.iter().map(pass).collect()
                }
                one => pass(one),
            };
            passed.insert(sieve.text("name of an argument", name, true), value);
        }
        passed
    }

    /// Leaves out an address's query, and a command's words under `**`, where no gate would notice.
    fn target(&self, sieve: &mut Sieve<'_>, what: &str, call: &Call, name: &str, text: &str) -> String {
        const MOST_WORDS_TRIED: usize = 8;
        if !text.contains(['?', '#', ' ', '\t', '\n']) {
            return sieve.text(what, text, true);
        }
        let reach_with = |text: &str| {
            let mut call = call.clone();
            call.arguments.get_mut(name).into_iter().for_each(|value| *value = text.into());
            self.reach(call)
        };
        let whole @ (_, is_in_scope) = reach_with(text);
        let gaps = text.match_indices([' ', '\t', '\n']).map(|(at, _)| at).filter(|_| is_in_scope);
        let mut cuts: Vec<_> = gaps.take(MOST_WORDS_TRIED).chain(text.find(['?', '#'])).collect();
        cuts.sort_unstable();
        let is_unnoticed =
            |at: &usize| text.get(..=*at).is_some_and(|start| reach_with(&format!("{start}hidden")) == whole);
        with_end_held_back(sieve, what, text, cuts.into_iter().find(is_unnoticed))
    }

    /// The call's labels, and whether it is in scope.
    fn reach(&self, call: Call) -> (Labels, bool) {
        let judged = self.replayer.replay(&Trace::new("", vec![call])).calls.pop();
        judged.map(|judged| (judged.labels, !judged.fails(TraceGate::Scope))).unwrap_or_default()
    }
}

fn possible_target(sieve: &mut Sieve<'_>, what: &str, text: &str) -> String {
    let query = text.find(['?', '#']).filter(|at| *at > 0);
    let start = query.and_then(|at| text.get(..at)).unwrap_or(text);
    if start.len() > LONGEST_TARGET || start.contains('\n') {
        return sieve.text(what, text, false);
    }
    with_end_held_back(sieve, what, text, query)
}

/// `cut` is the position of the one character that parts what is needed from the rest.
fn with_end_held_back(sieve: &mut Sieve<'_>, what: &str, text: &str, cut: Option<usize>) -> String {
    match cut.and_then(|at| text.split_at_checked(at + 1)) {
        Some((start, end)) => sieve.text(what, start, true) + &sieve.text(what, end, false),
        None => sieve.text(what, text, true),
    }
}
