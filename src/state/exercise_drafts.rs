//! An instructor's work, which outlasts a visit to another view.

use std::collections::BTreeMap;

use broker_teaching::{Exercise, Lesson, LessonPart, Received, Task};
use leptos::prelude::untrack;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::{
    answers::LastExercise,
    draft::Draft,
    saved::{Saved, SavedAsItIs},
    saved_kind::SavedKind,
    sittings::Sittings,
    stores::Store,
};

impl Saved for Exercise {
    const KIND: SavedKind = SavedKind::Exercise;

    fn write(&self) -> Value {
        self.to_json()
    }

    fn read(saved: &Value) -> Option<Self> {
        Self::from_json(saved).ok()
    }
}

/// Drafts that something else replaced, newest first. Each stays as its file, so one that cannot be read is kept too.
#[derive(Clone, Default)]
pub struct SetAside(Vec<Value>);

impl SetAside {
    pub fn list(&self) -> Vec<Exercise> {
        self.0.iter().filter_map(Exercise::read).collect()
    }

    pub fn remove(&mut self, exercise: &Exercise) {
        self.0.retain(|file| Exercise::read(file).as_ref() != Some(exercise));
    }
}

impl Saved for SetAside {
    const KIND: SavedKind = SavedKind::DraftsSetAside;

    fn write(&self) -> Value {
        self.0.clone().into()
    }

    fn read(saved: &Value) -> Option<Self> {
        saved.as_array().cloned().map(Self)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TeachChoices {
    /// Until it is chosen, an instructor with a draft is taken to mean that.
    pub teaches_own: Option<bool>,
    /// Codes that have been pasted, and not yet added.
    #[serde(serialize_with = "only_the_codes")]
    pub codes: String,
    /// The id of the chosen part of a ready lesson.
    #[serde(default)]
    pub lesson: String,
    /// For each part, the id of the sitting that it was last shared as.
    #[serde(default)]
    pub lesson_sittings: BTreeMap<String, String>,
    /// The handle of a sitting that is chosen, in place of a lesson or the draft.
    #[serde(default)]
    pub sitting: String,
    /// The handle of the sitting that was last chosen because its link was open.
    #[serde(default)]
    pub followed: String,
    /// The handle of the exercise that the instructor last tried as a trainee.
    #[serde(default)]
    pub tried: String,
    /// As typed.
    #[serde(default)]
    pub pass_mark: String,
}

/// A pasted form holds more than its hand-ins.
fn only_the_codes<S: Serializer>(pasted: &str, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&Received::codes_in(pasted).unwrap_or_else(|| pasted.into()))
}

impl SavedAsItIs for TeachChoices {
    const KIND: SavedKind = SavedKind::Teach;
}

#[derive(Clone, Copy)]
pub struct ExerciseDrafts {
    pub draft: Draft<Exercise>,
    pub set_aside: Draft<SetAside>,
    pub choices: Draft<TeachChoices>,
    pub sittings: Draft<Sittings>,
    linked: Draft<LastExercise>,
}

impl Store for ExerciseDrafts {
    fn create() -> Self {
        Self {
            draft: Draft::open(),
            set_aside: Draft::open(),
            choices: Draft::open(),
            sittings: Draft::open(),
            linked: Draft::open(),
        }
    }
}

impl ExerciseDrafts {
    /// Follows [`Self::known`], without the cost of working it out.
    pub fn track_known(self) {
        drop((self.draft.read(), self.set_aside.read(), self.sittings.read(), self.linked.read()));
    }

    /// Every exercise that this browser knows, among which a hand-in finds its own. Sittings come first, and a draft is
    /// no sitting, since it can change.
    pub fn known(self) -> Vec<Exercise> {
        let drafts = [self.draft.get()]
            .into_iter()
            .chain(self.set_aside.read().list())
            .map(|draft| Exercise { sitting: None, ..draft });
        let ready = Lesson::all().iter().flat_map(|lesson| &lesson.parts).map(|part| part.exercise().clone());
        let mut exercises = self.sittings.get().0;
        for other in drafts.chain(ready).chain(self.linked.read().exercises()) {
            if !exercises.contains(&other) {
                exercises.push(other);
            }
        }
        exercises
    }

