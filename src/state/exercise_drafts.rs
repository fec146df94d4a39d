//! An instructor's work, which outlasts a visit to another view.

use broker_teaching::{Exercise, Lesson, Received, Task};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::{
    answers::LastExercise,
    draft::Draft,
    saved::{Saved, SavedAsItIs},
    saved_kind::SavedKind,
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
    /// The id of the chosen ready lesson.
    #[serde(default)]
    pub lesson: String,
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
    linked: Draft<LastExercise>,
}

impl Store for ExerciseDrafts {
    fn create() -> Self {
        Self { draft: Draft::open(), set_aside: Draft::open(), choices: Draft::open(), linked: Draft::open() }
    }
}

impl ExerciseDrafts {
    /// Follows [`Self::known`], without the cost of working it out.
    pub fn track_known(self) {
        drop((self.draft.read(), self.set_aside.read(), self.linked.read()));
    }

    /// Every exercise that this browser knows, among which a hand-in finds its own. The instructor's come first, since
    /// those have the newest wording.
    pub fn known(self) -> Vec<Exercise> {
        let (mut exercises, linked) = (self.set_aside.read().list(), self.linked.get());
        exercises.insert(0, self.draft.get());
        exercises.extend(Lesson::all().iter().map(Lesson::exercise));
        for value in [&linked.link_value].into_iter().chain(&linked.earlier) {
            exercises.extend(Exercise::from_link_value(value).ok().filter(|linked| !exercises.contains(linked)));
        }
        exercises
    }

    pub fn teaches_own(self) -> bool {
        self.choices.read().teaches_own.unwrap_or_else(|| *self.draft.read() != Exercise::default())
    }

    pub fn choose(self, teaches_own: bool) {
        self.choices.edit(|choices| choices.teaches_own = Some(teaches_own));
    }

    /// The exercise that is being shared.
    pub fn exercise(self) -> Exercise {
        if self.teaches_own() { self.draft.get() } else { self.lesson().exercise() }
    }

    pub fn lesson(self) -> &'static Lesson {
        Lesson::find(&self.choices.read().lesson).unwrap_or_else(Lesson::first)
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
        self.linked.destroy(WHAT, |linked| {
            linked.earlier.retain(|value| !holds_one(value));
            if holds_one(&linked.link_value) {
                (linked.title, linked.link_value) = Default::default();
            }
        });
        move || {
            self.draft.undo();
            self.set_aside.undo();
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
        self.choose(true);
    }
}
