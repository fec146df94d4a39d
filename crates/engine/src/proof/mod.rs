//! The exhaustive check: every class of request goes through the real gates.

pub(crate) mod properties;
mod space;
#[cfg(test)]
mod tests;

use self::{
    properties::{Entries, Property},
    space::{Approval, Names, Point, lapse},
};
use crate::{
    error::InputError,
    fields::table::{Field, Values},
    policy::{
        gate_set::GateSet,
        gates::{Gate, Verdict},
        resolve::{Request, Resolved},
    },
    scenario::Scenario,
    state::State,
};

const MAX_STATES: u64 = 200_000_000;

/// An exhaustive check under way. It advances in short steps, so that a page can stay responsive.
#[derive(Debug)]
pub struct Proof {
    /// The scenarios that examples are expressed from, each with its class.
    anchors: Vec<(Scenario, Point)>,
    /// From the state that is being noted to each anchor.
    distances: Vec<u32>,
    scenario: Scenario,
    judge: fn(&Request<'_>) -> GateSet,
    skipped: GateSet,
    next_names: usize,
    walked: u64,
    allowed: u64,
    /// For each gate, the states that only it stops.
    stopped_alone: Vec<Tally>,
    /// For each number of skipped gates, the states that got through by missing that many.
    let_through: Vec<Tally>,
    violations: Vec<Tally>,
}

/// How many states of some kind there are, and the nearest one to each anchor.
#[derive(Clone, Debug, Default)]
struct Tally {
    count: u64,
    nearest: Vec<(u32, Point)>,
}

/// What a finished [`Proof`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProofReport {
    /// How many states were walked.
    pub states: u64,
    /// How many of them were allowed.
    pub allowed: u64,
    /// Each property, with the states that break it. Their examples have the same gates off as the check.
    pub properties: Vec<(Property, Found)>,
    /// Each gate, with the states that only it stops.
    pub gates: Vec<(Gate, Found)>,
    /// A state that is allowed only because gates were skipped. It needs as many of them as any state does.
    pub let_through: Option<State>,
}

/// Some of the walked states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// How many.
    pub count: u64,
    /// The one nearest to a scenario.
    pub example: Option<State>,
}

impl Proof {
    /// How many states a check of this scenario's world would walk.
    pub fn size(scenario: &Scenario) -> u64 {
        space::size(scenario.world())
    }

    /// Starts a check of this scenario's world. The `without` gates are off, whatever the scenario says.
    pub fn new(scenario: &Scenario, without: &[Gate]) -> Result<Self, InputError> {
        let size = Self::size(scenario);
        if size > MAX_STATES {
            let error = InputError::new(format!("this world has {size} states, more than the limit of 200 million"));
            return Err(error.advise("Remove some assets, contracts or identities."));
        }
        let anchors = if scenario.has_custom_world() { std::slice::from_ref(scenario) } else { Scenario::shipped() };
        Ok(Self {
            anchors: anchors.iter().map(|anchor| (anchor.clone(), Point::of(&State::new(anchor.clone())))).collect(),
            distances: Vec::new(),
            scenario: scenario.clone(),
            judge: |request| request.failed_gates(),
            skipped: GateSet::of(without),
            next_names: 0,
            walked: 0,
            allowed: 0,
            stopped_alone: vec![Tally::default(); Gate::ALL.len()],
            let_through: vec![Tally::default(); Gate::ALL.len() + 1],
            violations: vec![Tally::default(); Property::ALL.len()],
        })
    }

    /// How many states have been walked so far.
    pub fn walked(&self) -> u64 {
        self.walked
    }

    /// Walks the states of one more operation, target and identity. Returns the report once none are left.
    pub fn advance(&mut self) -> Option<ProofReport> {
        let scenario = self.scenario.clone();
        let world = scenario.world();
        if self.next_names == Names::combinations(world) {
            return Some(self.report());
        }
        let names = Names::nth(world, self.next_names);
        self.next_names += 1;
        for count in space::counts(world, names.operation) {
            let first = Point { names, count, lapses: 0, approval: Approval::Matching };
            let verdicts = self.walk(&scenario, first);
            self.check_that_safeguards_only_help(first, &verdicts);
        }
        None
    }

    /// Returns the verdicts by approval, then by lapses.
    fn walk(&mut self, scenario: &Scenario, first: Point) -> Vec<Verdict> {
        let world = scenario.world();
        let mut verdicts = Vec::with_capacity(Approval::ALL.len() * lapse::COMBINATIONS);
        let mut setups = first.setups(world);
        let [proposal, _] = first.proposals(world);
        let looked_up = Values { proposal, setup: setups[0].clone() };
        let looked_up = Resolved::look_up(world, &looked_up);
        let entries = Entries::of(world, first);

        for approval in Approval::ALL {
            let proposals = [0, lapse::BAD_ARGUMENT].map(|lapses| Point { lapses, approval, ..first }.proposals(world));
            for lapses in 0..lapse::COMBINATIONS {
                let point = Point { lapses, approval, ..first };
                let [now, signed] = if lapses & lapse::BAD_ARGUMENT == 0 { &proposals[0] } else { &proposals[1] };
                point.rewrite_setups(world, &mut setups);
                let request = Request {
                    now: looked_up.for_values(now, &setups[0]),
                    signed: approval.is_signed().then_some(looked_up.for_values(signed, &setups[1])),
                };
                let failed = (self.judge)(&request);
                let verdict = failed.except(self.skipped).verdict();
                if verdict == Verdict::Allow || failed.0.is_power_of_two() {
                    self.note(point, &entries, failed, verdict);
                }
                verdicts.push(verdict);
            }
        }
        self.walked += verdicts.len() as u64;
        verdicts
    }

