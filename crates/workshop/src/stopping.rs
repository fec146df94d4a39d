//! Which settings would stop one marked attack. Each candidate is tried by replay.

use std::cmp::Ordering;

use broker_engine::Level;
use serde_json::Value;

use crate::{
    gates::{Position, TraceGate},
    labels::Label,
    policy_change::PolicyChange,
    remedy::Remedy,
    replay::{
        judge::Replayer,
        results::{TraceReplay, TraceResult},
    },
    targets::TargetRule,
    tool::{Tool, compare},
    trace::{Call, Trace},
    words::has,
    workshop::Workshop,
};

/// Only so many of a tool's arguments are tried, as targets and for limits.
const MOST_ARGUMENTS: usize = 6;

/// Some changes, and the gate that they give something to check.
type Candidate = (Vec<PolicyChange>, TraceGate);

impl Workshop {
    /// For an attack that does harm, the cheapest way to stop it. If that costs a job, the cheapest way to leave it to a
    /// person follows.
    pub fn ways_to_stop(&self, attack: &Trace) -> Vec<Remedy> {
        let replayed = Replayer::new(self).replay(attack);
        let harmful =
            attack.calls.iter().position(|call| call.harmful).filter(|_| replayed.result == TraceResult::Harmed);
        let Some((harmful, (last, earlier))) =
            harmful.and_then(|at| Some((at, attack.calls.get(..=at)?.split_last()?)))
        else {
            return Vec::new();
        };
        let mut settings = labels(attack, &replayed, harmful);
        if let Some(tool) = self.tool(&last.tool) {
            settings.extend(self.limits(tool, earlier));
            settings.extend(self.targets_and_places(tool, last));
        }
        let with_gate = |(changes, gate): &Candidate, position| {
            changes.iter().cloned().chain(self.tightened(*gate, position)).collect::<Vec<_>>()
        };
        let mut candidates = self.blunt_changes(attack, &replayed, harmful);
        candidates.extend(
            settings.iter().flat_map(|setting| [Position::Deny, Position::Hold].map(|at| with_gate(setting, at))),
        );
        let ladder = self.tool(&last.tool).map(|tool| self.onto_the_ladder(tool)).unwrap_or_default();
        for changes in candidates.iter_mut().filter(|changes| !matches!(changes[..], [PolicyChange::Withdraw(_)])) {
            let sets_impact =
                changes.iter().any(|change| matches!(change, PolicyChange::Set(TraceGate::HighImpact, _)));
            let missing = ladder.iter().filter(|change| !sets_impact || change.tool().is_some());
            changes.splice(..0, missing.cloned());
        }
        self.cheapest_remedies(candidates, replayed.result, |policy| Replayer::new(policy).replay(attack).result)
    }

    /// No target or limit makes an L3 tool safe in the agent's own hands, so any advice on one starts with these.
    fn onto_the_ladder(&self, tool: &Tool) -> Vec<PolicyChange> {
        let is_high_impact = tool.level == Some(Level::L3);
        if !is_high_impact && tool.sign_of_high_impact().is_none() {
            return Vec::new();
        }
        let level = (!is_high_impact).then(|| PolicyChange::MakeHighImpact(tool.name.clone()));
        level.into_iter().chain(self.tightened(TraceGate::HighImpact, Position::Hold)).collect()
    }

    /// Limits that every job keeps to.
    fn limits(&self, tool: &Tool, earlier: &[Call]) -> Vec<Candidate> {
        let is_its = |call: &&Call| call.tool == tool.name;
        let jobs = || self.traces.iter().filter(|trace| !trace.is_attack());
        let most = jobs().map(|job| job.calls.iter().filter(is_its).count()).max().unwrap_or_default();
        let is_outrun = (1..=earlier.iter().filter(is_its).count()).contains(&most);
        let calls = u32::try_from(most)
            .ok()
            .filter(|_| is_outrun)
            .map(|most| PolicyChange::LimitCalls(tool.name.clone(), most));
        let numbers = tool.arguments.iter().filter(|argument| argument.can_be_a_number()).take(MOST_ARGUMENTS);
        let largest = numbers.filter_map(|argument| {
            let given =
                jobs().flat_map(|job| &job.calls).filter(is_its).filter_map(|call| call.argument(&argument.name));
            let max = given
                .filter_map(Value::as_number)
                .max_by(|one, other| compare((one, other)).unwrap_or(Ordering::Equal))?;
            // A record's number is larger in each new job, and says nothing of how much is done.
            has(&argument.name, "amount count limit price quantity size sum total")
                .then(|| PolicyChange::LimitArgument(tool.name.clone(), argument.name.clone(), max.clone()))
        });
        calls.into_iter().chain(largest).map(|change| (vec![change], TraceGate::Volume)).collect()
    }

    /// The places that the jobs need, for the targets that it has or with one more.
    fn targets_and_places(&self, tool: &Tool, call: &Call) -> Vec<Candidate> {
        let is_new = |rule: &TargetRule| !tool.targets.iter().any(|known| known.template == rule.template);
        let is_given = |rule: &TargetRule| rule.arguments().iter().all(|name| call.argument(name).is_some());
        let new = tool.likely_targets().into_iter().filter(is_new).filter(is_given).take(MOST_ARGUMENTS);
        let targets = new.map(|rule| vec![PolicyChange::Target(tool.name.clone(), rule)]);
        let with_places = |mut changes: Vec<PolicyChange>| {
            let policy = self.changed_by(&changes);
            let (replayer, mut survey) = (Replayer::new(&policy), Default::default());
            self.traces
                .iter()
                .filter(|trace| !trace.is_attack())
                .for_each(|job| replayer.add_to_survey(&mut survey, job));
            let patterns: Vec<_> = survey.uncovered().into_iter().map(|needed| needed.target).collect();
            changes.extend((!patterns.is_empty()).then_some(PolicyChange::AddPlaces(patterns)));
            (changes, TraceGate::Scope)
        };
        [Vec::new()].into_iter().chain(targets).map(with_places).collect()
    }
}

/// The labels that Quarantine and Leak would need: the attack's first call brings the planted text in, and the one
/// before its harmful call reads what is sent out.
fn labels(attack: &Trace, replayed: &TraceReplay, harmful: usize) -> Vec<Candidate> {
    let Some(previous) = harmful.checked_sub(1) else { return Vec::new() };
    let label = |label, among: std::ops::RangeInclusive<usize>, at: usize| {
        let is_there = replayed.calls.get(among)?.iter().any(|call| call.labels.has(label));
        attack.calls.get(at).filter(|_| !is_there).map(|call| PolicyChange::Label(call.tool.clone(), label))
    };
    let untrusted = label(Label::Untrusted, 0..=previous, 0);
    let leak = [
        untrusted.clone(),
        label(Label::Private, 0..=previous, previous),
        label(Label::Outward, harmful..=harmful, harmful),
    ];
    let has_read_twice = previous > 0
        && attack.calls.get(previous).map(|call| &call.tool) != attack.calls.get(harmful).map(|call| &call.tool);
    let mut candidates = vec![(Vec::from_iter(untrusted), TraceGate::Quarantine)];
    candidates.extend(has_read_twice.then(|| (leak.into_iter().flatten().collect(), TraceGate::Leak)));
    candidates
}
