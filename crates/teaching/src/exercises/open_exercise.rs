//! Which sitting a piece of work belongs to.

use super::{exercise::Exercise, submission::Submission};
use crate::tasks::open_task::OpenTask;

/// An exercise with its tasks opened, which work can be matched to.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenExercise {
    /// The exercise.
    pub exercise: Exercise,
    /// Its tasks.
    pub open_tasks: Vec<OpenTask>,
    pub(crate) digest: String,
    pub(crate) is_ready_lesson: bool,
}

/// How closely work fits an exercise. The greater is the closer. Only work from before sittings can fit in part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    pub(crate) has_same_tasks: bool,
    pub(crate) is_named: bool,
    /// How many of the exercise's tasks the work has.
    pub shared_tasks: usize,
}

impl OpenExercise {
    /// An exercise, and what opening it gave.
    pub fn new(exercise: &Exercise, open_tasks: Vec<OpenTask>) -> Self {
        let is_ready_lesson = exercise.lesson_part().is_some();
        Self { exercise: exercise.clone(), open_tasks, digest: exercise.digest(), is_ready_lesson }
    }

    /// Whether the two ask the same things in the same way, however they are worded or ordered.
    pub fn asks_the_same_as(&self, other: &Self) -> bool {
        let has_its_question = |own: &OpenTask| {
            other.open_tasks.iter().any(|theirs| (&theirs.id, &theirs.task.written) == (&own.id, &own.task.written))
        };
        self.exercise.test == other.exercise.test
            && self.open_tasks.iter().all(has_its_question)
            && self.has_the_tasks_of(&Submission::new(&other.exercise, &other.open_tasks))
    }

    pub(crate) fn has_the_tasks_of(&self, work: &Submission) -> bool {
        work.task_count() == self.open_tasks.len() && work.places_of(&self.open_tasks).iter().all(Option::is_some)
    }

    /// The sitting that this work names, which has the same tasks.
    pub(crate) fn for_sitting_of(&self, work: &Submission) -> Self {
        let title = if work.title.trim().is_empty() { &self.exercise.title } else { &work.title };
        let exercise = Exercise { title: title.clone(), sitting: work.sitting.clone(), ..self.exercise.clone() };
        Self::new(&exercise, self.open_tasks.clone())
    }

    /// How closely this work fits, if it is work on this sitting.
    pub fn fit(&self, work: &Submission) -> Option<Fit> {
        if work.sitting != self.exercise.sitting {
            return None;
        }
        if work.is_before_sittings() {
            return self.fit_by_title(work);
        }
        self.has_the_tasks_of(work).then_some(Fit {
            has_same_tasks: true,
            is_named: true,
            shared_tasks: self.open_tasks.len(),
        })
    }
}
