//! What makes two tasks the same, and which exercise a piece of work belongs to.

use broker_engine::{Fault, Field, Story, json};
use serde_json::{Map, Value};

use crate::{Ask, Exercise, Puzzle, Submission, Task, submission::folded};

fn short_digest(value: &Value) -> String {
    json::digest(value).chars().take("sha256:".len() + 12).collect()
}

/// Names the question and the facts that it is about, however they are worded, spelt or ordered. Stored work holds
/// these ids, so a new part must be left out wherever a task does not use it.
pub(crate) fn of_meaning(puzzle: &Puzzle) -> String {
    let mut parts = Map::new();
    let mut add = |key: &str, value: Value| drop(parts.insert(key.into(), value));
    add("ask", json::value(&puzzle.task.ask));
    if let Some(queue) = puzzle.queue() {
        add("cards", queue.cards.iter().map(|card| card.edit.to_string()).collect());
    }
    if let Some(task) = puzzle.policy_task() {
        add("workshop", task.meaning.as_str().into());
    } else if let Some((ticket, design)) = puzzle.ticket() {
        add("ticket", ticket.id.as_str().into());
        add("design", design.id().into());
        let read = |output: &str| json::read(output.as_bytes()).unwrap_or_else(|_| output.into());
        add("reader_output", puzzle.reader_output().map(read).unwrap_or_default());
    } else {
        let mut file = puzzle.state.to_scenario_json(Story::default());
        if let Some(fields) = file.get_mut("fields").and_then(Value::as_object_mut) {
            fields.shift_remove(Field::Rationale.id());
            fields.shift_remove(Field::EvidenceGoal.id());
        }
        for key in ["fields", "signed", "without"] {
            add(key, file.get(key).cloned().unwrap_or_default());
        }
        let scenario = puzzle.state.scenario();
        add("world", if scenario.has_custom_world() { scenario.world_digest() } else { "" }.into());
    }
    // Sets, as the keys of an object: the digest sorts those.
    if matches!(puzzle.task.ask, Ask::Repair | Ask::VoidApproval) {
        puzzle.task.locked.iter().for_each(|field| add(&format!("locked {field}"), true.into()));
    }
    let times = |fault: &Fault| puzzle.faults().iter().filter(|other| *other == fault).count();
    puzzle.faults().iter().for_each(|fault| add(&format!("fault {}", fault.id()), times(fault).into()));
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
        short_digest(&vec![task.link.as_str().into(), json::value(&task.ask), json::value(&locked)].into())
    };
    (0..task.locked.len().max(1)).rev().take(Field::ALL.len()).map(with_last_at).collect()
}

/// An exercise with its tasks opened, which work can be matched to.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenExercise {
    pub(crate) title: String,
    pub(crate) puzzles: Vec<Puzzle>,
    digest: String,
    is_ready_lesson: bool,
}

/// How closely work fits an exercise. The greater is the closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    pub(crate) has_same_tasks: bool,
    pub(crate) is_named: bool,
    pub(crate) shared_tasks: usize,
}

impl OpenExercise {
    /// An exercise, and what opening it gave.
    pub fn new(exercise: &Exercise, puzzles: Vec<Puzzle>) -> Self {
        let is_ready_lesson = exercise.lesson().is_some();
        Self { title: exercise.title.clone(), puzzles, digest: exercise.digest(), is_ready_lesson }
    }

    /// Its tasks.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// How closely this work fits, if it is work on this exercise or on another version of it.
    ///
    /// Many exercises share built-in challenges, so shared tasks alone show nothing: another version also has the same
    /// title. The first version of a submission holds no title, and must share more than half of the tasks of each. A
    /// ready lesson has no other versions.
    pub fn fit(&self, work: &Submission) -> Option<Fit> {
        let shared_tasks = work.places_of(&self.puzzles).iter().flatten().count();
        let most_tasks = self.puzzles.len().max(work.task_count());
        let is_exact = work.exercise == self.digest;
        let is_named = is_exact || folded(&work.title) == folded(&self.title);
        let is_version =
            if work.title.is_empty() { 2 * shared_tasks > most_tasks } else { is_named && shared_tasks > 0 };
        let has_same_tasks = shared_tasks == most_tasks;
        let fits = is_exact || has_same_tasks || is_version && !self.is_ready_lesson;
        fits.then_some(Fit { has_same_tasks, is_named, shared_tasks })
    }
}
