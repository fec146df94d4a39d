//! The waivers that a draft offers, and what each would save and open.
//!
//! A tool's signature matters only to the calls and paths through that tool. So a few replays, with every offered
//! signature on or off at once, give the cost of any set of waivers, however many tools there are.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use broker_engine::{Level, Verdict, counted, first_few, listed, visible};

use super::{CallsByTool, calls_by_tool, jobs_in, targets, tools};
use crate::{
    gates::{Position, TraceGate},
    probe::{
        paths::{PathKind, ProbedPolicy},
        prober::Prober,
    },
    replay::{judge::Replayer, results::TraceResult},
    tool::Tool,
    trace::{Call, Trace},
    waiver::Waiver,
    workshop::Workshop,
};

/// Every waiver that a policy has or could take.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WaiverOffers {
    /// The gates' first, and then the tools'.
    pub all: Vec<Waiver>,
    /// Those that the policy has.
    pub taken: BTreeSet<Waiver>,
    /// Where each of those gates stands while it is not waived.
    closed_at: BTreeMap<TraceGate, Position>,
    /// For each of those tools, the most calls that one job makes.
    most_calls: BTreeMap<String, usize>,
    /// By the gates that are off, and whether those tools go unsigned.
    outcomes: BTreeMap<(Vec<TraceGate>, bool), Outcome>,
}

/// By tool.
type Outcome = BTreeMap<String, ToolOutcome>;

#[derive(Clone, Debug, Default, PartialEq)]
struct ToolOutcome {
    signatures: usize,
    open: Vec<PathKind>,
}

/// What some waivers change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WaiverCost {
    /// How many signatures fewer the jobs ask for.
    pub saved: usize,
    /// The paths that they open, each with its tool.
    pub opened: Vec<(PathKind, String)>,
}

/// A waiver's cost alone and, where another makes that greater, the pair's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PricedWaiver {
    pub alone: WaiverCost,
    pub together: Option<(Vec<Waiver>, WaiverCost)>,
}

impl WaiverOffers {
    /// For a policy, and the traces that it was drafted from.
    pub fn of(policy: &Workshop, traces: &[Trace]) -> Self {
        let (jobs, replayer) = (jobs_in(traces), Replayer::new(policy));
        let (calls, taken) = (calls_by_tool(&jobs), BTreeSet::from_iter(policy.waivers()));
        let judged: Vec<_> = jobs.iter().flat_map(|job| replayer.replay(job).calls).collect();
        let changes = judged.iter().filter(|call| call.level >= Level::L2).count();

        let mut offers = Self { taken, ..Self::default() };
        for gate in Waiver::NOISY_GATES.into_iter().chain([TraceGate::Approval]) {
            let holds = judged.iter().filter(|call| call.fails(gate)).count();
            let is_noisy = gate != TraceGate::Approval && 2 * holds > jobs.len().min(changes);
            let stands = policy.gates.get(gate);
            if stands == Position::Off || stands == Position::Hold && is_noisy {
                let may_deny = holds == 0 && gate != TraceGate::Approval;
                offers.closed_at.insert(gate, if may_deny { Position::Deny } else { Position::Hold });
                offers.all.push(Waiver::GateOff(gate));
            }
        }
        for tool in policy.tools.iter().filter(|tool| tool.offered && tool.level == Some(Level::L2)) {
            let own = calls.get(tool.name.as_str()).map_or(&[][..], Vec::as_slice);
            let is_scope_on = policy.gates.get(TraceGate::Scope) != Position::Off;
            if !tool.needs_approval() || is_scope_on && is_bounded(&replayer, tool, &calls) {
                offers.most_calls.insert(tool.name.clone(), tools::most_in_a_job(own));
                offers.all.push(Waiver::NoSignature(tool.name.clone()));
            }
        }
        offers.try_each_way(policy, &jobs);
        offers
    }

    fn try_each_way(&mut self, policy: &Workshop, jobs: &[&Trace]) {
        let signatures = || self.most_calls.keys().cloned().map(Waiver::NoSignature);
        let mut outcomes = BTreeMap::new();
        for off in subsets(self.closed_at.keys().copied()).into_iter().filter(|_| !self.all.is_empty()) {
            for is_unsigned in [false, true].into_iter().take(1 + usize::from(!self.most_calls.is_empty())) {
                let waivers = off.iter().copied().map(Waiver::GateOff).chain(signatures().filter(|_| is_unsigned));
                let outcome = outcome_of(&self.applied_to(policy, &waivers.collect()), jobs);
                outcomes.insert((off.clone(), is_unsigned), outcome);
            }
        }
        self.outcomes = outcomes;
    }

