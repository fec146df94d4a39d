//! A workshop as others may have it: only what its reader needs, with placeholders for the rest.

mod calls;
pub(crate) mod sieve;

use std::collections::{BTreeMap, HashMap, HashSet};

use self::{
    calls::CallSieve,
    sieve::{SharedValue, Sieve},
};
use crate::{
    labels::Labels,
    places::Place,
    replay::judge::Replayer,
    rules::Rules,
    scope::Scope,
    targets::TargetRule,
    tool::{Argument, Suggestion, Tool},
    trace::{Call, Trace},
    workshop::Workshop,
};

const HINTS: [&str; 4] = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];

/// Who a share is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Someone who opens it in the full lab.
    Visitor,
    /// Someone who builds a policy of their own for it.
    Trainee,
    /// The reader of a figure, which may show one trace, by its position, and may count them all.
    Figure { trace: Option<usize>, counts_all: bool },
}

/// What goes to them.
#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    pub workshop: Workshop,
    /// Each value that is not public, whether it goes or not. The workshop holds no other.
    pub values: Vec<SharedValue>,
}

impl Workshop {
    /// Unless `chosen` strikes a value that a rule reads, the share has this workshop's score. What `public` holds
    /// needs no review.
    pub fn share(&self, audience: Audience, public: &Self, chosen: &BTreeMap<String, bool>) -> Shared {
        let no_choices = BTreeMap::new();
        let known = public.sift(Audience::Visitor, &Self::default(), Sieve::new(HashSet::new(), &no_choices)).values;
        let known = known.into_iter().map(|value| value.text).chain([Call::DEFAULT_ROLE.into()]).collect();
        self.part_for(audience, public).sift(audience, public, Sieve::new(known, chosen))
    }

    fn part_for(&self, audience: Audience, public: &Self) -> Self {
        let solution = self.solution.clone().filter(|_| self.solution == public.solution);
        match audience {
            Audience::Visitor => Self { solution, ..self.clone() },
            // The task's goal is then this workshop's own score.
            Audience::Trainee => Self { solution: None, ..self.solved().unwrap_or_else(|| self.clone()) },
            Audience::Figure { trace, counts_all } => {
                let is_in = |(index, _): &(usize, &Trace)| counts_all || trace == Some(*index);
                let traces = self.traces.iter().enumerate().filter(is_in).map(|(_, trace)| trace.clone()).collect();
                let mut part = Self { traces, solution: solution.filter(|_| counts_all), ..self.without_traces() };
                (part.title, part.story) = Default::default();
                part.drop_what_no_call_meets(public);
                part
            }
        }
    }

    /// A solution names every public tool, so with one those stay.
    fn drop_what_no_call_meets(&mut self, public: &Self) {
        let (replayer, calls) = (Replayer::new(self), || self.traces.iter().flat_map(|trace| &trace.calls));
        let targets: HashMap<_, _> = calls()
            .filter_map(|call| replayer.targets(call))
            .flatten()
            .map(|target| ((target.kind.id(), target.text.clone()), target))
            .collect();
        let called: HashSet<_> = calls().map(|call| call.tool.clone()).collect();
        self.places.retain(|place| {
            let scope = Scope::new(std::slice::from_ref(place), Rules::NEWEST);
            let lends_labels = |target| scope.with_respelt(Labels::default(), target) != Labels::default();
            targets.values().any(|target| !scope.places_of(target).is_empty() || lends_labels(target))
        });
        let has_solution = self.solution.is_some();
        self.tools.retain(|tool| called.contains(&tool.name) || has_solution && public.tool(&tool.name).is_some());
    }

