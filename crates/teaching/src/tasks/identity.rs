//! What makes two tasks the same.

use broker_engine::{Fault, Field, json};
use serde_json::{Map, Value, json};

use super::{
    open_task::{Key, OpenTask},
    state_identity::{add_state, short_digest},
    task::{Ask, Task},
};

/// Names the question and the facts that it is about, however they are worded, spelt or ordered. Stored work holds
/// these ids, so a new part must be left out wherever a task does not use it.
pub(crate) fn of_meaning(open_task: &OpenTask) -> String {
    let mut parts = Map::new();
    let mut add = |key: &str, value: Value| drop(parts.insert(key.into(), value));
    add("ask", json::value(&open_task.task.ask));
    match &open_task.key {
        Key::Policy(task) => add("workshop", task.meaning.as_str().into()),
        Key::Ticket(_, ticket, design, _) => {
            add("ticket", ticket.id.as_str().into());
            add("design", design.id().into());
            let read = |output: &str| json::read(output.as_bytes()).unwrap_or_else(|_| output.into());
            add("reader_output", open_task.reader_output().map(read).unwrap_or_default());
        }
        Key::Approve(queue) => {
            add("cards", queue.cards.iter().map(|card| card.edit.to_string()).collect());
            add_state(&open_task.state, &mut add);
        }
        Key::Record(goal, _) => {
            add("goal", json!([goal.key_value(), goal.without]));
            add_state(&open_task.state, &mut add);
        }
        Key::ReadRecord(reading) => {
            add("goal", reading.question.id().into());
            add_state(&open_task.state, &mut add);
        }
        Key::Verdict
        | Key::Outcome(..)
        | Key::Repair(_)
        | Key::VoidApproval
        | Key::MissingGate(..)
        | Key::Limit(..)
        | Key::Forgery(_) => {
            add_state(&open_task.state, &mut add);
        }
    }
    // Sets, as the keys of an object: the digest sorts those.
    if matches!(open_task.task.ask, Ask::Repair | Ask::VoidApproval) {
        open_task.task.locked.iter().for_each(|field| add(&format!("locked {field}"), true.into()));
    }
    let times = |fault: &Fault| open_task.faults().iter().filter(|other| *other == fault).count();
    open_task.faults().iter().for_each(|fault| add(&format!("fault {}", fault.id()), times(fault).into()));
    short_digest(&parts.into())
}

/// The first version of a submission named a task as it was written, with its locks in the order that they were
/// ticked. Ticking one again moved it to the end, so the last lock is tried in every place, its own first.
pub(crate) fn first_ids(task: &Task) -> Vec<String> {
    let with_last_at = |place: usize| {
        let mut locked = task.locked.clone();
        if let Some(last) = locked.pop() {
            locked.insert(place, last);
        }
        short_digest(&json!([task.link, task.ask, locked]))
    };
    (0..task.locked.len().max(1)).rev().take(Field::ALL.len()).map(with_last_at).collect()
}