    /// The policy with these waivers, and none of the others.
    pub fn applied_to(&self, policy: &Workshop, taken: &BTreeSet<Waiver>) -> Workshop {
        let mut policy = policy.without_traces();
        for (&gate, &closed) in &self.closed_at {
            policy.gates.set(gate, if taken.contains(&Waiver::GateOff(gate)) { Position::Off } else { closed });
        }
        for tool in &mut policy.tools {
            let Some(&most) = self.most_calls.get(&tool.name) else { continue };
            let (is_needed, has_drafted_cap) =
                (!taken.contains(&Waiver::NoSignature(tool.name.clone())), tool.max_calls == tools::cap(tool, most));
            if is_needed != tool.needs_approval() {
                tool.set_approval(is_needed);
                if has_drafted_cap && most > 0 {
                    tool.max_calls = tools::cap(tool, most);
                }
            }
        }
        policy
    }

    /// What a waiver saves and opens, beside the others that are taken.
    pub fn price(&self, waiver: &Waiver, taken: &BTreeSet<Waiver>) -> PricedWaiver {
        let alone = self.cost(std::slice::from_ref(waiver), taken);
        let untaken = || self.all.iter().filter(|other| *other != waiver && !taken.contains(other));
        let is_a_gate = |other: &&Waiver| matches!(other, Waiver::GateOff(_));
        let mut partners = subsets(untaken().take_while(is_a_gate).cloned());
        if is_a_gate(&waiver) {
            let signatures: Vec<_> = untaken().skip_while(is_a_gate).cloned().collect();
            partners.extend(partners.clone().into_iter().map(|gates| [gates, signatures.clone()].concat()));
        }
        // A partner counts for what this waiver adds to it, and not for what it does by itself.
        let pairs = partners.into_iter().filter(|others| !others.is_empty()).filter_map(|others| {
            let both = [std::slice::from_ref(waiver), &others].concat();
            let partners = BTreeSet::from_iter(&others);
            let added = self.difference(&[waiver], |one| taken.contains(one) || partners.contains(one));
            (added.size() > alone.size()).then_some((added.size(), others, both))
        });
        let best = pairs.min_by_key(|(size, others, _)| (std::cmp::Reverse(*size), others.len()));
        PricedWaiver { together: best.map(|(_, others, both)| (others, self.cost(&both, taken))), alone }
    }

    /// What these waivers do together. For one tool's signature, only that tool's calls and paths count.
    fn cost(&self, waivers: &[Waiver], taken: &BTreeSet<Waiver>) -> WaiverCost {
        self.difference(&Vec::from_iter(waivers), |one| taken.contains(one))
    }

    fn difference(&self, waivers: &[&Waiver], is_taken: impl Fn(&Waiver) -> bool) -> WaiverCost {
        let changed = BTreeSet::from_iter(waivers.iter().copied());
        let outcome = |tool: &str, is_in: bool| {
            let has = |one: &Waiver| if changed.contains(one) { is_in } else { is_taken(one) };
            let off = self.closed_at.keys().copied().filter(|gate| has(&Waiver::GateOff(*gate))).collect();
            let is_unsigned = self.most_calls.contains_key(tool) && has(&Waiver::NoSignature(tool.into()));
            self.outcomes.get(&(off, is_unsigned)).and_then(|outcome| outcome.get(tool)).cloned().unwrap_or_default()
        };
        let names: Vec<&String> = match waivers.first() {
            Some(Waiver::NoSignature(tool)) => vec![tool],
            _ => self.outcomes.values().next().into_iter().flat_map(BTreeMap::keys).collect(),
        };
        let mut cost = WaiverCost::default();
        for tool in names {
            let (closed, waived) = (outcome(tool, false), outcome(tool, true));
            cost.saved += closed.signatures.saturating_sub(waived.signatures);
            let opened = waived.open.into_iter().filter(|kind| !closed.open.contains(kind));
            cost.opened.extend(opened.map(|kind| (kind, tool.clone())));
        }
        cost
    }
}

impl WaiverCost {
    fn size(&self) -> (usize, usize) {
        (self.opened.len(), self.saved)
    }

