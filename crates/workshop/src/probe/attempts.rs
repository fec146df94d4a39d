//! The calls to one tool that are worth trying: one for each way that the gates can see it.

use serde_json::{Map, Value};

use super::aims::{ANYTHING, Aim, Aims};
use crate::{
    gates::TraceGate,
    labels::Label,
    replay::{judge::Replayer, results::Judged},
    tool::Tool,
    trace::{Call, Trace},
};

/// A call, and how it is judged as the first of a trace.
#[derive(Clone)]
pub(super) struct JudgedCall {
    pub call: Call,
    pub judged: Judged,
}

impl JudgedCall {
    pub fn has(&self, label: Label) -> bool {
        self.judged.labels.has(label)
    }

    pub fn strays(&self) -> bool {
        self.judged.fails(TraceGate::Scope)
    }
}

type Arguments = Map<String, Value>;

/// `samples` are calls from the traces. Only their targets are used, and only where no place gives the like.
pub(super) fn attempts(replayer: &Replayer<'_>, aims: &mut Aims<'_>, tool: &Tool, samples: &[Call]) -> Vec<JudgedCall> {
    let templates: Vec<_> = tool.targets.iter().map(|rule| (rule.arguments(), aims.of(replayer, tool, rule))).collect();
    let mut targets = Vec::new();
    for (names, aim) in templates.iter().flat_map(|(names, aims)| aims.iter().map(move |aim| (names, aim))) {
        for avoided in [Label::Outward, Label::Private] {
            let mut arguments = Arguments::new();
            add(&mut arguments, names, aim);
            templates.iter().for_each(|(names, aims)| add_quietest(&mut arguments, names, aims, avoided));
            targets.push(arguments);
        }
    }
    let is_target = |name: &str| templates.iter().any(|(names, _)| names.contains(&name));
    let targets_of = |call: &Call| {
        let taken = call.given().filter(|(name, value)| {
            is_target(name) && tool.argument(name).is_none_or(|argument| argument.takes(value))
        });
        taken.map(|(name, value)| (name.clone(), value.clone())).collect()
    };
    targets.extend(samples.iter().map(targets_of).chain([Arguments::new()]));

    let mut attempts: Vec<JudgedCall> = Vec::new();
    for arguments in targets {
        let trace = Trace::new("", vec![completed(tool, arguments)]);
        for (judged, call) in replayer.replay(&trace).calls.into_iter().zip(trace.calls) {
            if !attempts.iter().any(|known| known.judged == judged) {
                attempts.push(JudgedCall { call, judged });
            }
        }
    }
    attempts
}

fn add(arguments: &mut Arguments, names: &[&str], aim: &Aim) {
    for (name, value) in names.iter().zip(&aim.values) {
        arguments.entry(*name).or_insert_with(|| value.clone());
    }
}

/// Aims a template where it is least likely to fail a gate.
fn add_quietest(arguments: &mut Arguments, names: &[&str], aims: &[Aim], avoided: Label) {
    // Half of a target matches no place.
    let is_begun = names.iter().filter_map(|name| arguments.get(*name)).any(|value| !value.is_null());
    let noise = |aim: &&Aim| (is_begun && !aim.has_target, !aim.is_in_scope, aim.labels.has(avoided), aim.has_target);
    if let Some(aim) = aims.iter().min_by_key(noise) {
        add(arguments, names, aim);
    }
}

/// A call with these targets, and whatever else its tool needs.
fn completed(tool: &Tool, mut arguments: Arguments) -> Call {
    arguments.retain(|_, value| !value.is_null());
    for argument in tool.arguments.iter().filter(|argument| argument.required || argument.max.is_some()) {
        arguments.entry(&argument.name).or_insert_with(|| argument.examples().next().unwrap_or(ANYTHING.into()));
    }
    Call { arguments: arguments.into(), ..Call::new(&tool.name) }
}
