//! Practising alone: Start here, and a row for the work and the progress on each challenge.

use std::sync::Arc;

use broker_teaching::{Challenge, Challenges, Mark, Progress};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    kind::Kind,
    settings::Setting,
    thing::{Plain, Thing},
    undo::Undo,
    work::Work,
    working::Working,
};

impl Thing for Progress {
    const KIND: Kind = Kind::Progress;

    fn write(&self) -> Value {
        self.to_json()
    }

    fn read(content: &Value) -> Option<Self> {
        Self::from_json(content).ok()
    }
}

/// The step of Start here that was last gone to, from 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct PlaceInStart {
    step: usize,
}

impl Plain for PlaceInStart {
    const KIND: Kind = Kind::StartHere;
}

impl Setting for PlaceInStart {}

pub(crate) fn title_of(challenge: &str) -> &str {
    match Challenges::find(challenge) {
        Ok(found) => &found.task.title,
        Err(_) if challenge == Progress::START_HERE => "Start here",
        Err(_) => challenge,
    }
}

impl Work {
    /// Whatever is solved in any row, and the trips of all.
    pub fn progress(&self) -> Progress {
        let mut all = Progress::default();
        all.has_seen_offer = self.step_in_start().is_some();
        self.list::<Progress>().iter().for_each(|(_, part)| all.merge(part));
        all
    }

    /// Adds progress that was made elsewhere.
    pub fn add_progress(&mut self, other: &Progress) {
        for (challenge, part) in other.by_challenge() {
            self.edit_progress(challenge, |own| own.merge(&part));
        }
    }

    /// Versions of one challenge's progress add up, so they become one row here.
    fn edit_progress(&mut self, challenge: &str, change: impl FnOnce(&mut Progress)) {
        let (mut progress, mut ids) = (Progress::default(), Vec::new());
        for row in self.versions(Kind::Progress, None, challenge) {
            if let Some(version) = row.get::<Progress>() {
                progress.merge(&version);
                ids.push(row.id.clone());
            }
        }
        progress.has_seen_offer = true;
        change(&mut progress);
        let kept = self.put(None, challenge, title_of(challenge), progress);
        ids.retain(|id| *id != kept);
        drop(self.delete(ids));
    }

    pub fn working_on(&self, challenge: &Challenge) -> Arc<Working> {
        self.get(&challenge.id)
    }

    pub fn work_on(&mut self, challenge: &Challenge, working: Working) {
        self.put(None, &challenge.id, &challenge.task.title, working);
    }

    pub fn note_mark(&mut self, challenge: &Challenge, mark: &Mark, is_first_try: bool) {
        self.edit_progress(&challenge.id, |progress| progress.note(&challenge.id, mark, is_first_try));
    }

    /// Takes away the answer, its feedback and its hints, so that the next try is a first one.
    pub fn try_afresh(&mut self, challenge: &Challenge) -> Undo {
        self.delete_versions::<Working>(&challenge.id)
    }

    pub fn clear_progress(&mut self) -> Undo {
        let step = self.step_in_start();
        self.go_to_step_in_start(1);
        let back = Undo::by(move |work| step.into_iter().for_each(|step| work.go_to_step_in_start(step)));
        back.and(self.delete_all(Kind::Progress)).and(self.delete_all(Kind::Challenge))
    }

    pub fn step_in_start(&self) -> Option<usize> {
        self.setting::<PlaceInStart>("").map(|place| place.step)
    }

    pub fn go_to_step_in_start(&mut self, step: usize) {
        self.choose("", PlaceInStart { step });
    }

    pub fn finish_start(&mut self) {
        self.go_to_step_in_start(1);
        self.edit_progress(Progress::START_HERE, Progress::finish_start);
    }
}
