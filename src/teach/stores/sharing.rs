//! From the exercise that is chosen in Teach to its sitting.

use broker_store::Work;
use broker_teaching::{Exercise, OpenExercise};

use super::exercise_drafts::ExerciseDrafts;
use crate::{browser::random_id, practice::stores::AnswerKeys};

/// How the chosen exercise stands to the sitting that it was last shared as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sharing {
    NotYet,
    TaskChanged,
    /// That may be a mended typing mistake, or a second test. It holds the sitting's title.
    Renamed(String),
    Shared,
}

impl ExerciseDrafts {
    pub fn sharing(self, keys: AnswerKeys) -> Sharing {
        if self.teaches_a_sitting() {
            return Sharing::Shared;
        }
        let exercise = self.exercise();
        let Some(sitting) = exercise.sitting.as_deref().and_then(|id| self.sitting(id)) else {
            return Sharing::NotYet;
        };
        let open =
            |exercise: &Exercise| keys.open_tasks(exercise).map(|open_tasks| OpenExercise::new(exercise, open_tasks));
        match (open(&exercise), open(&sitting)) {
            (Ok(now), Ok(then)) if now.asks_the_same_as(&then) && exercise.title == sitting.title => Sharing::Shared,
            (Ok(now), Ok(then)) if now.asks_the_same_as(&then) => Sharing::Renamed(sitting.title.clone()),
            _ => Sharing::TaskChanged,
        }
    }

    /// Freezes the chosen exercise as a new sitting.
    pub fn begin_sitting(self) {
        let (id, exercise) = (random_id(), self.exercise());
        let (is_a_sitting, is_own, part) = (self.teaches_a_sitting(), self.teaches_own(), self.lesson_part());
        self.saved.act(|work| work.keep_sittings([Exercise { sitting: Some(id.clone()), ..exercise }]));
        if is_a_sitting {
            self.choose_sitting(id);
        } else if is_own {
            self.edit_draft(|draft| draft.sitting = Some(id));
            self.choose_own();
        } else {
            self.choose(|choices| drop(choices.lesson_sittings.insert(part.id.clone(), id)));
        }
    }

    pub fn rename_sitting(self) {
        self.saved.act(Work::rename_sitting);
    }

    /// The handle of the chosen exercise's sitting, if it asks for records. One that was never shared is frozen now.
    pub fn sitting_for_records(self, keys: AnswerKeys) -> Option<String> {
        let mut exercise = Some(self.exercise())
            .filter(|exercise| exercise.asks_for_records() && keys.open_tasks(exercise).is_ok())?;
        if matches!(self.sharing(keys), Sharing::NotYet | Sharing::TaskChanged) {
            exercise.sitting = None;
            self.saved.act(|work| work.keep_sittings([exercise.clone()]));
        }
        Some(exercise.handle())
    }

    /// Whether there is any sign that this browser's owner teaches an exercise, and does not only take it.
    pub fn is_taught_here(self, exercise: &Exercise) -> bool {
        let handle = exercise.handle();
        let is_a_draft = || self.drafts().iter().any(|draft| **draft == *exercise);
        self.choices.read().tried == handle || self.sitting(&handle).is_some() || is_a_draft()
    }
}
