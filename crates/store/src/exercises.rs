//! An instructor's own exercises, and the sittings that they were shared as.

use std::{collections::BTreeMap, sync::Arc};

use broker_teaching::{Exercise, Task, TaskCache};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    answers::TakenExercise,
    kind::Kind,
    row::{Row, RowId},
    settings::Setting,
    thing::{Plain, Thing},
    undo::Undo,
    work::Work,
};

/// All own exercises have this subject, so that one is in use, and the others are set aside.
pub(crate) const DRAFT: &str = "";

impl Thing for Exercise {
    const KIND: Kind = Kind::Exercise;

    fn write(&self) -> Value {
        self.to_json()
    }

    fn read(content: &Value) -> Option<Self> {
        Self::from_json(content).ok()
    }
}

/// An exercise as it was shared. Hand-ins are scored against it, so no edit changes a score.
#[derive(Clone, Debug)]
pub(crate) struct Sitting(pub Arc<Exercise>);

impl Thing for Sitting {
    const KIND: Kind = Kind::Sitting;

    fn write(&self) -> Value {
        self.0.write()
    }

    fn read(content: &Value) -> Option<Self> {
        Exercise::read(content).map(Arc::new).map(Self)
    }
}

impl Sitting {
    pub fn name(&self) -> String {
        let id = self.0.sitting.as_ref().map(|id| format!(", sitting {id}")).unwrap_or_default();
        format!("{}{id}", self.0.title)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TeachChoices {
    /// Until it is chosen, an instructor with a draft is taken to mean that.
    pub teaches_own: Option<bool>,
    /// The id of the chosen part of a ready lesson.
    pub lesson: String,
    /// For each part, the id of the sitting that it was last shared as.
    pub lesson_sittings: BTreeMap<String, String>,
    /// The handle of a sitting that is chosen, in place of a lesson or the draft.
    pub sitting: String,
    /// The handle of the exercise that the instructor last tried as a trainee.
    pub tried: String,
    /// As typed.
    pub pass_mark: String,
}

impl TeachChoices {
    pub fn choose_own(&mut self) {
        (self.teaches_own, self.sitting) = (Some(true), String::new());
    }
}

impl Plain for TeachChoices {
    const KIND: Kind = Kind::Teach;
}

impl Setting for TeachChoices {}

/// Whether the two differ only in their words, and in the order of their tasks.
fn is_rewording(one: &Exercise, other: &Exercise) -> bool {
    let asked = |task: &Task| Task { title: String::new(), prompt: String::new(), ..task.clone() };
    let mut unmatched: Vec<_> = other.tasks.iter().map(asked).collect();
    let mut has_match = |task| unmatched.iter().position(|own| *own == task).map(|at| unmatched.remove(at)).is_some();
    one.test == other.test && one.tasks.len() == other.tasks.len() && one.tasks.iter().map(asked).all(&mut has_match)
}

impl Work {
    /// The exercise that is being built.
    pub fn draft(&self) -> Arc<Exercise> {
        self.get(DRAFT)
    }

    /// The others, newest first.
    pub fn drafts_set_aside(&self) -> Vec<(RowId, Arc<Exercise>)> {
        let mut drafts = self.list::<Exercise>();
        drafts.sort_by_key(|(row, _)| self.rank(row));
        let others = drafts.into_iter().skip(1).filter(|(_, draft)| **draft != Exercise::default());
        others.map(|(row, draft)| (row.id.clone(), draft)).collect()
    }

    /// New words and a new order reach the draft's sitting too, since its link now gives them to trainees.
    pub fn edit_draft(&mut self, keys: &mut TaskCache, change: impl FnOnce(&mut Exercise)) {
        let mut draft = Exercise::clone(&self.draft());
        change(&mut draft);
        let shared = draft.sitting.as_deref().and_then(|id| self.sitting_row(id));
        // A new title may mean a new sitting, so the instructor is asked about that.
        if let Some((id, shared)) = shared
            && draft.title == shared.title
            && is_rewording(&draft, &shared)
            && draft.open(keys).is_ok()
        {
            self.update_sitting(&id, draft.clone());
        }
        self.put_draft(draft);
    }

    fn put_draft(&mut self, draft: Exercise) -> RowId {
        self.put(None, DRAFT, &draft.title.clone(), draft)
    }

    pub fn remove_task(&mut self, index: usize) -> Undo {
        let mut draft = Exercise::clone(&self.draft());
        if index >= draft.tasks.len() {
            return Undo::default();
        }
        let task = draft.tasks.remove(index);
        let id = self.put_draft(draft);
        Undo::by(move |work| {
            work.use_version(&id);
            let mut draft = Exercise::clone(&work.draft());
            draft.tasks.insert(index.min(draft.tasks.len()), task);
            work.put_draft(draft);
        })
    }

    /// Sets the draft aside, and goes on with this exercise.
    pub fn take_up_draft(&mut self, exercise: Exercise) {
        let drafts = self.list::<Exercise>();
        let row_of = |wanted: &Exercise| drafts.iter().find(|(_, own)| **own == *wanted).map(|(row, _)| row.id.clone());
        match row_of(&exercise).or_else(|| row_of(&Exercise::default())) {
            Some(id) => {
                self.update(&id, &exercise.title.clone(), exercise);
                self.use_version(&id);
            }
            None => drop(self.add(Kind::Exercise, Row::holding(&exercise.title.clone(), exercise).about(DRAFT))),
        }
    }

    /// Oldest first.
    pub fn sittings(&self) -> Vec<(RowId, Arc<Exercise>)> {
        self.list::<Sitting>().into_iter().map(|(row, sitting)| (row.id.clone(), sitting.0.clone())).collect()
    }

    pub fn sitting(&self, handle: &str) -> Option<Arc<Exercise>> {
        self.sitting_row(handle).map(|(_, sitting)| sitting)
    }

    fn sitting_row(&self, handle: &str) -> Option<(RowId, Arc<Exercise>)> {
        self.sittings().into_iter().find(|(_, sitting)| sitting.handle() == handle)
    }

    /// Freezes each of these as it stands, unless it is a sitting already.
    pub fn keep_sittings(&mut self, exercises: impl IntoIterator<Item = Exercise>) {
        let mut kept = BTreeMap::<_, Vec<_>>::new();
        for (_, sitting) in self.sittings() {
            kept.entry(sitting.handle()).or_default().push(sitting);
        }
        for exercise in exercises.into_iter().map(Arc::new) {
            let namesakes = kept.entry(exercise.handle()).or_default();
            if !namesakes.contains(&exercise) {
                namesakes.push(exercise.clone());
                self.add(Kind::Sitting, Row::holding(&Sitting(exercise.clone()).name(), Sitting(exercise)));
            }
        }
    }

    /// Gives the draft's sitting the draft's title, with its other words.
    pub fn rename_sitting(&mut self) {
        let draft = self.draft();
        if let Some((id, _)) = draft.sitting.as_deref().and_then(|id| self.sitting_row(id)) {
            self.update_sitting(&id, Exercise::clone(&draft));
        }
    }

    fn update_sitting(&mut self, id: &RowId, exercise: Exercise) {
        let sitting = Sitting(exercise.into());
        self.update(id, &sitting.name(), sitting);
    }

    /// Whether there is anything for [`Self::remove_tasks_from_imports`] to remove.
    pub fn has_tasks_from_imports(&self) -> bool {
        self.list::<Exercise>().iter().any(|(_, draft)| holds_a_workshop(draft))
            || self.sittings().iter().any(|(_, sitting)| holds_a_workshop(sitting))
            || self.taken_exercises().iter().filter_map(TakenExercise::exercise).any(|taken| holds_a_workshop(&taken))
    }

    /// Removes every task that was built from someone's own workshop, and each sitting or link that holds one.
    pub fn remove_tasks_from_imports(&mut self) -> Undo {
        let sittings = self.sittings().into_iter().filter(|(_, sitting)| holds_a_workshop(sitting)).map(|(id, _)| id);
        let links = self.list::<TakenExercise>().into_iter();
        let links = links.filter(|(_, taken)| taken.exercise().is_some_and(|exercise| holds_a_workshop(&exercise)));
        let mut undo = self.delete(Vec::from_iter(sittings.chain(links.map(|(row, _)| row.id.clone()))));

        let in_use = self.find::<Exercise>(None, DRAFT).map(|(row, _)| row.id.clone());
        let again = in_use.clone();
        undo = undo.and(Undo::by(move |work| again.iter().for_each(|id| work.use_version(id))));
        let drafts = self.list::<Exercise>().into_iter().filter(|(_, draft)| holds_a_workshop(draft));
        for (id, mut draft) in Vec::from_iter(drafts.map(|(row, draft)| (row.id.clone(), Exercise::clone(&draft)))) {
            draft.tasks.retain(|task| !task.holds_a_workshop());
            undo = undo.and(self.replace(&id, &draft.title.clone(), draft));
        }
        in_use.iter().for_each(|id| self.use_version(id));
        undo
    }
}

fn holds_a_workshop(exercise: &Exercise) -> bool {
    exercise.tasks.iter().any(Task::holds_a_workshop)
}
