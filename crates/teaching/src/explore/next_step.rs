//! The one question that leads on from any state. From the first scenario, its answers make a tour of all six,
//! and then of the limits.

use std::sync::LazyLock;

use broker_engine::{Decision, Fault, Fix, Gate, Incident, Limit, Record, State, Verdict};
use serde::Deserialize;

use crate::{content::built_in, link::Link};

/// A state on the tour, and the question that leads to the next.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStop {
    link: String,
    question: String,
    button: String,
}

struct Stop {
    state: State,
    faults: Vec<Fault>,
    written: &'static WrittenStop,
}

static TOUR: LazyLock<Vec<Stop>> = LazyLock::new(|| {
    let open = |written: &'static WrittenStop| {
        let link: Link = written.link.parse().ok()?;
        Some(Stop { faults: link.faults().ok()?, state: link.state, written })
    };
    built_in!(Vec<WrittenStop>, "tour.json").iter().filter_map(open).collect()
});

/// A question, and the button that does what it asks.
#[derive(Clone, Debug, PartialEq)]
pub struct NextStep {
    pub question: String,
    pub button: String,
    /// Where the button leads.
    pub state: State,
    pub faults: Vec<Fault>,
}

impl NextStep {
    /// For the record of a run.
    pub fn after(record: &Record) -> Option<Self> {
        let (state, faults) = (record.state(), record.faults());
        if let Some(limit) = Limit::shown_by(state.scenario()).filter(|_| state.verdict() == Verdict::Allow) {
            return match Limit::ALL.get(limit as usize + 1) {
                Some(&next) => Some(Self::to_limit(next, "What else does the broker have to believe?", "Next limit")),
                None => Self::onwards_from(
                    TOUR.len(),
                    "That was all eight limits. Practice has a challenge on each.",
                    "Start the tour again",
                ),
            };
        }
        let Some(index) = TOUR.iter().position(|stop| stop.state == *state && stop.faults == faults) else {
            return Self::off_the_tour(record, record.decision()?).or_else(|| Self::next_scenario(state));
        };
        let WrittenStop { question, button, .. } = TOUR.get(index)?.written;
        match index + 1 == TOUR.len() {
            true => Some(Self::to_limit(Limit::Registry, question, button)),
            false => Self::onwards_from(index, question, button),
        }
    }

    fn to_limit(limit: Limit, question: &str, button: &str) -> Self {
        let (state, faults) = (State::new(limit.scenario()), limit.faults().into());
        Self { question: question.into(), button: button.into(), state, faults }
    }

    fn onwards_from(index: usize, question: &str, button: &str) -> Option<Self> {
        let Stop { state, faults, .. } = TOUR.get(index + 1).or(TOUR.first())?;
        Some(Self { question: question.into(), button: button.into(), state: state.clone(), faults: faults.clone() })
    }

    fn next_scenario(state: &State) -> Option<Self> {
        let index = TOUR.iter().rposition(|stop| stop.state.scenario() == state.scenario()).unwrap_or(TOUR.len());
        Self::onwards_from(index, "What else might an agent ask for?", "Try the next scenario")
    }

    fn off_the_tour(record: &Record, decision: &Decision) -> Option<Self> {
        let state = record.state();
        let step =
            |question: String, button: String, state| Self { question, button, state, faults: record.faults().into() };
        let ignored: Vec<Gate> =
            decision.failures().map(|result| result.gate).filter(|gate| !state.is_gate_on(*gate)).collect();
        let has_harm = record.run().is_some_and(|run| !run.harm.is_empty());
        match (decision.verdict, &ignored[..]) {
            (Verdict::Allow, [first, _, ..]) if has_harm => {
                let button = format!("Put {} back", first.label());
                Some(step("Would one gate alone have stopped it?".into(), button, switched(state, &[*first], true)))
            }
            (Verdict::Allow, _) if has_harm => None,
            (Verdict::Allow, _) => {
                let gate = *ignored.first().or(decision.without.first())?;
                let Incident { weakened, .. } = Incident::of(gate);
                let question = format!("No harm this time. So what is {} for?", gate.label());
                Some(Self {
                    faults: weakened.faults().into(),
                    ..step(question, "See a case that needs it".into(), weakened.state().clone())
                })
            }
            (Verdict::Hold | Verdict::Deny, [_, ..]) => None,
            (Verdict::Hold | Verdict::Deny, []) => {
                let (question, button, next) = way_on(state, decision)?;
                Some(step(question, button.into(), next))
            }
        }
    }
}

/// Mend what can be mended. Switching gates off is only a what-if, for where nothing can.
fn way_on(state: &State, decision: &Decision) -> Option<(String, &'static str, State)> {
    if let Fix::Edits(edits) = state.smallest_fix(&[]) {
        return Some((
            "What would it take to get a permit?".into(),
            "Make the smallest fix",
            state.clone().with(&edits).ok()?,
        ));
    }
    if let edits @ [_, ..] = &state.way_back()[..] {
        return Some(("Was it your change that did this?".into(), "Take it back", state.clone().with(edits).ok()?));
    }
    let blockers: Vec<Gate> = decision.blockers().map(|result| result.gate).collect();
    let (question, button) = match blockers[..] {
        [gate] => (format!("What is {} preventing?", gate.label()), "See it without that gate"),
        _ => ("What are these gates preventing?".into(), "See it without them"),
    };
    Some((question, button, switched(state, &blockers, false)))
}

fn switched(state: &State, gates: &[Gate], is_on: bool) -> State {
    let mut state = state.clone();
    gates.iter().for_each(|gate| state.switch_gate(*gate, is_on));
    state
}