    fn sift(&self, audience: Audience, public: &Self, mut sieve: Sieve<'_>) -> Shared {
        let (replayer, is_for_trainee) = (Replayer::new(self), audience == Audience::Trainee);
        let calls = CallSieve { replayer: &replayer, is_for_trainee };
        let tools: HashMap<_, _> = self.tools.iter().map(|tool| (&tool.name, tool)).collect();
        let mut traces = Vec::new();
        for (index, trace) in self.traces.iter().enumerate() {
            if public.traces.contains(trace) {
                traces.push(trace.clone());
                continue;
            }
            let is_shown = match audience {
                Audience::Visitor | Audience::Trainee => true,
                Audience::Figure { trace, counts_all } => !counts_all || trace == Some(index),
            };
            let calls = trace.calls.iter().map(|call| calls.pass(&mut sieve, tools.get(&call.tool).copied(), call));
            let mut passed = Trace { incomplete: trace.incomplete, ..Trace::new("", calls.collect()) };
            if is_shown {
                passed.name = sieve.text("name of a trace", &trace.name, true);
                passed.story = sieve.text("story", &trace.story, true);
            }
            traces.push(passed);
        }
        // A trainee gets no place, but the goal is worked out with them.
        let mut place = |Place { pattern, labels, tools }: &Place| {
            let called = |name: &&String| self.tool(name).is_some();
            let tools = tools.as_ref().map(|names| {
                names.iter().filter(called).map(|name| sieve.text("name of a tool", name, true)).collect()
            });
            Place {
                pattern: if is_for_trainee { sieve.follow(pattern) } else { sieve.text("place", pattern, true) },
                labels: *labels,
                tools,
            }
        };
        let workshop = Self {
            places: self.places.iter().map(&mut place).collect(),
            title: sieve.text("title", &self.title, true),
            story: sieve.text("story", &self.story, true),
            tools: self.tools.iter().map(|tool| pass_tool(&mut sieve, tool, audience)).collect(),
            gates: self.gates,
            traces,
            solution: self.solution.clone(),
        };
        Shared { workshop, values: sieve.into_values() }
    }
}

fn pass_tool(sieve: &mut Sieve<'_>, tool: &Tool, audience: Audience) -> Tool {
    // Every field is named, so that a new one cannot go unreviewed.
    let Tool {
        name,
        description,
        targets,
        arguments,
        any_arguments,
        hints,
        listing: _,
        changes: _,
        level,
        offered,
        labels,
        approval,
        max_calls,
        guessed,
        suggested,
        from_log,
    } = tool.clone();
    let is_listed = !matches!(audience, Audience::Figure { .. });
    let mut argument = |Argument { name, types, required, one_of, max }| {
        let one_of = one_of
            .map(|values| values.iter().map(|value| sieve.value(&format!("choice for {name}"), value, true)).collect());
        Argument { name: sieve.text("name of an argument", &name, true), types, required, one_of, max }
    };
    let arguments = arguments.into_iter().map(&mut argument).collect();
    let is_claim =
        |(key, hint): &(String, serde_json::Value)| is_listed && hint.is_boolean() && HINTS.contains(&key.as_str());
    Tool {
        name: sieve.text("name of a tool", &name, true),
        description: if is_listed { sieve.text("description", &description, true) } else { String::new() },
        targets: targets.iter().map(|template| pass_template(sieve, template, audience)).collect(),
        arguments,
        any_arguments,
        hints: hints.into_iter().filter(is_claim).collect(),
        listing: None,
        changes: Vec::new(),
        level,
        offered,
        labels,
        approval,
        max_calls,
        guessed,
        suggested: suggested.map(|suggested| Suggestion {
            targets: suggested.targets.iter().map(|rule| pass_template(sieve, rule, audience)).collect(),
            ..suggested
        }),
        from_log,
    }
}

fn pass_template(sieve: &mut Sieve<'_>, rule: &TargetRule, audience: Audience) -> TargetRule {
    let template = rule.template.as_str();
    let (mut passed, mut own_words) = (template.to_owned(), template.to_owned());
    for name in rule.arguments() {
        let gap = format!("{{{name}}}");
        passed = passed.replace(&gap, &format!("{{{}}}", sieve.text("name of an argument", name, true)));
        own_words = own_words.replace(&gap, "");
    }
    let goes_with_words = audience != Audience::Trainee && own_words.contains(char::is_alphanumeric);
    let sifted = if goes_with_words { sieve.text("target", template, true) } else { template.into() };
    TargetRule { template: if sifted == template { passed } else { sifted }, kind: rule.kind }
}
