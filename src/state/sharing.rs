//! From the exercise that is chosen in Teach to its sitting.

use broker_teaching::{Exercise, OpenExercise};

use super::{answer_keys::AnswerKeys, exercise_drafts::ExerciseDrafts};
use crate::browser::random_id;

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
        let (exercise, sittings) = (self.exercise(), self.sittings.read());
        let Some(sitting) = exercise.sitting.as_deref().and_then(|id| sittings.find(id)) else {
            return Sharing::NotYet;
        };
        let open =
            |exercise: &Exercise| keys.open_tasks(exercise).map(|open_tasks| OpenExercise::new(exercise, open_tasks));
        match (open(&exercise), open(sitting)) {
            (Ok(now), Ok(then)) if now.asks_the_same_as(&then) && exercise.title == sitting.title => Sharing::Shared,
            (Ok(now), Ok(then)) if now.asks_the_same_as(&then) => Sharing::Renamed(sitting.title.clone()),
            _ => Sharing::TaskChanged,
        }
    }

    /// Freezes the chosen exercise as a new sitting.
    pub fn begin_sitting(self) {
        let id = random_id();
        self.sittings.keep(&Exercise { sitting: Some(id.clone()), ..self.exercise() });
        if self.teaches_a_sitting() {
            self.choices.edit(|choices| choices.sitting = id);
        } else if self.teaches_own() {
            self.draft.edit(|draft| draft.sitting = Some(id));
        } else {
            let part = self.lesson_part().id.clone();
            self.choices.edit(|choices| drop(choices.lesson_sittings.insert(part, id)));
        }
    }

    pub fn rename_sitting(self) {
        let Exercise { sitting: id, title, .. } = self.exercise();
        self.sittings.edit(|sittings| {
            sittings.0.iter_mut().filter(|one| one.sitting == id).for_each(|one| one.title.clone_from(&title))
        });
    }

    /// The handle of the chosen exercise's sitting, if it asks for records. One that was never shared is frozen now.
    pub fn sitting_for_records(self, keys: AnswerKeys) -> Option<String> {
        let mut exercise = Some(self.exercise())
            .filter(|exercise| exercise.asks_for_records() && keys.open_tasks(exercise).is_ok())?;
        if matches!(self.sharing(keys), Sharing::NotYet | Sharing::TaskChanged) {
            exercise.sitting = None;
            self.sittings.keep(&exercise);
        }
        Some(exercise.handle())
    }

    /// Whether there is any sign that this browser's owner teaches an exercise, and does not only take it.
    pub fn is_taught_here(self, exercise: &Exercise) -> bool {
        let handle = exercise.handle();
        let is_a_draft = || *self.draft.read() == *exercise || self.set_aside.read().list().contains(exercise);
        self.choices.read().tried == handle || self.sittings.read().find(&handle).is_some() || is_a_draft()
    }
}
