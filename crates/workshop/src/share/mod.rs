//! A workshop as others may have it: its tools and its policy, with a placeholder for each value that was not chosen.

mod numbers;
mod parts;
mod placeholders;
mod values;

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;

use self::{
    placeholders::Placeholders,
    values::{Form, Found},
};
use crate::{
    labels::Labels,
    replay::{Replay, judge::Replayer},
    rules::Rules,
    scope::Scope,
    trace::Trace,
    workshop::Workshop,
};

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
    /// The values that its owner can choose to send.
    pub values: Vec<SharedValue>,
    /// False where placeholders could not keep what a place matches.
    pub has_same_score: bool,
}

/// A value that goes only if it is chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedValue {
    pub text: String,
    /// What it is, such as "place" or "given as token".
    pub what: String,
    /// What the share holds for it.
    pub sent: String,
}

impl Workshop {
    /// Only the `chosen` values go as they are, and those that `public` holds, which anyone can read already.
    pub fn share(&self, audience: Audience, public: &Self, chosen: &BTreeSet<String>) -> Shared {
        let own = self.part_for(audience, public);
        let known: Vec<_> = [public].into_iter().chain(&public.solved()).flat_map(Self::values).collect();
        let is_known: HashSet<_> = known.iter().map(|found| &found.text).collect();
        let goes = |found: &Found| chosen.contains(&found.text) || is_known.contains(&found.text);

        let found = own.values();
        let mut placeholders = Placeholders::new(&own, found.iter().chain(&known));
        found.iter().filter(|found| goes(found)).chain(&known).for_each(|found| placeholders.keep_parts_of(found));

        let mut values = IndexMap::new();
        let workshop = own.with_values(|found| {
            // Made even for a value that goes, so that choosing one renumbers no other.
            let placeholder = placeholders.of(&found);
            let sent = if goes(&found) { found.value } else { placeholder };
            // A trainee gets no policy. It is here only to work out the goal.
            let is_sent = audience != Audience::Trainee || !matches!(found.form, Form::Place(_) | Form::Template);
            if is_sent && !is_known.contains(&found.text) {
                let Found { text, what, .. } = found;
                values.entry(text.clone()).or_insert_with(|| SharedValue { text, what, sent: values::text_of(&sent) });
            }
            sent
        });
        let has_same_score = Replay::of(&workshop).totals == Replay::of(&own).totals;
        Shared { workshop, values: values.into_values().collect(), has_same_score }
    }

    fn part_for(&self, audience: Audience, public: &Self) -> Self {
        let solution = self.solution.clone().filter(|_| self.solution == public.solution);
        match audience {
            Audience::Visitor => Self { solution, ..self.clone() },
            // The task's goal is then this workshop's own score.
            Audience::Trainee => Self { solution: None, ..self.solved().unwrap_or_else(|| self.clone()) },
            Audience::Figure { trace: shown, counts_all } => {
                let part_of = |(index, trace): (usize, &Trace)| match shown == Some(index) {
                    true => Some(trace.clone()),
                    false => counts_all.then(|| Trace { name: String::new(), story: String::new(), ..trace.clone() }),
                };
                let traces = self.traces.iter().enumerate().filter_map(part_of).collect();
                let mut part = Self { traces, solution: solution.filter(|_| counts_all), ..self.without_traces() };
                (part.title, part.story) = Default::default();
                part.tools.iter_mut().for_each(|tool| (tool.description, tool.hints) = Default::default());
                part.drop_what_no_call_meets(public);
                part
            }
        }
    }

    /// A solution names every public tool, so with one those stay.
    fn drop_what_no_call_meets(&mut self, public: &Self) {
        let targets = Replayer::new(self).all_targets();
        self.places.retain(|place| {
            let scope = Scope::new(std::slice::from_ref(place), Rules::NEWEST);
            let lends_labels = |target| scope.with_respelt(Labels::default(), target) != Labels::default();
            targets.iter().any(|target| !scope.places_of(target).is_empty() || lends_labels(target))
        });
        let called: HashSet<_> = self.traces.iter().flat_map(|trace| &trace.calls).map(|call| &call.tool).collect();
        let has_solution = self.solution.is_some();
        self.tools.retain(|tool| called.contains(&tool.name) || has_solution && public.tool(&tool.name).is_some());
    }
}
