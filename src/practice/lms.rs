//! An exercise inside an LMS. The package's launch page gives the learner's work, and hears of each change to it.

use broker_engine::{InputError, json};
use broker_store::Working;
use broker_teaching::{Answer, OpenTask, Resume};
use leptos::prelude::*;
use serde_json::Value;

use super::attempt::Attempt;
use crate::browser::frame;

/// Takes up the work in a link's `lms` key, and from then on reports to the launch page.
pub fn connect_to_lms(attempt: Attempt, launch: &str, open_tasks: Vec<OpenTask>) -> Result<(), InputError> {
    let launch = json::read(launch.as_bytes())?;
    let text = |key| launch.get(key).and_then(Value::as_str).unwrap_or_default();
    let (blank, resumed) = (Resume::read("", &open_tasks)?, Resume::read(text("resume"), &open_tasks));
    let start = resumed.clone().unwrap_or(blank.clone());
    let is_test = attempt.holds_feedback();
    attempt.edit(|work| {
        work.submission.name = text("name").into();
        for (index, task) in start.0.iter().enumerate() {
            work.submission.write(index, task.written.clone());
            let Some(answer) = &task.answer else { continue };
            let mut working = Working::showing(answer);
            if task.is_right.is_some() || is_test {
                work.submission.attempt(index, answer.clone());
                working.checked = Some(answer.clone());
            }
            work.working.insert(index, working);
        }
        work.submission.is_closed = is_test && start.0.iter().all(|task| task.is_right.is_some());
    });
    attempt.results.set_value(start.0.iter().map(|task| task.is_right).collect());

    let (marked, unreadable, so_far) = (open_tasks.clone(), resumed.is_err(), StoredValue::new(start));
    let standing = Memo::new(move |_| {
        let (mut standing, work) = (so_far.write_value(), attempt.answers.get());
        for (index, task) in standing.0.iter_mut().enumerate() {
            task.written = work.submission.written(index).into();
        }
        // A result is final, so each answer is marked only once.
        let open = standing.0.iter_mut().zip(&marked).enumerate().filter(|(_, (task, _))| task.is_right.is_none());
        for (index, (task, open_task)) in open {
            let half_built = || work.working.get(&index)?.policy.clone().map(Answer::Policy);
            let result = || work.submission.mark(index, open_task).map(|mark| mark.is_right);
            task.is_right = if is_test { work.submission.is_closed.then(|| result() == Some(true)) } else { result() };
            task.answer = work.submission.answer(index).cloned().or_else(half_built);
        }
        standing.clone()
    });
    Effect::new(move || {
        let (standing, task) = (standing.get(), attempt.current.get() + 1);
        // What could not be read stays in the LMS, until there is new work to replace it.
        if unreadable && standing == blank {
            return;
        }
        let answers = standing.0.iter().map(|task| task.answer.as_ref().map(Answer::to_string).unwrap_or_default());
        let message = serde_json::json!({
            "resume": standing.write(&open_tasks),
            "task": task,
            "results": Vec::from_iter(standing.0.iter().map(|task| task.is_right)),
            "answers": Vec::from_iter(answers),
            "written": Vec::from_iter(standing.0.iter().map(|task| &task.written)),
        });
        frame::tell_host("standing", &message);
    });
    resumed.map(drop)
}
