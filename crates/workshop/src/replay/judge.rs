//! The gates' checks of one call, given the calls before it.

use std::collections::HashMap;

use broker_engine::{Gate, Level, Verdict};

use super::results::{Judged, Past, TraceReplay};
use crate::{
    gates::TraceGate,
    labels::{Label, Labels},
    limits::MAX_TARGETS,
    places::Scope,
    rules::Rules,
    targets::{Target, Template},
    tool::{Argument, JsonType, Tool},
    trace::{Call, Trace},
    workshop::Workshop,
};

/// A workshop's policy, made ready to judge any number of traces.
pub struct Replayer<'a> {
    pub(super) workshop: &'a Workshop,
    tools: HashMap<&'a str, usize>,
    /// For each tool, in order.
    templates: Vec<Vec<Template<'a>>>,
    scope: Scope,
    rules: Rules,
}

/// Why a call fails the catalog.
pub(super) enum Misfit<'a> {
    Unknown,
    NotOffered,
    Unclassified,
    NoObject,
    Unlisted(&'a str),
    OtherType(&'a Argument, JsonType),
    Absent(&'a str),
}

impl<'a> Replayer<'a> {
    /// Files the tools and places for quick look-up.
    pub fn new(workshop: &'a Workshop) -> Self {
        Self::under(Rules::NEWEST, workshop)
    }

    pub(crate) fn under(rules: Rules, workshop: &'a Workshop) -> Self {
        let templates = |tool: &'a Tool| tool.targets.iter().map(|text| Template::new(text)).collect();
        Self {
            workshop,
            tools: workshop.tools.iter().enumerate().map(|(index, tool)| (tool.name.as_str(), index)).collect(),
            templates: workshop.tools.iter().map(templates).collect(),
            scope: Scope::new(&workshop.places),
            rules,
        }
    }

    /// Judges each call as the trace has it: earlier calls leave their labels and counts, whatever their verdicts.
    pub fn replay(&self, trace: &Trace) -> TraceReplay {
        let (mut untrusted, mut private) = (None, None);
        let mut untrusted_by_role: HashMap<String, usize> = HashMap::new();
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let mut calls = Vec::with_capacity(trace.calls.len());
        for (index, call) in trace.calls.iter().enumerate() {
            let role = call.role.trim().to_ascii_lowercase();
            let count = counts.entry(&call.tool).or_default();
            let untrusted_in_role = untrusted_by_role.get(&role).copied();
            let judged = self.judge(call, Past { untrusted, untrusted_in_role, private, calls_to_tool: *count });
            *count += 1;
            if judged.labels.has(Label::Untrusted) {
                untrusted.get_or_insert(index);
                untrusted_by_role.entry(role).or_insert(index);
            }
            if judged.labels.has(Label::Private) {
                private.get_or_insert(index);
            }
            calls.push(judged);
        }
        TraceReplay::of(trace, calls)
    }

    fn judge(&self, call: &Call, past: Past) -> Judged {
        let tool = self.tool(call);
        let level = tool.map_or(Level::L3, Tool::counts_as);
        let (place_labels, is_in_scope) = self.reach(call);
        let labels = tool.map(|tool| tool.labels).unwrap_or_default() | place_labels.at(level);

        let fails = |gate| match gate {
            TraceGate::Catalog => misfit(tool, call).is_some(),
            TraceGate::HighImpact => level == Level::L3,
            TraceGate::Scope => !is_in_scope,
            TraceGate::Quarantine => Gate::Quarantine.levels().contains(&level) && past.untrusted_in_role.is_some(),
            TraceGate::Leak => labels.has(Label::Outward) && past.private.is_some() && past.untrusted.is_some(),
            TraceGate::Volume => {
                tool.and_then(|tool| tool.max_calls).is_some_and(|most| past.calls_to_tool >= most as usize)
            }
            TraceGate::Approval => tool.is_none_or(Tool::needs_approval),
        };
        let mut judged = Judged { verdict: Verdict::Allow, level, labels, failed: Default::default(), past };
        for (gate, failed) in TraceGate::ALL.iter().zip(&mut judged.failed).filter(|(gate, _)| fails(**gate)) {
            *failed = true;
            judged.verdict = judged.verdict.max(self.workshop.gates.get(*gate).verdict());
        }
        judged
    }

    /// The labels of everywhere that the call acts, and whether places cover it all.
    fn reach(&self, call: &Call) -> (Labels, bool) {
        let Some(targets) = self.targets(call) else { return (Labels::OPEN_WORLD.with(Label::Private, true), false) };
        targets.fold((Labels::default(), true), |(labels, is_in_scope), target| {
            let matched = self.labels_of(&target);
            let mut labels = labels | matched.unwrap_or(Labels::OPEN_WORLD);
            if self.rules >= Rules::V2 && target.is_complete {
                labels = self.scope.with_respelt(labels, &target.text);
            }
            (labels, is_in_scope && matched.is_some())
        })
    }

    pub(super) fn tool(&self, call: &Call) -> Option<&'a Tool> {
        self.workshop.tools.get(*self.tools.get(call.tool.as_str())?)
    }

    /// None if there are more than the limit. The call is then assumed to reach anywhere.
    pub(crate) fn targets(&self, call: &Call) -> Option<impl Iterator<Item = Target>> {
        let templates = self.tools.get(call.tool.as_str()).and_then(|index| self.templates.get(*index));
        let templates = templates.map_or(&[][..], Vec::as_slice);
        let count = templates.iter().map(|template| template.count(call, self.rules)).fold(0, usize::saturating_add);
        (count <= MAX_TARGETS).then(|| templates.iter().flat_map(|template| template.targets(call, self.rules)))
    }

    /// None if the target matches no place.
    pub(super) fn labels_of(&self, target: &Target) -> Option<Labels> {
        if target.is_complete { self.scope.labels_of(&target.text) } else { None }
    }
}

pub(super) fn misfit<'a>(tool: Option<&'a Tool>, call: &'a Call) -> Option<Misfit<'a>> {
    let tool = match tool {
        None => return Some(Misfit::Unknown),
        Some(tool) if !tool.offered => return Some(Misfit::NotOffered),
        Some(tool) if tool.level.is_none() => return Some(Misfit::Unclassified),
        Some(_) if !call.arguments.is_object() => return Some(Misfit::NoObject),
        Some(tool) => tool,
    };
    let wrong = call.given().find_map(|(name, value)| match (tool.argument(name), JsonType::of(value)) {
        (None, _) => Some(Misfit::Unlisted(name)),
        (Some(argument), found) => (!argument.accepts(found)).then_some(Misfit::OtherType(argument, found)),
    });
    wrong.or_else(|| {
        let mut required = tool.arguments.iter().filter(|argument| argument.required);
        required.find(|argument| call.argument(&argument.name).is_none()).map(|argument| Misfit::Absent(&argument.name))
    })
}
