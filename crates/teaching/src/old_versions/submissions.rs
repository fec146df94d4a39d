//! Versions 1 and 2 of a submission, which name no sitting and no attempt.

use crate::{
    exercises::{
        open_exercise::{Fit, OpenExercise},
        submission::{Submission, folded},
    },
    teach::sheet::AttemptKey,
};

impl Submission {
    /// Two of them with one name are one attempt.
    pub(crate) fn attempt_by_name(&self) -> Option<AttemptKey> {
        Some(self.person()).filter(|name| self.is_before_sittings() && !name.is_empty()).map(AttemptKey::Name)
    }
}

impl OpenExercise {
    /// Versions 1 and 2 of a submission keep the scores that they had, on other versions of their exercise too.
    ///
    /// Many exercises share built-in challenges, so another version also has the same title. Version 1 holds no title,
    /// and must share more than half of the tasks of each. A ready lesson has no other versions.
    pub(crate) fn fit_by_title(&self, work: &Submission) -> Option<Fit> {
        let shared_tasks = work.places_of(&self.open_tasks).iter().flatten().count();
        let most_tasks = self.open_tasks.len().max(work.task_count());
        let is_exact = work.exercise == self.digest;
        let is_named = is_exact || folded(&work.title) == folded(&self.exercise.title);
        let is_version =
            if work.title.is_empty() { 2 * shared_tasks > most_tasks } else { is_named && shared_tasks > 0 };
        let has_same_tasks = shared_tasks == most_tasks;
        let fits = is_exact || has_same_tasks || is_version && !self.is_ready_lesson;
        fits.then_some(Fit { has_same_tasks, is_named, shared_tasks })
    }
}
