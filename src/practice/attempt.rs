use broker_store::{ExerciseAnswers, Kind, TakenExercise};
use broker_teaching::{OpenExercise, Submission};
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    navigation::Navigation,
    saved::SavedWork,
};

/// One trainee's attempt at one sitting.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub saved: SavedWork,
    /// With its tasks in this tab's order, which another tab may not share.
    pub answers: Memo<ExerciseAnswers>,
    pub exercise: StoredValue<(OpenExercise, Submission)>,
    pub link: StoredValue<TakenExercise>,
    pub navigation: Navigation,
    pub current: Memo<usize>,
    /// What an LMS has kept of each first answer, even where it had no room for the answer itself.
    pub results: StoredValue<Vec<Option<bool>>>,
    pub total: usize,
}

impl Attempt {
    pub fn edit(self, change: impl FnOnce(&mut ExerciseAnswers)) {
        let (exercise, blank) = &*self.exercise.read_value();
        self.saved.act(|work| {
            work.edit_answers(exercise, blank, change);
            work.take_exercise(&self.link.read_value());
        });
    }

    pub fn erase(self) {
        let (exercise, _) = &*self.exercise.read_value();
        let what = format!("The work on “{}” is erased.", exercise.exercise.title);
        self.saved.remove(Kind::Attempt, what, |work| work.erase_answers(exercise));
    }

    pub fn submission(self) -> Submission {
        self.answers.read().submission.clone().cut_to(self.total)
    }

    pub fn is_closed(self) -> bool {
        self.answers.read().submission.is_closed
    }

    /// Whether it is a test that is still to be handed in.
    pub fn holds_feedback(self) -> bool {
        self.exercise.read_value().0.exercise.test && !self.is_closed()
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
