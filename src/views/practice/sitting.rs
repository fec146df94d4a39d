use broker_teaching::{OpenExercise, Submission};
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    state::{Draft, ExerciseAnswers, Navigation},
};

/// One trainee at one exercise.
#[derive(Clone, Copy)]
pub struct Sitting {
    /// Another tab may have laid it out for another version, so it is used through [`Sitting::work`].
    pub draft: Draft<ExerciseAnswers>,
    pub exercise: StoredValue<(OpenExercise, Submission)>,
    pub navigation: Navigation,
    pub current: Memo<usize>,
    /// What an LMS has kept of each first answer, even where it had no room for the answer itself.
    pub results: StoredValue<Vec<Option<bool>>>,
    pub total: usize,
}

impl Sitting {
    fn lay_out(self, work: &ExerciseAnswers) -> ExerciseAnswers {
        let (exercise, blank) = &*self.exercise.read_value();
        work.laid_out(blank.clone(), exercise.open_tasks())
    }

    pub fn work(self) -> ExerciseAnswers {
        self.lay_out(&self.draft.read())
    }

    pub fn edit(self, change: impl FnOnce(&mut ExerciseAnswers)) {
        self.draft.edit(|work| {
            *work = self.lay_out(work);
            change(work);
        });
    }

    pub fn submission(self) -> Submission {
        self.work().submission.cut_to(self.total)
    }

    pub fn is_answered(self, task: usize) -> bool {
        self.submission().answer(task).is_some() || matches!(self.results.read_value().get(task), Some(Some(_)))
    }

    /// Past the last task comes handing in.
    pub fn go_to(self, task: usize) {
        if task < self.total {
            self.navigation.go(|route| (route.task, route.section, route.trace) = (Some(task + 1), None, None));
        }
        focus::lead_to(if task < self.total { ".task-steps" } else { ".hand-in" }, Align::Top);
    }
}
