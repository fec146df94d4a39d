use broker_teaching::{OpenExercise, Submission};
use leptos::prelude::*;

use crate::{
    browser::{
        focus::{self, Align},
        random_id,
    },
    state::{Draft, ExerciseAnswers, Navigation},
};

/// One trainee's attempt at one sitting.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// Another tab may have its tasks in another order, so it is used through [`Attempt::work`].
    pub draft: Draft<ExerciseAnswers>,
    pub exercise: StoredValue<(OpenExercise, Submission)>,
    pub navigation: Navigation,
    pub current: Memo<usize>,
    /// What an LMS has kept of each first answer, even where it had no room for the answer itself.
    pub results: StoredValue<Vec<Option<bool>>>,
    pub total: usize,
}

impl Attempt {
    fn lay_out(self, work: &ExerciseAnswers) -> ExerciseAnswers {
        let (exercise, blank) = &*self.exercise.read_value();
        work.laid_out(blank.clone(), &exercise.open_tasks)
    }

    pub fn work(self) -> ExerciseAnswers {
        self.lay_out(&self.draft.read())
    }

    pub fn edit(self, change: impl FnOnce(&mut ExerciseAnswers)) {
        self.draft.edit(|work| {
            let is_new = work.submission == Submission::default();
            *work = self.lay_out(work);
            if is_new {
                work.submission.attempt_id = Some(random_id() + &random_id());
            }
            change(work);
        });
    }

    pub fn submission(self) -> Submission {
        self.work().submission.cut_to(self.total)
    }

    /// Whether it is a test that is still to be handed in.
    pub fn holds_feedback(self) -> bool {
        self.exercise.read_value().0.exercise.test && !self.draft.read().submission.is_closed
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
