//! A class's hand-ins, scored against the instructor's own copy of the sitting.

use std::{cmp::Reverse, collections::BTreeMap};

use broker_engine::spreadsheet;
use serde_json::Value;

use crate::{
    exercises::open_exercise::OpenExercise,
    tasks::{answer::Answer, open_task::OpenTask, task::Task},
};

/// People by tasks.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradebook {
    /// The exercise, and its tasks.
    pub sitting: OpenExercise,
    /// One for each submission in the order that they came, then one for each other person with plain records.
    pub rows: Vec<Row>,
    /// For each task, how many people got it wrong. Duplicates are left out.
    pub missed_tasks: Vec<usize>,
    /// For each gate in [`Gate::ALL`](broker_engine::Gate::ALL), how many wrong answers misjudged it.
    pub missed_gates: Vec<usize>,
    /// Names and notes of the files that were neither submissions nor records.
    pub(crate) strays: Vec<(String, String)>,
}

/// One hand-in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// The file or code that it came from.
    pub source: String,
    /// The name that the trainee typed, or that their records came under.
    pub name: String,
    /// For each task, the answer and whether it is right. It is empty if the hand-in has no score, as a duplicate has none.
    pub answers: Vec<Option<(Answer, bool)>>,
    /// For each task, what they wrote.
    pub written: Vec<String>,
    /// What the instructor should know about it.
    pub flags: Vec<String>,
    /// Whether a fuller hand-in of the same attempt counts in its place.
    pub is_duplicate: bool,
    /// Its place among the submissions that were handed in, if it is one.
    pub position: Option<usize>,
    /// The places of the other submissions that the instructor has joined to it.
    pub joined: Vec<usize>,
    /// The places of its plain records among the other files.
    pub records: Vec<usize>,
    pub(crate) attempt_id: Option<String>,
    pub(crate) person_id: Option<String>,
}

/// One answer to a task, and how many gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chosen {
    /// In words.
    pub answer: String,
    /// How many people.
    pub count: usize,
    /// Whether it is right.
    pub is_right: bool,
}

impl Row {
    /// How many answers are right, if it could be read, is work on this exercise, and counts.
    pub fn score(&self) -> Option<usize> {
        (!self.answers.is_empty()).then(|| self.answers.iter().flatten().filter(|(_, is_right)| *is_right).count())
    }
}

impl Gradebook {
    /// Whether anyone has handed in work on this sitting.
    pub fn has_scores(&self) -> bool {
        self.people().next().is_some()
    }

    /// The rows that count.
    pub fn people(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.score().is_some())
    }

    /// What the class answered to one task, the commonest first. It names nobody.
    pub fn chosen(&self, open_task: &OpenTask) -> Vec<Chosen> {
        let task = self.sitting.open_tasks.iter().position(|own| own.id == open_task.id);
        let mut counts = BTreeMap::<_, usize>::new();
        for (answer, is_right) in self.people().filter_map(|row| row.answers.get(task?)?.as_ref()) {
            *counts.entry((answer.to_string(), *is_right)).or_default() += 1;
        }
        let mut chosen: Vec<_> =
            counts.into_iter().map(|((answer, is_right), count)| Chosen { answer, count, is_right }).collect();
        chosen.sort_by_key(|chosen| Reverse(chosen.count));
        chosen
    }

    pub(crate) fn put_rows_in_order(&mut self) {
        self.rows.sort_by_key(|row| row.position.unwrap_or(usize::MAX));
    }

    /// The tasks as trainees read them.
    pub fn tasks(&self) -> Vec<Task> {
        self.sitting.exercise.clone().worded_for_trainees().tasks
    }

    /// The table as CSV. A task's cell is 1 if right, 0 if wrong, and empty if unanswered. Written answers come last.
    pub fn to_csv(&self) -> String {
        let tasks = self.tasks();
        let tasks = || tasks.iter().enumerate();
        let with_questions = || tasks().filter(|(_, task)| !task.written.is_empty());

        let mut headings = Vec::from(["name", "source", "score", "out_of"].map(Value::from));
        headings.extend(tasks().map(|(place, task)| format!("Task {}: {}", place + 1, task.title).into()));
        headings.push("notes".into());
        headings.extend(
            with_questions().map(|(place, task)| format!("Task {}, in writing: {}", place + 1, task.written).into()),
        );

        let line = |name: Value, row: &Row| {
            let mut cells =
                vec![name, row.source.as_str().into(), row.score().into(), row.score().map(|_| tasks().count()).into()];
            let result = |place| {
                row.answers
                    .get(place)
                    .and_then(Option::as_ref)
                    .map(|(_, is_right): &(Answer, bool)| u8::from(*is_right))
            };
            cells.extend(tasks().map(|(place, _)| result(place).into()));
            cells.push(row.flags.join(" ").into());
            cells.extend(with_questions().map(|(place, _)| row.written.get(place).cloned().into()));
            cells
        };
        let mut lines = vec![headings];
        lines.extend(self.rows.iter().map(|row| line(row.name.as_str().into(), row)));
        for (source, note) in &self.strays {
            lines.push(line(Value::Null, &Row { source: source.clone(), flags: vec![note.clone()], ..Row::default() }));
        }
        spreadsheet(&lines)
    }
}
