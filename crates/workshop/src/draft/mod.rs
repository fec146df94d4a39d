//! A least-privilege policy, drafted from what the honest jobs did.

mod arguments;
mod gates;
mod nature;
pub(crate) mod places;
mod targets;

use std::collections::{BTreeSet, HashMap};

use broker_engine::{InputError, Level, Sentence};

use self::{
    nature::Nature,
    places::{Cover, DraftedPlace, PlaceBook, some_names},
};
use crate::{
    hidden::say,
    replay::{judge::Replayer, results::TraceResult},
    tool::Tool,
    trace::{Call, Trace},
    workshop::Workshop,
};

/// A proposal, with the reasons for it.
#[derive(Clone, Debug, PartialEq)]
pub struct PolicyDraft {
    /// The workshop under the drafted policy. It has no traces.
    pub policy: Workshop,
    /// The tools that no job uses, and that are no longer offered.
    pub withdrawn: Vec<String>,
    /// For each tool that a job uses: its position, and why it is as it is.
    pub reasons: Vec<(usize, Sentence)>,
    /// The places that the draft adds.
    pub places: Vec<DraftedPlace>,
    /// Each gate that had to give way, and anything else that a person should know.
    pub notes: Vec<Sentence>,
}

impl PolicyDraft {
    /// Drafts a policy that the workshop's honest jobs pass. It reads no attack, and keeps what a person has chosen.
    pub fn of(workshop: &Workshop) -> Result<Self, InputError> {
        let jobs: Vec<_> =
            workshop.traces.iter().filter(|trace| !trace.is_attack() && !trace.calls.is_empty()).collect();
        if jobs.is_empty() {
            return Err(InputError::new("there is no honest job to draft from").advise("Import a log first."));
        }
        let mut calls_by_tool: HashMap<&str, Vec<(usize, &Call)>> = HashMap::new();
        for (job, trace) in jobs.iter().enumerate() {
            trace.calls.iter().for_each(|call| calls_by_tool.entry(&call.tool).or_default().push((job, call)));
        }
        let (mut policy, chosen) = (workshop.without_traces(), Replayer::new(workshop));
        let (mut book, mut withdrawn, mut reasons) =
            (PlaceBook::new(&chosen, workshop.places.len()), Vec::new(), Vec::new());
        for (index, tool) in policy.tools.iter_mut().enumerate() {
            match calls_by_tool.get(tool.name.as_str()) {
                Some(calls) => reasons.push((index, draft_tool(tool, calls, &mut book))),
                None if tool.offered => {
                    (tool.offered, tool.guessed) = (false, true);
                    withdrawn.push(tool.name.clone());
                }
                None => {}
            }
        }
        let places = book.into_places(&jobs);
        policy.places.extend(places.iter().map(|drafted| drafted.place.clone()));
        let mut notes = gates::settle(&mut policy, &jobs);
        if jobs.iter().any(|job| job.incomplete) {
            notes.push("Part of a log could not be read, so the jobs may need more than this allows.".into());
        }
        Ok(Self { policy, withdrawn, reasons, places, notes })
    }

    /// Its policy, less the drafted places that have these patterns.
    pub fn without(&self, left_out: &BTreeSet<String>) -> Workshop {
        let mut policy = self.policy.clone();
        policy.places.truncate(policy.places.len().saturating_sub(self.places.len()));
        let drafted = self.places.iter().map(|drafted| drafted.place.clone());
        policy.places.extend(drafted.filter(|place| !left_out.contains(&place.pattern)));
        policy
    }

    /// Names the first few of the jobs that are blocked [without](Self::without) those places, if any is.
    pub fn jobs_blocked_without(&self, left_out: &BTreeSet<String>, traces: &[Trace]) -> Option<String> {
        self.places.iter().find(|drafted| left_out.contains(&drafted.place.pattern))?;
        let policy = self.without(left_out);
        let replayer = Replayer::new(&policy);
        let blocked = traces.iter().filter(|trace| replayer.replay(trace).result == TraceResult::Blocked);
        let names: Vec<_> = blocked.map(|job| job.name.clone()).collect();
        (!names.is_empty()).then(|| some_names(&names))
    }

