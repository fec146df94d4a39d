//! A class's submissions, scored against the instructor's own copy of the exercise.

use broker_engine::spreadsheet;
use serde_json::Value;

use crate::{answer::Answer, open_task::OpenTask};

/// People by tasks.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradebook {
    /// The exercise's title.
    pub title: String,
    /// The tasks.
    pub open_tasks: Vec<OpenTask>,
    /// One for each submission, in the order that they came.
    pub rows: Vec<Row>,
    /// For each task, how many people got it wrong. Duplicates are left out.
    pub missed_tasks: Vec<usize>,
    /// For each gate in [`Gate::ALL`](broker_engine::Gate::ALL), how many wrong answers misjudged it.
    pub missed_gates: Vec<usize>,
    /// Names and notes of the files that were no submissions.
    pub(crate) strays: Vec<(String, String)>,
}

/// One submission.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// The file or code that it came from.
    pub source: String,
    /// The name that the trainee typed.
    pub name: String,
    /// For each task, the answer and whether it is right. It is empty if the submission has no score.
    pub answers: Vec<Option<(Answer, bool)>>,
    /// What the instructor should know about it.
    pub flags: Vec<String>,
    /// Whether a fuller submission with the same name counts in its place.
    pub is_duplicate: bool,
    /// Its place among the submissions that were handed in.
    pub position: usize,
}

impl Row {
    /// How many answers are right, if it could be read and is work on this exercise.
    pub fn score(&self) -> Option<usize> {
        (!self.answers.is_empty()).then(|| self.answers.iter().flatten().filter(|(_, is_right)| *is_right).count())
    }
}

impl Gradebook {
    /// The table as CSV, with a row for every file. A task's cell is 1 if right, 0 if wrong, and empty if unanswered.
    pub fn to_csv(&self) -> String {
        let line = |first: [Value; 4], tasks: &mut dyn Iterator<Item = Value>, notes: String| -> Vec<Value> {
            let tasks = tasks.chain(std::iter::repeat(Value::Null)).take(self.open_tasks.len());
            first.into_iter().chain(tasks).chain([notes.into()]).collect()
        };
        let mut titles = self
            .open_tasks
            .iter()
            .zip(1..)
            .map(|(open_task, number)| format!("Task {number}: {}", open_task.task.title).into());
        let mut lines = vec![line(["name", "source", "score", "out_of"].map(Value::from), &mut titles, "notes".into())];
        for row in &self.rows {
            let first = [
                row.name.as_str().into(),
                row.source.as_str().into(),
                row.score().into(),
                row.score().map(|_| self.open_tasks.len()).into(),
            ];
            let mut cells =
                row.answers.iter().map(|answer| answer.as_ref().map(|(_, is_right)| u8::from(*is_right)).into());
            lines.push(line(first, &mut cells, row.flags.join(" ")));
        }
        for (source, note) in &self.strays {
            lines.push(line(
                [Value::Null, source.as_str().into(), Value::Null, Value::Null],
                &mut std::iter::empty(),
                note.clone(),
            ));
        }
        spreadsheet(&lines)
    }
}