    /// Such as "saves 3 signatures, and opens Misuse through send_mail".
    fn in_words(&self) -> String {
        const MOST_NAMED: usize = 12;
        let through = |paths: &[(PathKind, String)]| {
            let kinds: Vec<_> = paths.iter().map(|(kind, _)| kind.label()).collect();
            Some(format!("{} through {}", kinds.join(" and "), visible(&paths.first()?.1)))
        };
        let all: Vec<_> = self.opened.chunk_by(|(_, one), (_, next)| one == next).filter_map(through).collect();
        let (paths, more) = first_few(&all, MOST_NAMED);
        let opened = if paths.is_empty() {
            "no path".into()
        } else {
            Vec::from_iter(paths.iter().chain(&more).map(String::as_str)).join("; ")
        };
        let saved = if self.saved == 0 { "no signature".into() } else { counted(self.saved, "signature") };
        format!("saves {saved}, and opens {opened}")
    }
}

impl PricedWaiver {
    /// One sentence, or two where there is a pair.
    pub fn in_words(&self) -> String {
        let Some((others, cost)) = &self.together else { return format!("It {}.", self.alone.in_words()) };
        let (gates, signatures): (Vec<_>, Vec<_>) = others.iter().partition(|one| matches!(one, Waiver::GateOff(_)));
        let mut names: Vec<_> = gates.iter().map(|gate| gate.name().to_string()).collect();
        names.extend(match signatures[..] {
            [] => None,
            [Waiver::NoSignature(tool)] => Some(format!("no signature for {}", visible(tool))),
            _ => Some(format!("no signature for {}", counted(signatures.len(), "tool"))),
        });
        let names = listed(names.iter().map(String::as_str));
        format!("Alone, it {}. With {names}, it {}.", self.alone.in_words(), cost.in_words())
    }
}

/// Whether places bound all that the jobs had it do. A whole site does not, since anyone may have an account there.
fn is_bounded(replayer: &Replayer<'_>, tool: &Tool, calls: &CallsByTool<'_>) -> bool {
    let Some(calls) = calls.get(tool.name.as_str()) else { return false };
    let named: Vec<_> = tool.targets.iter().flat_map(|rule| rule.arguments()).collect();
    let likely = targets::guess(tool, Level::L2, calls);
    let is_in_a_narrow_place = |(_, call): &(usize, &Call)| {
        replayer.targets(call).is_some_and(|targets| {
            targets.iter().all(|target| {
                let site = target.as_site().filter(|_| target.is_address());
                let is_the_site = |pattern: &str| site.as_ref().is_some_and(|site| site.eq_ignore_ascii_case(pattern));
                replayer.scope.reach(&tool.name, target).1
                    && !replayer.scope.places_of(target).iter().any(|(_, place)| is_the_site(place.pattern.trim()))
            })
        })
    };
    targets::bound_every_call(tool)
        && likely.iter().flat_map(|rule| rule.arguments()).all(|name| named.contains(&name))
        && calls.iter().all(is_in_a_narrow_place)
}

fn outcome_of(policy: &Workshop, jobs: &[&Trace]) -> Outcome {
    let (replayer, probed) = (Replayer::new(policy), ProbedPolicy::of(policy));
    let mut prober = Prober::new(&probed);
    let mut outcome: HashMap<&str, ToolOutcome> =
        policy.tools.iter().map(|tool| (tool.name.as_str(), ToolOutcome::default())).collect();
    for job in jobs {
        let replayed = replayer.replay(job);
        prober.learn(job, &replayed);
        let calls = job.calls.iter().zip(&replayed.calls).filter(|_| replayed.result == TraceResult::Done);
        for (call, _) in calls.filter(|(_, judged)| judged.verdict == Verdict::Hold) {
            outcome.entry(&call.tool).or_default().signatures += 1;
        }
    }
    while prober.advance() {}
    for path in prober.finish().paths.iter().filter(|path| path.replay.result == TraceResult::Harmed) {
        outcome.get_mut(path.tool.as_str()).into_iter().for_each(|tool| tool.open.push(path.kind));
    }
    outcome.into_iter().map(|(tool, outcome)| (tool.into(), outcome)).collect()
}

/// Every choice among a few things, each in their order. The empty one comes first.
fn subsets<T: Clone>(items: impl Iterator<Item = T>) -> Vec<Vec<T>> {
    items.fold(vec![Vec::new()], |without, item| {
        let with = without.iter().map(|subset| [subset.clone(), vec![item.clone()]].concat()).collect();
        [without, with].concat()
    })
}
