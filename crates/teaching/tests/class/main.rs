//! A class's work, as it really comes.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod files;
#[path = "../handing_in/mod.rs"]
mod handing_in;
mod mail;
mod matching;
mod old_rows;
mod plain_words;
mod records;
mod resuming;
mod second_form;
mod sittings;
mod whose;

use broker_engine::json;
use broker_teaching::{Ask, Challenges, Exercise, Gradebook, HandIns, Row, Submission, Task, TaskCache};
use handing_in::HandingIn;

fn frozen(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../tests/frozen/v1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The frozen submission gets 5 of its 7 tasks right.
fn frozen_exercise() -> Exercise {
    Exercise::from_json(&json::read(frozen("exercise.json").as_bytes()).unwrap()).unwrap()
}

fn exercise(title: &str, ids: &[&str]) -> Exercise {
    let tasks = ids.iter().map(|id| Challenges::find(id).unwrap().task.clone()).collect();
    Exercise { title: title.into(), tasks, ..Exercise::default() }
}

fn task(link: &str, ask: Ask) -> Task {
    Task { title: "Task".into(), prompt: String::new(), link: link.into(), ask, ..Task::default() }
}

/// Right answers to the first few tasks.
fn work(exercise: &Exercise, name: &str, answered: usize) -> Submission {
    let open_tasks = exercise.open(&mut TaskCache::default()).unwrap();
    let mut work = Submission::new(exercise, &open_tasks);
    work.name = name.into();
    open_tasks.iter().take(answered).enumerate().for_each(|(task, open_task)| work.attempt(task, open_task.key()));
    work
}

/// The same, as today's page hands it in.
fn attempt(exercise: &Exercise, name: &str, id: &str, answered: usize) -> Submission {
    let mut work = work(exercise, name, answered);
    work.attempt_id = Some(id.into());
    work
}

fn rows(exercise: &Exercise, file: impl AsRef<[u8]>) -> Vec<Row> {
    let mut hand_ins = HandIns::default();
    hand_ins.add_file("file", Ok(file.as_ref()));
    Gradebook::new(exercise, &hand_ins).unwrap().rows
}

fn scores(exercise: &Exercise, file: impl AsRef<[u8]>) -> Vec<Option<usize>> {
    rows(exercise, file).iter().map(Row::score).collect()
}
