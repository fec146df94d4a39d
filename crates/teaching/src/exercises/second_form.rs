//! A second form of an exercise: the same questions, about other facts.
//!
//! A ready lesson has one, and hand-ins name its tasks. So the same task must always give the same second form.

use broker_engine::{Design, Edit, Field, Fix, Gate, Scenario, State, Ticket, Verdict};

use super::{exercise::Exercise, plain_words::with_own_titles};
use crate::{
    link::{Link, LinkKey},
    tasks::{
        answer::Answer,
        gates_off::with_gates_off,
        open_task::{Key, OpenTask},
        task::{Ask, Task},
    },
};

/// What [`Exercise::second_form`] made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecondForm {
    /// It is no sitting yet.
    pub exercise: Exercise,
    /// The numbers of the tasks that stay as they were, since no other facts ask the same thing.
    pub unchanged: Vec<usize>,
}

impl Exercise {
    /// Gives each task other facts, wherever the engine finds that it still makes the same point.
    pub fn second_form(&self) -> SecondForm {
        // In another order, or the answers could be given from memory.
        let mixed = || self.tasks.iter().skip(1).step_by(2).chain(self.tasks.iter().step_by(2));
        let others: Vec<_> = mixed().map(other_form).collect();
        let unchanged = others.iter().zip(1..).filter(|(other, _)| other.is_none()).map(|(_, number)| number).collect();
        let tasks =
            with_own_titles(others.into_iter().zip(mixed()).map(|(other, task)| other.unwrap_or_else(|| task.clone())));
        SecondForm {
            exercise: Self { title: format!("{} (second form)", self.title), sitting: None, tasks, ..self.clone() },
            unchanged,
        }
    }
}

/// What a task teaches: the verdict, how each gate fails, and the kind of answer.
#[derive(PartialEq)]
struct Point {
    verdict: Verdict,
    failures: Vec<(Gate, &'static str)>,
    answer: String,
}

impl Point {
    fn of(open_task: &OpenTask) -> Self {
        let answer = match &open_task.key {
            Key::Repair(Fix::Edits(edits)) => edits.iter().map(|edit| edit.field.id()).collect(),
            Key::VoidApproval => (open_task.key() == Answer::Impossible).to_string(),
            Key::Approve(queue) => queue.wrong_cards().to_string(),
            Key::Record(goal, _) => goal.key_value(),
            Key::Forgery(_) => String::new(),
            Key::Verdict
            | Key::Outcome(..)
            | Key::Ticket(..)
            | Key::Repair(Fix::Blocked(_))
            | Key::MissingGate(..)
            | Key::Limit(..)
            | Key::Policy(_)
            | Key::ReadRecord(_) => open_task.key().to_string(),
        };
        let failures = open_task.decision.failures().map(|result| (result.gate, result.code)).collect();
        Self { verdict: open_task.decision.verdict, failures, answer }
    }
}

fn other_form(task: &Task) -> Option<Task> {
    let (first, link) = (task.open().ok()?, task.read_link().ok()?);
    // The first form's title and prompt may name its facts.
    let task_on = |link: &Link| Task {
        locked: task.locked.clone(),
        any_gate: task.any_gate,
        written: task.written.clone(),
        ..Task::plainly_worded(task.ask, link)
    };
    let point = Point::of(&first);
    let fits = |link: &Link| {
        task_on(link).open().is_ok_and(|other| {
            other.id != first.id && Point::of(&other) == point && other.needs_no_change() == first.needs_no_change()
        })
    };
    let other = match task.ask {
        Ask::Policy => None,
        Ask::Ticket => other_tickets(&link, first.ticket()?.1).find(fits),
        Ask::Record if link.option(LinkKey::Goal).is_some() => None,
        Ask::Record => other_scenarios(&link).find(fits),
        Ask::Verdict
        | Ask::Outcome
        | Ask::Repair
        | Ask::VoidApproval
        | Ask::MissingGate
        | Ask::Limit
        | Ask::Approve
        | Ask::ReadRecord
        | Ask::Forgery => with_other_facts(link, fits),
    };
    other.as_ref().map(task_on)
}

fn other_tickets(link: &Link, design: Design) -> impl Iterator<Item = Link> {
    let keys = move |ticket: &Ticket| vec![(LinkKey::Ticket, ticket.id.clone()), (LinkKey::Design, design.id().into())];
    Ticket::all().iter().map(move |ticket| Link { state: link.state.clone(), options: keys(ticket) })
}

fn other_scenarios(link: &Link) -> impl Iterator<Item = Link> {
    let states =
        Scenario::shipped().iter().filter_map(|scenario| State::new(scenario.clone()).with(&link.state.edits()).ok());
    states.map(|state| with_gates_off(state, &link.state.without()).into())
}

/// Changes as many of the operation, the target, the count and the clock as it can.
fn with_other_facts(mut link: Link, fits: impl Fn(&Link) -> bool) -> Option<Link> {
    if link.option(LinkKey::Card).is_some() {
        link.options.rotate_left(2);
    }
    for field in [Field::Operation, Field::Target, Field::ObjectCount, Field::Minute] {
        let states = other_values(&link.state, field)
            .into_iter()
            .flat_map(|value| ways_to_change(&link.state, &Edit::new(field, value)));
        let found = states.map(|state| Link { state, options: link.options.clone() }).find(&fits);
        link = found.unwrap_or(link);
    }
    Some(link).filter(fits)
}

fn other_values(state: &State, field: Field) -> Vec<String> {
    const MOST_TRIED: usize = 12;
    let (world, now, effect) =
        (state.world(), state.get(field), state.resolve().contract().map(|contract| contract.effect));
    let values: Vec<String> = match (field, now.parse::<u32>()) {
        (Field::Operation, _) => {
            world.contracts.iter().filter(|one| Some(one.effect) == effect).map(|one| one.operation.clone()).collect()
        }
        (Field::Target, _) => world.assets.iter().map(|one| one.alias.clone()).collect(),
        (Field::ObjectCount, Ok(count @ 2..)) => {
            [count + count / 2, count - count / 3].map(|count| count.to_string()).into()
        }
        (Field::Minute, Ok(minute)) => [minute + 35, minute + 5].map(|minute| minute.to_string()).into(),
        _ => Vec::new(),
    };
    values.into_iter().filter(|value| *value != now).take(MOST_TRIED).collect()
}

/// A fact can have been different all along, or have changed since the signing, or have been signed again.
fn ways_to_change(state: &State, edit: &Edit) -> Vec<State> {
    let start = State::new(state.scenario().clone());
    let signing = |state: &State| state.approval_card().is_signed.then(Edit::sign);
    let own_edits = state.edits().into_iter().filter(|own| own.field != edit.field);
    let all_along: Vec<_> = [edit.clone()].into_iter().chain(signing(&start)).chain(own_edits).collect();
    let signed_again: Vec<_> = [edit.clone()].into_iter().chain(signing(state)).collect();
    let ways =
        [start.with(&all_along), state.clone().with(std::slice::from_ref(edit)), state.clone().with(&signed_again)];
    ways.into_iter().flatten().map(|changed| with_gates_off(changed, &state.without())).collect()
}
