//! Which exercise a piece of work belongs to.

use crate::{
    exercise::Exercise,
    open_task::OpenTask,
    submission::{Submission, folded},
};

/// An exercise with its tasks opened, which work can be matched to.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenExercise {
    pub(crate) title: String,
    pub(crate) open_tasks: Vec<OpenTask>,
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
    pub fn new(exercise: &Exercise, open_tasks: Vec<OpenTask>) -> Self {
        let is_ready_lesson = exercise.lesson().is_some();
        Self { title: exercise.title.clone(), open_tasks, digest: exercise.digest(), is_ready_lesson }
    }

    /// Its tasks.
    pub fn open_tasks(&self) -> &[OpenTask] {
        &self.open_tasks
    }

    /// How closely this work fits, if it is work on this exercise or on another version of it.
    ///
    /// Many exercises share built-in challenges, so shared tasks alone show nothing: another version also has the same
    /// title. The first version of a submission holds no title, and must share more than half of the tasks of each. A
    /// ready lesson has no other versions.
    pub fn fit(&self, work: &Submission) -> Option<Fit> {
        let shared_tasks = work.places_of(&self.open_tasks).iter().flatten().count();
        let most_tasks = self.open_tasks.len().max(work.task_count());
        let is_exact = work.exercise == self.digest;
        let is_named = is_exact || folded(&work.title) == folded(&self.title);
        let is_version =
            if work.title.is_empty() { 2 * shared_tasks > most_tasks } else { is_named && shared_tasks > 0 };
        let has_same_tasks = shared_tasks == most_tasks;
        let fits = is_exact || has_same_tasks || is_version && !self.is_ready_lesson;
        fits.then_some(Fit { has_same_tasks, is_named, shared_tasks })
    }
}
