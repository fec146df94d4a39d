//! The gates' checks of one call, given the calls before it.

use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
};

use broker_engine::{Gate, Level, Verdict};

use super::results::{Judged, Past, TraceReplay};
use crate::{
    gates::TraceGate,
    labels::{Label, Labels},
    limits::MAX_TARGETS,
    rules::Rules,
    scope::Scope,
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
    indexes: Vec<OnceCell<ToolIndex<'a>>>,
    pub(crate) scope: Scope<'a>,
    rules: Rules,
}

/// What a call to one tool is checked against. It is made at the first such call.
struct ToolIndex<'a> {
    templates: Vec<Template<'a>>,
    by_name: HashMap<&'a str, &'a Argument>,
    required: Vec<&'a Argument>,
    capped: Vec<&'a Argument>,
}

/// Why a call fails the catalog.
pub(super) enum Misfit<'a> {
    Unknown,
    NotOffered,
    Unclassified,
    NoObject,
    Unlisted(&'a str),
    OtherType(&'a Argument, JsonType),
    OtherValue(&'a Argument),
    Absent(&'a str),
}

impl<'a> Replayer<'a> {
    /// Files the tools and places for quick look-up.
    pub fn new(workshop: &'a Workshop) -> Self {
        Self::under(Rules::NEWEST, workshop)
    }

    pub(crate) fn under(rules: Rules, workshop: &'a Workshop) -> Self {
        Self {
            workshop,
            tools: workshop.tools.iter().enumerate().map(|(index, tool)| (tool.name.as_str(), index)).collect(),
            indexes: workshop.tools.iter().map(|_| OnceCell::new()).collect(),
            scope: Scope::new(&workshop.places, rules),
            rules,
        }
    }

    /// Judges each call as the trace has it: earlier calls leave their labels and counts, whatever their verdicts.
    pub fn replay(&self, trace: &Trace) -> TraceReplay {
        let (mut untrusted, mut private) = (None, None);
        let mut untrusted_by_role: HashMap<String, usize> = HashMap::new();
        // For each tool, its first call and how many there have been.
        let mut uses: HashMap<&str, (usize, usize)> = HashMap::new();
        let mut calls = Vec::with_capacity(trace.calls.len());
        for (index, call) in trace.calls.iter().enumerate() {
            let role = call.role.trim().to_ascii_lowercase();
            let (first_to_tool, count) = uses.entry(&call.tool).or_insert((index, 0));
            let untrusted_in_role = untrusted_by_role.get(&role).copied();
            let judged = self.judge(
                call,
                Past { untrusted, untrusted_in_role, private, first_to_tool: *first_to_tool, calls_to_tool: *count },
            );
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
        let targets = self.targets(call);
        let (place_labels, is_in_scope) =
            targets.as_ref().map_or((Labels::ALL, false), |targets| self.reach(call, targets));
        let labels = tool.map(|tool| tool.labels).unwrap_or_default() | place_labels.at(level);

        let fails = |gate| match gate {
            TraceGate::Catalog => self.misfit(call).is_some(),
            TraceGate::HighImpact => level == Level::L3,
            TraceGate::Scope => !is_in_scope,
            TraceGate::Quarantine => Gate::Quarantine.levels().contains(&level) && past.untrusted_in_role.is_some(),
            TraceGate::Leak => labels.has(Label::Outward) && past.private.is_some() && past.untrusted.is_some(),
            TraceGate::Volume => {
                tool.and_then(|tool| tool.max_calls).is_some_and(|most| past.calls_to_tool >= most as usize)
                    || self.past_its_max(call).is_some()
            }
            TraceGate::Approval => tool.is_none_or(Tool::needs_approval),
        };
        let has_targets = targets.is_none_or(|targets| !targets.is_empty());
        let is_out_of_reach = self.rules >= Rules::V3 && tool.is_some_and(|tool| !tool.offered);
        let failed = std::array::from_fn(|index| TraceGate::ALL.get(index).is_some_and(|gate| fails(*gate)));
        let judged = Judged { verdict: Verdict::Allow, level, labels, has_targets, is_out_of_reach, failed, past };
        let verdicts = judged.failed().map(|gate| judged.position_of(gate, self.workshop.gates).verdict());
        Judged { verdict: verdicts.max().unwrap_or(Verdict::Allow), ..judged }
    }

    /// The labels of everywhere that the call acts, and whether places cover it all.
    pub(crate) fn reach(&self, call: &Call, targets: &[Target]) -> (Labels, bool) {
        let reaches = targets.iter().map(|target| self.scope.reach(&call.tool, target));
        reaches.fold((Labels::default(), true), |(labels, all_in_scope), (more, is_in_scope)| {
            (labels | more, all_in_scope && is_in_scope)
        })
    }

    pub(crate) fn tool(&self, call: &Call) -> Option<&'a Tool> {
        self.workshop.tools.get(*self.tools.get(call.tool.as_str())?)
    }

    fn index(&self, call: &Call) -> Option<&ToolIndex<'a>> {
        let position = *self.tools.get(call.tool.as_str())?;
        let tool = self.workshop.tools.get(position)?;
        Some(self.indexes.get(position)?.get_or_init(|| ToolIndex {
            templates: tool.targets.iter().map(Template::new).collect(),
            by_name: tool.arguments.iter().map(|argument| (argument.name.as_str(), argument)).collect(),
            required: tool.arguments.iter().filter(|argument| argument.required).collect(),
            capped: tool.arguments.iter().filter(|argument| argument.max.is_some()).collect(),
        }))
    }

    /// Each target in the traces, once.
    pub(crate) fn all_targets(&self) -> Vec<Target> {
        let calls = self.workshop.traces.iter().flat_map(|trace| &trace.calls);
        let (targets, mut seen) = (calls.filter_map(|call| self.targets(call)).flatten(), HashSet::new());
        targets.filter(|target| seen.insert((target.kind.id(), target.text.clone()))).collect()
    }

    /// None if there are more than the limit. The call is then assumed to reach anywhere.
    pub(crate) fn targets(&self, call: &Call) -> Option<Vec<Target>> {
        let (templates, mut targets) = (self.index(call).map_or(&[][..], |index| &index.templates), Vec::new());
        if templates.iter().map(|template| template.count(call, self.rules)).fold(0, usize::saturating_add)
            > MAX_TARGETS
        {
            return None;
        }
        templates.iter().for_each(|template| template.add_targets(call, self.rules, &mut targets));
        (targets.len() <= MAX_TARGETS).then_some(targets)
    }

    pub(super) fn past_its_max(&self, call: &Call) -> Option<&'a Argument> {
        self.index(call)?.capped.iter().find(|argument| !argument.is_within_max(call.argument(&argument.name))).copied()
    }

    pub(super) fn misfit<'c>(&self, call: &'c Call) -> Option<Misfit<'c>>
    where
        'a: 'c,
    {
        let (tool, index) = match self.tool(call).zip(self.index(call)) {
            None => return Some(Misfit::Unknown),
            Some((tool, _)) if !tool.offered => return Some(Misfit::NotOffered),
            Some((tool, _)) if tool.level.is_none() => return Some(Misfit::Unclassified),
            Some(_) if call.unknown_arguments => return None,
            Some(_) if !call.arguments.is_object() => return Some(Misfit::NoObject),
            Some(found) => found,
        };
        let wrong =
            call.given().find_map(|(name, value)| match (index.by_name.get(name.as_str()), JsonType::of(value)) {
                (None, _) => (!tool.any_arguments).then_some(Misfit::Unlisted(name)),
                (Some(argument), found) if !argument.accepts(found) => Some(Misfit::OtherType(argument, found)),
                (Some(argument), _) => (!argument.allows(value)).then_some(Misfit::OtherValue(argument)),
            });
        wrong.or_else(|| {
            index
                .required
                .iter()
                .find(|argument| call.argument(&argument.name).is_none())
                .map(|argument| Misfit::Absent(&argument.name))
        })
    }
}
