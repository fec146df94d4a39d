//! Which exercise an instructor has chosen, and the ways to change it.

use std::{collections::HashSet, sync::Arc};

use broker_store::{TeachChoices, Work};
use broker_teaching::{Exercise, Lesson, LessonPart};
use leptos::prelude::*;

use crate::{
    navigation::Navigation,
    practice::stores::{AnswerKeys, OpenedExercises},
    saved::{SavedSetting, SavedWork},
};

#[derive(Clone, Copy)]
pub struct ExerciseDrafts {
    pub saved: SavedWork,
    pub choices: SavedSetting<TeachChoices>,
    /// The exercise in the address.
    pub linked: Memo<Option<Exercise>>,
    opened: OpenedExercises,
    navigation: Navigation,
    keys: AnswerKeys,
}

impl ExerciseDrafts {
    pub fn new() -> Self {
        let navigation = expect_context::<Navigation>();
        let link_value = Memo::new(move |_| navigation.route().exercise.clone());
        Self {
            saved: expect_context(),
            choices: SavedSetting::open(),
            linked: Memo::new(move |_| Exercise::from_link_value(link_value.read().as_ref()?).ok()),
            opened: expect_context(),
            navigation,
            keys: expect_context(),
        }
    }

    /// The exercise that is being built.
    pub fn draft(self) -> Arc<Exercise> {
        self.saved.read(Work::draft)
    }

    pub fn edit_draft(self, change: impl FnOnce(&mut Exercise)) {
        self.keys.with_cache(|keys| self.saved.act(|work| work.edit_draft(keys, change)));
    }

    /// Oldest first.
    pub fn sittings(self) -> Vec<Arc<Exercise>> {
        self.saved.read(Work::sittings).into_iter().map(|(_, sitting)| sitting).collect()
    }

    pub fn sitting(self, handle: &str) -> Option<Arc<Exercise>> {
        self.saved.read(|work| work.sitting(handle))
    }

    /// The draft, and those that are set aside.
    pub(super) fn drafts(self) -> Vec<Arc<Exercise>> {
        let set_aside = self.saved.read(Work::drafts_set_aside).into_iter().map(|(_, draft)| draft);
        [self.draft()].into_iter().chain(set_aside).collect()
    }

    /// Follows [`Self::known`], without the cost of working it out.
    pub fn track_known(self) {
        drop((self.drafts(), self.sittings(), self.opened.recent(), self.linked.read()));
    }

    /// Every exercise that this tab knows, among which a hand-in finds its own. Sittings come first, and a draft is
    /// no sitting, since it can change.
    pub fn known(self) -> Vec<Exercise> {
        let sittings = self.sittings().into_iter().map(Arc::unwrap_or_clone);
        let drafts = self.drafts().into_iter().map(|draft| Exercise { sitting: None, ..Arc::unwrap_or_clone(draft) });
        let ready = Lesson::all().iter().flat_map(|lesson| &lesson.parts).map(|part| part.exercise().clone());
        let opened = self.opened.recent().into_iter().filter_map(|opened| opened.exercise());
        let mut digests = HashSet::new();
        let all = sittings.chain(drafts).chain(ready).chain(self.linked.get()).chain(opened);
        all.filter(|exercise| digests.insert(exercise.digest())).collect()
    }

    pub fn teaches_own(self) -> bool {
        !self.teaches_a_sitting() && self.prefers_own()
    }

    fn prefers_own(self) -> bool {
        self.choices.read().teaches_own.unwrap_or_else(|| *self.draft() != Exercise::default())
    }

    pub fn teaches_a_sitting(self) -> bool {
        self.chosen_sitting().is_some()
    }

    /// A class's link shows its sitting for as long as it is in the address.
    fn chosen_sitting(self) -> Option<Arc<Exercise>> {
        let picked = Some(self.choices.read().sitting.clone()).filter(|handle| !handle.is_empty());
        let picked = picked.and_then(|handle| self.sitting(&handle));
        let linked = self.linked.read().as_ref().and_then(|linked| self.sitting(&linked.handle()));
        linked.filter(|linked| picked.is_some() || linked.handle() != self.draft_or_part().handle()).or(picked)
    }

    /// Makes a choice, which no link then overrides.
    pub(super) fn choose(self, change: impl FnOnce(&mut TeachChoices)) {
        self.choices.edit(change);
        if self.linked.read_untracked().is_some() {
            self.navigation.edit(|route| (route.exercise, route.task) = (None, None));
        }
    }

    pub fn choose_own(self) {
        self.choose(TeachChoices::choose_own);
    }

    pub fn choose_part(self, part: &LessonPart) {
        self.choose(|choices| {
            (choices.teaches_own, choices.sitting, choices.lesson) = (Some(false), String::new(), part.id.clone())
        });
    }

    pub fn choose_sitting(self, handle: String) {
        self.choose(|choices| choices.sitting = handle);
    }

    /// The exercise that is chosen. Its `sitting` is the one that it was last shared as.
    pub fn exercise(self) -> Exercise {
        self.chosen_sitting().map_or_else(|| self.draft_or_part(), Arc::unwrap_or_clone)
    }

    fn draft_or_part(self) -> Exercise {
        if self.prefers_own() {
            return Arc::unwrap_or_clone(self.draft());
        }
        let part = self.lesson_part();
        let sitting = self.choices.read().lesson_sittings.get(&part.id).cloned();
        Exercise { sitting, plan: Lesson::with_part(&part.id).map(Lesson::plan), ..part.exercise().clone() }
    }

    pub fn lesson_part(self) -> &'static LessonPart {
        LessonPart::find(&self.choices.read().lesson).unwrap_or_else(LessonPart::first)
    }

    /// Sets the draft aside, and puts this exercise in its place.
    pub fn replace_draft(self, exercise: Exercise) {
        self.saved.act(|work| work.take_up_draft(exercise));
        self.choose_own();
    }

    /// The same for a file, which is a sitting as it stands.
    pub fn open_file(self, exercise: Exercise) {
        if self.sitting(&exercise.handle()).is_none() {
            self.saved.act(|work| work.keep_sittings([exercise.clone()]));
        }
        self.replace_draft(exercise);
    }
}
