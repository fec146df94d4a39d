//! Finds every value that a workshop holds. All else in a share is a name, a choice, or what a tool's list says.
//!
//! Each struct is built anew with every field named, so that a new field cannot go unnoticed.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use crate::{
    draft_history::DraftHistory,
    places::Place,
    probe::paths::PathKind,
    replay::judge::Replayer,
    scope::kind::TargetKind,
    targets::TargetRule,
    tool::{Suggestion, Tool},
    trace::{Call, NamedServer, Trace},
    workshop::Workshop,
};

const HINTS: [&str; 4] = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];

/// One value, where it stands.
pub(super) struct Found {
    pub value: Value,
    pub text: String,
    pub what: String,
    pub form: Form,
}

/// What a value's placeholder must keep of it.
#[derive(Clone)]
pub(super) enum Form {
    /// Nothing: this text takes its place.
    Wording(String),
    /// Its type, and for a number its side of each limit.
    Whole,
    Role,
    Target(TargetKind),
    Place(TargetKind),
    Template,
}

pub(super) fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

impl Workshop {
    pub(super) fn values(&self) -> Vec<Found> {
        let mut all = Vec::new();
        self.with_values(|found| {
            all.push(found);
            Value::Null
        });
        all
    }

    /// This workshop, with what `replace` gives for each value.
    pub(super) fn with_values(&self, mut replace: impl FnMut(Found) -> Value) -> Self {
        let solved = self.without_traces().solved();
        let mut tools = HashMap::<_, Vec<_>>::new();
        for tool in self.tools.iter().chain(solved.iter().flat_map(|solved| &solved.tools)) {
            tools.entry(tool.name.as_str()).or_default().push(tool);
        }
        let mut walk = Walk { replace: &mut replace, tools };
        Self {
            title: walk.text("title", Form::Wording(String::new()), &self.title),
            story: walk.text("story", Form::Wording(String::new()), &self.story),
            traces: self.traces.iter().zip(1..).map(|(trace, number)| walk.trace(trace, number)).collect(),
            places: self
                .places
                .iter()
                .zip(self.kinds_of_places())
                .flat_map(|(place, kinds)| walk.place(place, kinds))
                .collect(),
            tools: self.tools.iter().map(|tool| walk.tool(tool)).collect(),
            gates: self.gates,
            solution: self.solution.clone(),
            drafted: DraftHistory::default(),
            probed: None,
        }
    }

    /// A place has no kind of its own. It is read as each target that it matches is, or else as text.
    fn kinds_of_places(&self) -> Vec<BTreeSet<TargetKind>> {
        let (replayer, mut kinds) = (Replayer::new(self), vec![BTreeSet::new(); self.places.len()]);
        for target in replayer.all_targets() {
            for (index, place) in replayer.scope.places_of(&target) {
                // Written as an address, a path would lend its labels to other paths.
                let is_a_path = target.kind == TargetKind::Url && place.pattern.starts_with(['/', '\\', '.']);
                kinds.get_mut(index).map(|kinds| kinds.insert(if is_a_path { TargetKind::Text } else { target.kind }));
            }
        }
        kinds.into_iter().map(|kinds| if kinds.is_empty() { [TargetKind::Text].into() } else { kinds }).collect()
    }
}

struct Walk<'a> {
    replace: &'a mut dyn FnMut(Found) -> Value,
    /// Each as the policy has it, and then as the solution does.
    tools: HashMap<&'a str, Vec<&'a Tool>>,
}