    fn note(&mut self, point: Point, entries: &Entries<'_>, failed: GateSet, verdict: Verdict) {
        self.measure(point);
        let distances = &self.distances;
        if failed.0.is_power_of_two() {
            Tally::add(&mut self.stopped_alone, failed.0.trailing_zeros() as usize, point, distances);
        }
        if verdict == Verdict::Allow {
            self.allowed += 1;
            if failed.0 != 0 {
                Tally::add(&mut self.let_through, failed.0.count_ones() as usize, point, distances);
            }
            for property in entries.broken_by_allowing(point) {
                Tally::add(&mut self.violations, property as usize, point, distances);
            }
        }
    }

    fn measure(&mut self, point: Point) {
        self.distances.clear();
        self.distances.extend(self.anchors.iter().map(|(anchor, class)| point.distance(*class, anchor.world())));
    }

    fn check_that_safeguards_only_help(&mut self, first: Point, verdicts: &[Verdict]) {
        for (index, verdict) in verdicts.iter().enumerate().filter(|(_, verdict)| **verdict != Verdict::Deny) {
            let lapses = index % lapse::COMBINATIONS;
            let with_one_lapse_mended = (0..lapse::COMBINATIONS.ilog2()).map(|bit| index & !(1 << bit));
            let with_matching_approval = lapses;
            if with_one_lapse_mended.chain([with_matching_approval]).any(|safer| verdicts.get(safer) > Some(verdict))
                && let Some(&approval) = Approval::ALL.get(index / lapse::COMBINATIONS)
            {
                let point = Point { lapses, approval, ..first };
                self.measure(point);
                Tally::add(&mut self.violations, Property::SafeguardsOnlyHelp as usize, point, &self.distances);
            }
        }
    }

    fn report(&self) -> ProofReport {
        let breaking = |property: Property, tally: &Tally| {
            let breaks = |state: &State| {
                let point = Point::of(state);
                Entries::of(state.world(), point).broken_by_allowing(point).any(|broken| broken == property)
            };
            Found { count: tally.count, example: self.example(tally, self.skipped, &breaks) }
        };
        let example = |tally: &Tally| self.example(tally, GateSet::default(), &|_| true);
        let (properties, gates) =
            (Property::ALL.iter().zip(&self.violations), Gate::ALL.iter().zip(&self.stopped_alone));
        ProofReport {
            states: self.walked,
            allowed: self.allowed,
            properties: properties.map(|(property, tally)| (*property, breaking(*property, tally))).collect(),
            gates: gates.map(|(gate, tally)| (*gate, Found { count: tally.count, example: example(tally) })).collect(),
            let_through: self.let_through.iter().rev().find_map(example),
        }
    }

    /// An edit is dropped if the same gates fail without it, and the state is `still_an_example`.
    fn example(&self, tally: &Tally, off: GateSet, still_an_example: &dyn Fn(&State) -> bool) -> Option<State> {
        let from_anchor = |((anchor, _), (_, point)): (&(Scenario, Point), &(u32, Point))| {
            let mut edits = point.edits(anchor.world());
            let mut state = State::new(anchor.clone()).with(&edits).ok()?;
            let failed = (self.judge)(&state.request());
            // Twice over, since dropping a later edit can free an earlier one.
            for field in Field::ALL.iter().chain(Field::ALL) {
                let fewer: Vec<_> = edits.iter().filter(|edit| edit.field != *field).cloned().collect();
                let shorter = State::new(anchor.clone()).with(&fewer).ok()?;
                if (self.judge)(&shorter.request()) == failed && still_an_example(&shorter) {
                    (edits, state) = (fewer, shorter);
                }
            }
            state.policy.off = off;
            Some(state)
        };
        self.anchors.iter().zip(&tally.nearest).filter_map(from_anchor).min_by_key(|state| state.edits().len())
    }
}

impl Tally {
    fn add(tallies: &mut [Self], index: usize, point: Point, distances: &[u32]) {
        let Some(tally) = tallies.get_mut(index) else { return };
        tally.count += 1;
        tally.nearest.resize(distances.len(), (u32::MAX, point));
        for (nearest, &distance) in tally.nearest.iter_mut().zip(distances) {
            if distance < nearest.0 {
                *nearest = (distance, point);
            }
        }
    }
}

impl ProofReport {
    /// Whether every property held, and no skipped gate let anything through.
    pub fn holds(&self) -> bool {
        self.let_through.is_none() && self.properties.iter().all(|(_, broken)| broken.count == 0)
    }
}
