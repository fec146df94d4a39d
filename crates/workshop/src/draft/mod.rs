//! A least-privilege policy, drafted from what the honest jobs did.

mod arguments;
mod gates;
mod nature;
pub(crate) mod places;
mod shell_programs;
mod targets;
mod tools;
pub(crate) mod waiver_offers;

use std::collections::{BTreeSet, HashMap, HashSet};

use broker_engine::{InputError, Sentence};

use self::{
    places::{DraftedPlace, PlaceBook, some_names},
    tools::Leeway,
};
use crate::{
    gates::{Gates, Position, TraceGate},
    hidden::say,
    replay::{judge::Replayer, results::TraceResult},
    tool::Tool,
    trace::{Call, Trace},
    workshop::Workshop,
};

/// For each tool, the jobs' calls to it, each with the position of its job.
type CallsByTool<'a> = HashMap<&'a str, Vec<(usize, &'a Call)>>;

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
    /// For each tool that runs commands, the programs that could take its place.
    pub shells: Vec<Sentence>,
    /// Each gate that had to give way, and anything else that a person should know.
    pub notes: Vec<Sentence>,
}

impl PolicyDraft {
    /// What to tell a person once, beside a draft's L2 tools.
    pub const PRODUCTION: &'static str = "A log does not show which targets are in production, where Explore makes any change L3. Raise a tool that changes one.";

    /// Drafts a closed policy that the workshop's honest jobs pass. It reads no attack, and keeps what a person has chosen.
    pub fn of(workshop: &Workshop) -> Result<Self, InputError> {
        Self::knowing(workshop, false)
    }

    /// The same, for a caller that may know of a log which the policy came from and the workshop now lacks.
    pub fn knowing(workshop: &Workshop, lacks_a_log: bool) -> Result<Self, InputError> {
        let jobs = jobs_in(&workshop.traces);
        if jobs.is_empty() {
            return Err(InputError::new("there is no honest job to draft from").advise("Import a log first."));
        }
        let (calls_by_tool, lacks_a_log) = (calls_by_tool(&jobs), lacks_a_log || shows_an_absent_log(workshop));
        let (mut policy, chosen) = (workshop.without_traces(), Replayer::new(workshop));
        let mut notes = Vec::new();
        if policy.drafted.used.is_empty() {
            notes = take_over(&mut policy, &calls_by_tool);
        }
        let mut book = PlaceBook::new(&chosen, workshop.places.len());
        let (mut withdrawn, mut reasons, mut shells) = (Vec::new(), Vec::new(), Vec::new());
        let history = &mut policy.drafted;
        for (index, tool) in policy.tools.iter_mut().enumerate() {
            let Some(calls) = calls_by_tool.get(tool.name.as_str()) else {
                if tool.offered && !lacks_a_log && history.withdrawn.insert(tool.name.clone()) {
                    tool.offered = false;
                    withdrawn.push(tool.name.clone());
                }
                continue;
            };
            tool.offered |= history.withdrawn.remove(&tool.name);
            if tool.offered {
                let is_new = history.used.insert(tool.name.clone()) || tool.level.is_none();
                let leeway = Leeway { is_new, may_narrow: !lacks_a_log };
                reasons.push((index, tools::draft(tool, calls, &mut book, leeway)));
                shells.extend(shell_programs::note(tool, calls));
            } else {
                notes.push(say(
                    "`{0}` stays withdrawn, as you have it. That blocks the jobs that use it.",
                    &[&tool.name],
                ));
            }
        }
        let places = book.into_places(&jobs);
        policy.places.extend(places.iter().map(|drafted| drafted.place.clone()));
        notes.extend(gates::settle(&mut policy, &jobs));
        if lacks_a_log {
            notes
                .push("A log or a trace that this policy came from is absent, so the draft takes nothing away.".into());
        }
        if jobs.iter().any(|job| job.incomplete) {
            notes.push("Part of a log could not be read, so the jobs may need more than this allows.".into());
        }
        Ok(Self { policy, withdrawn, reasons, places, shells, notes })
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

fn jobs_in(traces: &[Trace]) -> Vec<&Trace> {
    traces.iter().filter(|trace| !trace.is_attack() && !trace.calls.is_empty()).collect()
}

fn calls_by_tool<'a>(jobs: &[&'a Trace]) -> CallsByTool<'a> {
    let mut calls = CallsByTool::new();
    for (job, trace) in jobs.iter().enumerate() {
        trace.calls.iter().for_each(|call| calls.entry(&call.tool).or_default().push((job, call)));
    }
    calls
}

/// Whether an offered tool came from calls that no trace has now.
fn shows_an_absent_log(workshop: &Workshop) -> bool {
    let called: HashSet<_> = workshop.traces.iter().flat_map(|trace| &trace.calls).map(|call| &call.tool).collect();
    let was_called = |tool: &&Tool| {
        (tool.from_log || tool.guessed) && tool.level.is_some() || workshop.drafted.used.contains(&tool.name)
    };
    workshop.tools.iter().filter(was_called).any(|tool| tool.offered && !called.contains(&tool.name))
}

/// Readies a policy that has no history: one as its agent ships, or as an earlier release drafted it. Returns notes.
fn take_over(policy: &mut Workshop, calls: &CallsByTool<'_>) -> Vec<Sentence> {
    let off: Vec<_> = TraceGate::ALL.iter().filter(|gate| policy.gates.get(**gate) == Position::Off).collect();
    if policy.solution.is_some() || off.len() + 1 >= TraceGate::ALL.len() {
        // An agent ships with every gate off. So here an Off is nobody's choice, and any other position is a person's.
        policy.drafted.moved = TraceGate::ALL.iter().filter(|gate| !off.contains(gate)).copied().collect();
        off.into_iter().for_each(|&gate| policy.gates.set(gate, Gates::default().get(gate)));
    }
    let unused = policy.tools.iter().filter(|tool| tool.guessed && !tool.offered && tool.level.is_none());
    policy.drafted.withdrawn.extend(unused.map(|tool| tool.name.clone()));
    // That draft left no job blocked. If these are its jobs, then a Deny that blocks one is a person's.
    let mut used = policy.tools.iter().filter(|tool| calls.contains_key(tool.name.as_str()));
    if used.clone().any(|tool| tool.guessed) && used.all(|tool| tool.level.is_some()) {
        policy.drafted.moved.extend([TraceGate::Quarantine, TraceGate::Leak]);
    }
    policy.tools.iter_mut().filter_map(tools::guess_again).collect()
}