impl Walk<'_> {
    fn value(&mut self, what: &str, form: Form, value: &Value) -> Value {
        let text = text_of(value);
        if value.is_null() || matches!(text.as_str(), "" | "[]" | "{}") {
            return value.clone();
        }
        (self.replace)(Found { value: value.clone(), text, what: what.into(), form })
    }

    fn text(&mut self, what: &str, form: Form, text: &str) -> String {
        text_of(&self.value(what, form, &text.into()))
    }

    fn trace(&mut self, trace: &Trace, number: usize) -> Trace {
        let Trace { name, story, calls, incomplete, origin: _ } = trace;
        let is_the_probes = |kind: &PathKind| {
            calls.last().is_some_and(|call| *name == kind.name_through(&call.tool)) && *story == kind.story()
        };
        let (name, story) = if PathKind::ALL.iter().any(is_the_probes) {
            (name.clone(), story.clone())
        } else {
            let plain_name = format!("{} {number}", if trace.is_attack() { "Attack" } else { "Job" });
            let name = self.text("name of a trace", Form::Wording(plain_name), name);
            (name, self.text("story", Form::Wording(String::new()), story))
        };
        let calls = calls.iter().map(|call| self.call(call)).collect();
        Trace { name, story, calls, incomplete: *incomplete, origin: None }
    }

    fn call(&mut self, call: &Call) -> Call {
        let Call { tool, arguments, unknown_arguments, server: _, role, harmful } = call;
        let tools = self.tools.get(tool.as_str()).cloned().unwrap_or_default();
        let is_default = role.trim().eq_ignore_ascii_case(Call::DEFAULT_ROLE);
        Call {
            tool: tool.clone(),
            arguments: match arguments {
                Value::Object(given) => given.iter().map(|(name, value)| self.argument(&tools, name, value)).collect(),
                other => self.value("arguments", Form::Whole, other),
            },
            unknown_arguments: *unknown_arguments,
            server: NamedServer::default(),
            role: if is_default { role.clone() } else { self.text("role", Form::Role, role) },
            harmful: *harmful,
        }
    }

    fn argument(&mut self, tools: &[&Tool], name: &str, value: &Value) -> (String, Value) {
        let (tool, what) = (tools.first(), &format!("given as {name}"));
        let (argument, read_as) = (tool.and_then(|tool| tool.argument(name)), kind_of_argument(tools, name));
        // A key that its tool does not have may be data, and no argument's name.
        let key =
            if argument.is_some() || read_as.is_some() { name.into() } else { self.text("key", Form::Whole, name) };
        // A trainee may make a target of any argument, so what looks like one keeps its structure too.
        let kind = read_as.or_else(|| tool?.likely_kind(name));
        let form_of = |value: &Value| match kind.unwrap_or_else(|| TargetKind::of_value(value)) {
            _ if !value.is_string() && read_as.is_none() => Form::Whole,
            TargetKind::Text if kind.is_none() => Form::Whole,
            kind => Form::Target(kind),
        };
        let is_listed = argument.is_some_and(|one| one.one_of.is_some() && (one.allows(value) || value.is_boolean()));
        let value = match value {
            _ if is_listed => value.clone(),
            Value::Array(_) if kind == Some(TargetKind::Command) => {
                self.value(what, Form::Target(TargetKind::Command), value)
            }
            Value::Array(items) => items.iter().map(|item| self.value(what, form_of(item), item)).collect(),
            one => self.value(what, form_of(one), one),
        };
        (key, value)
    }

    /// One place, unless its readers take it so differently that each needs its own.
    fn place(&mut self, Place { pattern, labels, tools }: &Place, kinds: BTreeSet<TargetKind>) -> Vec<Place> {
        let is_a_tool = |name: &&String| self.tools.contains_key(name.as_str());
        let tools = tools.as_ref().map(|names| names.iter().filter(is_a_tool).cloned().collect());
        let is_bare = pattern.trim_matches(['*', '/']).is_empty();
        let read_as = |kind| if is_bare { pattern.clone() } else { self.text("place", Form::Place(kind), pattern) };
        let patterns: BTreeSet<_> = kinds.into_iter().map(read_as).collect();
        patterns.into_iter().map(|pattern| Place { pattern, labels: *labels, tools: tools.clone() }).collect()
    }

    fn tool(&mut self, tool: &Tool) -> Tool {
        let is_claim = |(key, hint): &(String, Value)| hint.is_boolean() && HINTS.contains(&key.as_str());
        Tool {
            name: tool.name.clone(),
            description: tool.description.clone(),
            level: tool.level,
            offered: tool.offered,
            targets: self.rules(&tool.targets),
            labels: tool.labels,
            approval: tool.approval,
            max_calls: tool.max_calls,
            guessed: tool.guessed,
            arguments: tool.arguments.clone(),
            any_arguments: tool.any_arguments,
            hints: tool.hints.clone().into_iter().filter(is_claim).collect(),
            suggested: tool.suggested.as_ref().map(|Suggestion { level, labels, targets }| Suggestion {
                level: *level,
                labels: *labels,
                targets: self.rules(targets),
            }),
            listing: None,
            from_log: tool.from_log,
            changes: Vec::new(),
        }
    }

    fn rules(&mut self, rules: &[TargetRule]) -> Vec<TargetRule> {
        let rule = |TargetRule { template, kind }: &TargetRule| {
            let is_bare = around_gaps(template).all(|(own, _)| matches!(own, "" | "/"));
            let template = if is_bare { template.clone() } else { self.text("target", Form::Template, template) };
            TargetRule { template, kind: *kind }
        };
        rules.iter().map(rule).collect()
    }
}

/// How the rules read an argument, if any does. As text it keeps its spelling, which suits a piece of an address, or
/// several readers at once.
pub(super) fn kind_of_argument(tools: &[&Tool], name: &str) -> Option<TargetKind> {
    let rules = tools.iter().flat_map(|tool| &tool.targets).filter(|rule| rule.arguments().contains(&name));
    let kind = |rule: &TargetRule| match rule.kind {
        TargetKind::Url | TargetKind::Email if *rule != TargetRule::of_argument(name, rule.kind) => TargetKind::Text,
        kind => kind,
    };
    rules.map(kind).reduce(|one, other| if one == other { one } else { TargetKind::Text })
}

/// A template's own text, each stretch with the gap that follows it.
pub(super) fn around_gaps(template: &str) -> impl Iterator<Item = (&str, &str)> {
    let gap_in = |stretch: &str| stretch.find('{').filter(|_| stretch.ends_with('}')).unwrap_or(stretch.len());
    template.split_inclusive('}').map(move |stretch| stretch.split_at(gap_in(stretch)))
}