    pub fn teaches_own(self) -> bool {
        !self.teaches_a_sitting()
            && self.choices.read().teaches_own.unwrap_or_else(|| *self.draft.read() != Exercise::default())
    }

    pub fn teaches_a_sitting(self) -> bool {
        self.chosen_sitting().is_some()
    }

    fn chosen_sitting(self) -> Option<Exercise> {
        let handle = Some(self.choices.read().sitting.clone()).filter(|handle| !handle.is_empty())?;
        self.sittings.read().find(&handle).cloned()
    }

    pub fn choose_own(self) {
        self.choices.edit(|choices| (choices.teaches_own, choices.sitting) = (Some(true), String::new()));
    }

    pub fn choose_part(self, part: &LessonPart) {
        self.choices.edit(|choices| {
            (choices.teaches_own, choices.sitting, choices.lesson) = (Some(false), String::new(), part.id.clone())
        });
    }

    /// The exercise that is chosen. Its `sitting` is the one that it was last shared as.
    pub fn exercise(self) -> Exercise {
        if self.teaches_own() {
            return self.draft.get();
        }
        self.chosen_sitting().unwrap_or_else(|| {
            let part = self.lesson_part();
            let sitting = self.choices.read().lesson_sittings.get(&part.id).cloned();
            Exercise { sitting, plan: Lesson::with_part(&part.id).map(Lesson::plan), ..part.exercise().clone() }
        })
    }

    pub fn lesson_part(self) -> &'static LessonPart {
        LessonPart::find(&self.choices.read().lesson).unwrap_or_else(LessonPart::first)
    }

    /// Whether any exercise here has a task that was built from someone's own workshop.
    pub fn hold_a_workshop(self) -> bool {
        self.known().iter().flat_map(|exercise| &exercise.tasks).any(Task::holds_a_workshop)
    }

    /// Removes those tasks, and returns the way to bring them back.
    pub fn remove_workshops(self) -> impl FnOnce() + Send + Sync + 'static {
        const WHAT: &str = "The tasks that were built from imports are removed.";
        let without = |mut exercise: Exercise| {
            exercise.tasks.retain(|task| !task.holds_a_workshop());
            exercise
        };
        let holds_one = |value: &String| {
            Exercise::from_link_value(value).is_ok_and(|exercise| exercise.tasks.iter().any(Task::holds_a_workshop))
        };
        self.draft.destroy(WHAT, |draft| *draft = without(draft.clone()));
        self.set_aside.destroy(WHAT, |SetAside(files)| {
            for file in files {
                *file = Exercise::read(file).map_or(file.clone(), |exercise| without(exercise).to_json());
            }
        });
        self.sittings
            .destroy(WHAT, |Sittings(all)| all.retain(|sitting| !sitting.tasks.iter().any(Task::holds_a_workshop)));
        self.linked.destroy(WHAT, |linked| {
            linked.earlier.retain(|value| !holds_one(value));
            if holds_one(&linked.link_value) {
                (linked.title, linked.link_value) = Default::default();
            }
        });
        move || {
            self.draft.undo();
            self.set_aside.undo();
            self.sittings.undo();
            self.linked.undo();
        }
    }

    /// Sets the draft aside, and puts this exercise in its place.
    pub fn replace_draft(self, exercise: Exercise) {
        let replaced = self.draft.get();
        self.set_aside.edit(|drafts| {
            drafts.0.insert(0, replaced.to_json());
            drafts.remove(&exercise);
            drafts.remove(&Exercise::default());
        });
        self.draft.edit(|draft| *draft = exercise);
        self.choose_own();
    }

    /// The same for a file, which is a sitting as it stands.
    pub fn open_file(self, exercise: Exercise) {
        if untrack(|| self.sittings.read().find(&exercise.handle()).is_none()) {
            self.sittings.keep(&exercise);
        }
        self.replace_draft(exercise);
    }
}
