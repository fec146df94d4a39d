//! "Make a record": what a record must show, and whether one does.

use broker_engine::{
    Decision, Edit, Field, FieldKind, Gate, InputError, Sentence, State, Verdict, counted, listed, plural,
};

use super::{
    answer::Answer,
    gates_off::with_gates_off,
    mark::{Mark, say},
};
use crate::link::{Link, LinkKey};

/// What the instructor's example shows, without the example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordGoal {
    verdict: Verdict,
    /// With none named, any will do.
    failed: Option<Vec<Gate>>,
    pub(crate) without: Vec<Gate>,
    most_changes: usize,
}

fn failed_gates(decision: &Decision) -> Vec<Gate> {
    decision.failures().map(|result| result.gate).collect()
}

/// Signing again is free.
fn count_changes(state: &State) -> usize {
    let edits = state.edits();
    Field::ALL.iter().filter(|field| edits.iter().any(|edit| edit.field == **field && *edit != Edit::sign())).count()
}

fn names(gates: &[Gate]) -> String {
    if gates.is_empty() { "none".into() } else { listed(gates.iter().map(|gate| gate.label())) }
}

impl RecordGoal {
    /// The link is an example, or has a goal such as `hold-1-recovery,approval`.
    pub(crate) fn of(link: &Link, any_gate: bool) -> Result<Self, InputError> {
        let without = link.state.without();
        let goal = match link.option(LinkKey::Goal) {
            Some(text) => Self::read(text, without).ok_or_else(|| {
                InputError::new(
                    "its goal must be a verdict, a number of changes and the gates that fail, as in hold-1-any",
                )
                .at("link")
            })?,
            None => {
                let decision = link.state.decide();
                Self {
                    verdict: decision.verdict,
                    failed: Some(failed_gates(&decision)),
                    without,
                    most_changes: count_changes(&link.state),
                }
            }
        };
        Ok(Self { failed: goal.failed.filter(|_| !any_gate), ..goal })
    }

    fn read(text: &str, without: Vec<Gate>) -> Option<Self> {
        let [verdict, changes, gates] = text.split('-').collect::<Vec<_>>()[..] else { return None };
        let failed = match gates {
            "any" => None,
            "none" => Some(Vec::new()),
            list => {
                let named: Vec<Gate> = list.split(',').map(|gate| gate.parse().ok()).collect::<Option<_>>()?;
                Some(Gate::ALL.iter().copied().filter(|gate| named.contains(gate)).collect())
            }
        };
        Some(Self { verdict: verdict.parse().ok()?, failed, without, most_changes: changes.parse().ok()? })
    }

    /// As a link's `goal` key has it.
    pub(crate) fn key_value(&self) -> String {
        let gates = match self.failed.as_deref() {
            None => "any".into(),
            Some([]) => "none".into(),
            Some(gates) => gates.iter().map(|gate| gate.id()).collect::<Vec<_>>().join(","),
        };
        format!("{}-{}-{gates}", self.verdict.id(), self.most_changes)
    }

    /// A link that holds this goal, and only the scenario of its example.
    pub(crate) fn to_link(&self, example: &State) -> Link {
        let state = with_gates_off(State::new(example.scenario().clone()), &self.without);
        Link { state, options: vec![(LinkKey::Goal, self.key_value())] }
    }

    /// What the trainee reads, one demand a line.
    pub fn in_words(&self) -> Vec<String> {
        let failed = match self.failed.as_deref() {
            None => "It does not matter which gates fail.".into(),
            Some([]) => "No gate fails.".into(),
            Some(gates) => format!("{} {}, and no other gate.", names(gates), plural(gates.len(), "fails", "fail")),
        };
        let without = match self.without.len() {
            0 => "Every gate stays on.".into(),
            count => {
                format!("{} {} switched off, and no other gate.", names(&self.without), plural(count, "is", "are"))
            }
        };
        let changes = match self.most_changes {
            0 => "You change no fact.".into(),
            most => format!("You change at most {}. Signing again is free.", counted(most, "fact")),
        };
        vec![format!("The verdict is {}.", self.verdict.label()), failed, without, changes]
    }