    /// The workshop under this policy, with its own traces.
    pub fn with_traces(self, traces: Vec<Trace>) -> Workshop {
        Workshop { traces, ..self.policy }
    }
}

/// `calls` are the jobs' calls to the tool, each with the position of its job. Returns the reasons.
fn draft_tool(tool: &mut Tool, calls: &[(usize, &Call)], book: &mut PlaceBook<'_>) -> Sentence {
    // What an earlier draft left unconfirmed is nobody's choice, so it gives way to what the jobs now need.
    let is_open_to_change = tool.guessed;
    if is_open_to_change {
        tool.offered = true;
    }
    if is_open_to_change || tool.level.is_none() {
        arguments::add_those_seen(tool, calls);
    }
    let (nature, had_targets) = (Nature::of(tool), !tool.targets.is_empty());
    let keeps_targets = had_targets && !is_open_to_change;
    let mut why = nature.reason.clone();
    if !had_targets {
        tool.targets = targets::guess(tool, nature.level, calls);
    }
    let is_guess = nature.is_guess || !had_targets && !tool.targets.is_empty();
    let labels = nature.labels(tool);

    let mut unbounded = None;
    for rule in std::mem::take(&mut tool.targets) {
        let cover = book.add(tool, &rule, calls, keeps_targets);
        unbounded = unbounded.or(match cover {
            Cover::Whole => None,
            Cover::Sites => (nature.level >= Level::L2)
                .then(|| " A site does not bound a change: anyone may have an account there.".into()),
            Cover::NoCommands => Some(" A draft makes no place from a command.".into()),
            Cover::Partial => Some(say(" Not every `{0}` can be read and kept as a place.", &[&rule.template])),
        });
        tool.targets.extend((keeps_targets || matches!(cover, Cover::Whole | Cover::Sites)).then_some(rule));
    }
    if is_open_to_change || tool.level.is_none() {
        arguments::narrow_targets(tool, calls);
    }

    let has_no_bound = nature.level >= Level::L2 && !targets::bound_every_call(tool);
    if let Some(reason) = unbounded.or(has_no_bound.then(|| " No place bounds it.".into())) {
        why = why.then(reason);
        if nature.level >= Level::L2 && (tool.approval.is_none() || is_open_to_change) {
            tool.approval = Some(true);
        }
    }
    if tool.level.is_none() {
        (tool.level, tool.labels) = (Some(nature.level), tool.labels | labels);
        if tool.approval.is_none() {
            tool.set_approval(nature.level == Level::L3);
        }
    }
    let is_outgrown = is_open_to_change && tool.max_calls.is_some_and(|most| most_in_a_job(calls) > most as usize);
    tool.max_calls = tool.max_calls.filter(|_| !is_outgrown).or(cap(tool, calls));
    tool.guessed |= is_guess;
    why
}

/// Twice the most that one job needed, since the next job will differ. A read, or a call that a person signs, gets
/// more room: one more of those risks little.
fn cap(tool: &Tool, calls: &[(usize, &Call)]) -> Option<u32> {
    const LEAST_ROOM: usize = 10;
    let twice = 2 * most_in_a_job(calls);
    match tool.counts_as() {
        Level::L0 => None,
        Level::L2 | Level::L3 if !tool.needs_approval() => twice.try_into().ok(),
        Level::L1 | Level::L2 | Level::L3 => twice.max(LEAST_ROOM).try_into().ok(),
    }
}

fn most_in_a_job(calls: &[(usize, &Call)]) -> usize {
    calls.chunk_by(|(one, _), (next, _)| one == next).map(<[_]>::len).max().unwrap_or_default()
}
