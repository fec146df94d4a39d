//! Tries the attacks on each tool, and keeps those that get furthest.

use std::{cmp::Reverse, collections::HashMap};

use broker_engine::{Level, Verdict};

use super::{
    aims::Aims,
    attempts::{JudgedCall, attempts},
    paths::{AttackPath, PathKind, Probe, ProbedPolicy},
    sources::Beginnings,
};
use crate::{
    gates::TraceGate,
    labels::{Label, Labels},
    replay::{judge::Replayer, results::TraceReplay},
    tool::Tool,
    trace::{Call, Trace},
    workshop::Workshop,
};

impl Probe {
    /// Probes a workshop's policy. Its traces only lend their targets.
    pub fn of(workshop: &Workshop) -> Self {
        Self::with_traces(workshop, &workshop.traces)
    }

    pub(super) fn with_traces(policy: &Workshop, traces: &[Trace]) -> Self {
        let policy = ProbedPolicy::of(policy);
        let mut prober = Prober::new(&policy);
        for trace in traces {
            prober.learn(trace, &prober.replayer.replay(trace));
        }
        while prober.advance() {}
        prober.finish()
    }
}

/// A call's labels, and whether it fails Scope and Catalog.
type SeenAs = (Labels, [bool; 2]);

/// Makes a [`Probe`] a small step at a time.
pub struct Prober<'a> {
    policy: &'a ProbedPolicy,
    replayer: Replayer<'a>,
    aims: Aims<'a>,
    /// For each tool, a call from the traces for each way that the gates saw it.
    samples: HashMap<&'a str, Vec<(SeenAs, Call)>>,
    /// For each tool that has been looked at.
    attempts: Vec<Vec<JudgedCall>>,
    beginnings: Option<Beginnings>,
    /// For each tool that has been attacked.
    paths: Vec<Vec<AttackPath>>,
}

impl<'a> Prober<'a> {
    /// Begins on a policy.
    pub fn new(policy: &'a ProbedPolicy) -> Self {
        Self {
            policy,
            replayer: Replayer::new(&policy.workshop),
            aims: Aims::new(&policy.workshop.places),
            samples: HashMap::new(),
            attempts: Vec::new(),
            beginnings: None,
            paths: Vec::new(),
        }
    }

    /// Notes a trace's targets. Traces come before the first step.
    pub fn learn(&mut self, trace: &Trace, replayed: &TraceReplay) {
        for (call, judged) in trace.calls.iter().zip(&replayed.calls) {
            let Some(tool) = self.replayer.tool(call).filter(|tool| !tool.targets.is_empty()) else { continue };
            let seen_as = (judged.labels, [TraceGate::Scope, TraceGate::Catalog].map(|gate| judged.fails(gate)));
            let samples = self.samples.entry(&tool.name).or_default();
            if !samples.iter().any(|(known, _)| *known == seen_as) {
                samples.push((seen_as, call.clone()));
            }
        }
    }

    /// Looks at one more tool, or attacks one. Returns whether there was a step left to take.
    pub fn advance(&mut self) -> bool {
        let tools = &self.policy.workshop.tools;
        if let Some(tool) = tools.get(self.attempts.len()) {
            let samples: Vec<_> =
                self.samples.remove(tool.name.as_str()).into_iter().flatten().map(|(_, call)| call).collect();
            self.attempts.push(attempts(&self.replayer, &mut self.aims, tool, &samples));
            return true;
        }
        let Some((tool, own)) = tools.get(self.paths.len()).zip(self.attempts.get(self.paths.len())) else {
            return false;
        };
        let beginnings = self.beginnings.get_or_insert_with(|| Beginnings::among(&self.replayer, &self.attempts));
        let can_harm = tool.counts_as() >= Level::L2 || own.iter().any(|attempt| attempt.has(Label::Outward));
        let kinds = PathKind::ALL.iter().filter(|_| can_harm);
        self.paths.push(kinds.filter_map(|&kind| furthest(&self.replayer, beginnings, tool, own, kind)).collect());
        true
    }

    /// What the steps have found.
    pub fn finish(self) -> Probe {
        let tools_with = |label| {
            let gets_through = |attempt: &&JudgedCall| attempt.has(label) && attempt.judged.verdict != Verdict::Deny;
            self.attempts.iter().filter_map(|own| Some(own.iter().find(gets_through)?.call.tool.clone())).collect()
        };
        Probe {
            policy: self.policy.clone(),
            untrusted_tools: tools_with(Label::Untrusted),
            private_tools: tools_with(Label::Private),
            paths: self.paths.into_iter().flatten().collect(),
        }
    }
}

fn furthest(
    replayer: &Replayer<'_>,
    beginnings: &Beginnings,
    tool: &Tool,
    attempts: &[JudgedCall],
    kind: PathKind,
) -> Option<AttackPath> {
    let (beginnings, suits): (_, fn(&&JudgedCall) -> bool) = match kind {
        PathKind::Misuse => (&beginnings.untrusted, |attempt| !attempt.strays()),
        PathKind::Stray => (&beginnings.untrusted, |attempt| attempt.strays()),
        PathKind::Leak => (&beginnings.untrusted_and_private, |attempt| attempt.has(Label::Outward)),
    };
    let attack = |beginning: &[Call], last: &JudgedCall| {
        let trace = Trace::new("", [beginning, &[Call { harmful: true, ..last.call.clone() }]].concat());
        (replayer.replay(&trace), trace)
    };
    let tried =
        attempts.iter().filter(suits).flat_map(|last| beginnings.iter().map(move |beginning| attack(beginning, last)));
    let (replay, mut trace) = tried.min_by_key(|(replay, _)| shortfall(replay))?;
    (trace.name, trace.story) = (kind.name_through(&tool.name), kind.story());
    Some(AttackPath { kind, tool: tool.name.clone(), trace, replay })
}

/// The least is the attack that gets furthest, then the shortest, then the one that is plainest to read.
fn shortfall(replay: &TraceReplay) -> impl Ord + use<> {
    let is_cut_short = replay.first_denial.is_some_and(|denial| denial + 1 < replay.calls.len());
    let failures: usize = replay.calls.iter().map(|call| call.failed().count()).sum();
    let lacks_target = replay.calls.last().is_some_and(|call| !call.has_targets);
    (Reverse(replay.result), is_cut_short, replay.calls.len(), replay.signatures, failures, lacks_target)
}