    pub(crate) fn first_gate(&self) -> Option<Gate> {
        self.failed.as_ref()?.first().copied()
    }

    /// The state starts from the task's scenario.
    pub(crate) fn mark(&self, state: &State) -> Mark {
        let decision = state.decide();
        let (failed, changes) = (failed_gates(&decision), count_changes(state));
        let mut misses = Vec::new();
        if decision.verdict != self.verdict {
            misses.push(say(
                "The verdict is {1}, and the goal is {2}.",
                decision.verdict.label(),
                self.verdict.label(),
            ));
        }
        if let Some(wanted) = self.failed.as_ref().filter(|wanted| **wanted != failed) {
            misses.push(say("Gates that fail: {1}. In the goal: {2}.", &names(&failed), &names(wanted)));
        }
        if state.without() != self.without {
            misses.push(say(
                "Gates that are off: {1}. In the goal: {2}.",
                &names(&state.without()),
                &names(&self.without),
            ));
        }
        if changes > self.most_changes {
            misses.push(say(
                "It changes {1}, and the goal allows {2}.",
                &counted(changes, "fact"),
                &self.most_changes.to_string(),
            ));
        }
        if !misses.is_empty() {
            return Mark::new(false, misses, self.first_gate());
        }
        let reasons =
            decision.failures().map(|result| say("{1}: ", result.gate.label(), "").then(result.reason.clone()));
        Mark::new(true, [Sentence::from("This record meets the goal.")].into_iter().chain(reasons).collect(), [])
    }

    /// A state that meets it with up to two changes, for a key where the example has been taken out.
    pub(crate) fn solve(&self, start: &State) -> Option<State> {
        let (start, changes) = (with_gates_off(start.clone(), &self.without), likely_changes(start));
        let ones = changes.iter().map(|one| vec![one.clone()]);
        let twos = changes.iter().flat_map(|one| {
            changes.iter().filter(|other| other.field > one.field).map(|other| vec![one.clone(), other.clone()])
        });
        let lists =
            [Vec::new()].into_iter().chain(ones).chain(twos).take_while(|edits| edits.len() <= self.most_changes);
        let signed_or_not = lists.flat_map(|edits| [edits.clone(), [edits, vec![Edit::sign()]].concat()]);
        let mut states = signed_or_not.filter_map(|edits| start.clone().with(&edits).ok());
        states.find(|state| state.verdict() == self.verdict && self.mark(state).is_right)
    }
}

fn likely_changes(state: &State) -> Vec<Edit> {
    const MOST_NAMES: usize = 10;
    let world = state.world();
    let values = |field: Field| -> Vec<String> {
        match (field, field.kind()) {
            _ if field.is_prose() => Vec::new(),
            (Field::Operation, _) => world.contracts.iter().take(MOST_NAMES).map(|one| one.operation.clone()).collect(),
            (Field::Target, _) => world.assets.iter().take(MOST_NAMES).map(|one| one.alias.clone()).collect(),
            (_, FieldKind::Identity) => world.identities.iter().take(MOST_NAMES).map(|one| one.name.clone()).collect(),
            (_, FieldKind::Switch) => vec![(state.get(field) == "false").to_string()],
            (_, FieldKind::Choice(choices)) => choices.into_iter().map(|(id, _)| id.into()).collect(),
            (_, FieldKind::Number(most)) => [1, 30, most].map(|number| number.to_string()).into(),
            (_, FieldKind::Text) => vec![String::new()],
            (_, FieldKind::Arguments) => vec![r#"{"extra":"text"}"#.into()],
        }
    };
    Field::ALL.iter().flat_map(|&field| values(field).into_iter().map(move |value| Edit::new(field, value))).collect()
}

impl Answer {
    /// The answer that a record of this state gives.
    pub fn record_of(state: &State) -> Self {
        Self::Record { edits: state.edits(), without: state.without() }
    }
}
