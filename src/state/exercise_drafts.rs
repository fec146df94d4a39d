//! An instructor's work, which outlasts a visit to another view.

use broker_teaching::{Exercise, Lesson};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    answers::LastExercise,
    draft::{Draft, Saved, SavedAsItIs},
    stores::Store,
};

impl Saved for Exercise {
    const KEY: &str = "draft";

    fn write(&self) -> Value {
        self.to_json()
    }

    fn read(saved: &Value) -> Option<Self> {
        Self::from_json(saved).ok()
    }
}

/// Drafts that something else replaced, newest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SetAside(pub Vec<Exercise>);

impl Saved for SetAside {
    const KEY: &str = "drafts-set-aside";

    fn write(&self) -> Value {
        self.0.iter().map(Exercise::to_json).collect()
    }

    fn read(saved: &Value) -> Option<Self> {
        Some(Self(saved.as_array()?.iter().filter_map(Exercise::read).collect()))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TeachChoices {
    /// Until it is chosen, an instructor with a draft is taken to mean that.
    pub teaches_own: Option<bool>,
    /// Codes that have been pasted, and not yet added.
    pub codes: String,
    /// The id of the chosen ready lesson.
    #[serde(default)]
    pub lesson: String,
    /// As typed.
    #[serde(default)]
    pub pass_mark: String,
}

impl SavedAsItIs for TeachChoices {
    const KEY: &str = "teach";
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
        let (mut exercises, linked) = (self.set_aside.get().0, self.linked.get());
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

    /// Sets the draft aside, and puts this exercise in its place.
    pub fn replace_draft(self, exercise: Exercise) {
        let replaced = self.draft.get();
        self.set_aside.edit(|SetAside(drafts)| {
            drafts.insert(0, replaced);
            drafts.retain(|draft| *draft != exercise && *draft != Exercise::default());
        });
        self.draft.edit(|draft| *draft = exercise);
        self.choose(true);
    }
}
