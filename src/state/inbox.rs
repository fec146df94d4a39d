//! What a class has handed in. The files are the draft, and the scores follow from them.

use std::time::Duration;

use broker_engine::InputError;
use broker_teaching::{Grader, Grades, HandIns, OpenExercise};
use gloo_timers::future::sleep;
use leptos::{prelude::*, task::spawn_local};
use serde::{Deserialize, Serialize};

use super::{
    answer_keys::AnswerKeys,
    draft::{Draft, SavedAsItIs},
    exercise_drafts::ExerciseDrafts,
    stores::{Store, use_store},
};
use crate::browser::{history::new_id, timing::Slices};

#[derive(Clone, Serialize, Deserialize)]
pub struct ReceivedFile {
    id: u32,
    /// Pasted codes have none.
    file_name: Option<String>,
    /// Its text, or why it has none.
    content: Result<String, String>,
}

impl ReceivedFile {
    pub fn file(name: String, text: Result<String, InputError>) -> Self {
        Self { id: new_id(), file_name: Some(name), content: text.map_err(|error| error.to_string()) }
    }

    fn queue_on(&self, hand_ins: &mut HandIns) -> Result<(), InputError> {
        let content = self.content.as_deref().map_err(InputError::new);
        match &self.file_name {
            Some(name) => hand_ins.add_file(name, content.map(str::as_bytes)),
            None => hand_ins.add_codes(content?)?,
        }
        Ok(())
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ReceivedFiles {
    received: Vec<ReceivedFile>,
    /// The keys of the rows that were removed. A form's export is one hand-in with many rows.
    #[serde(default)]
    removed: Vec<u32>,
}

impl SavedAsItIs for ReceivedFiles {
    const KEY: &str = "hand-ins";
}

/// All that follows from the hand-ins.
#[derive(Default)]
pub struct Checked {
    pub hand_ins: HandIns,
    pub grades: Grades,
    /// The hand-ins that have been read, in order.
    ids: Vec<u32>,
    /// For each submission, its hand-in's id plus its place in that hand-in.
    row_keys: Vec<u32>,
    /// Counts the refreshes, so that one which has been overtaken stops.
    round: usize,
}

#[derive(Clone, Copy)]
pub struct Inbox {
    pub files: Draft<ReceivedFiles>,
    pub checked: StoredValue<Checked>,
    /// Rises when there are new grades to show.
    pub revision: RwSignal<usize>,
    /// How far the checking has got, in hundredths, while it takes long.
    pub progress: RwSignal<Option<usize>>,
}

impl Store for Inbox {
    fn create() -> Self {
        let (exercises, keys) = (use_store::<ExerciseDrafts>(), use_store::<AnswerKeys>());
        let inbox = Self {
            files: Draft::open(),
            checked: StoredValue::default(),
            revision: RwSignal::new(0),
            progress: RwSignal::new(None),
        };
        Effect::new(move || {
            drop(inbox.files.read());
            exercises.track_known();
            inbox.checked.write_value().round += 1;
            spawn_local(async move { _ = inbox.refresh(exercises, keys).await });
        });
        inbox
    }
}

impl Inbox {
    pub fn is_empty(self) -> bool {
        self.files.read().received.is_empty()
    }

    pub fn check_room(self, incoming: usize) -> Result<(), InputError> {
        self.checked.read_value().hand_ins.check_room(incoming)
    }

    pub fn add(self, files: Vec<ReceivedFile>) {
        self.files.edit(|inbox| inbox.received.extend(files));
    }

    pub fn add_codes(self, codes: String) -> Result<(), InputError> {
        let (pasted, mut trial) =
            (ReceivedFile { id: new_id(), file_name: None, content: Ok(codes) }, HandIns::default());
        // Counted first, so that codes past a limit are refused while they are still in their field.
        pasted.queue_on(&mut trial)?;
        self.check_room(trial.hand_in_count())?;
        self.add(vec![pasted]);
        Ok(())
    }

    pub fn remove(self, position: usize, source: &str) {
        let key = self.checked.read_value().row_keys.get(position).copied();
        if let Some(key) = key.filter(|key| !self.files.read().removed.contains(key)) {
            self.files.destroy(format!("Removed {source}."), |inbox| inbox.removed.push(key));
        }
    }

    pub fn clear(self) {
        self.files.destroy("The results are cleared.", |inbox| *inbox = ReceivedFiles::default());
    }

    /// Brings the grades up to date, in slices. It gives `None` where a later refresh takes over.
    async fn refresh(self, exercises: ExerciseDrafts, keys: AnswerKeys) -> Option<()> {
        const PAUSE_IN_TYPING: Duration = Duration::from_millis(250);
        let round = self.checked.read_value().round;
        let go_on = move || (self.checked.read_value().round == round).then_some(());
        let ids: Vec<_> = self.files.read().received.iter().map(|hand_in| hand_in.id).collect();
        if ids == self.checked.read_value().ids {
            sleep(PAUSE_IN_TYPING).await;
            go_on()?;
        } else if !ids.starts_with(&self.checked.read_value().ids) {
            self.checked.set_value(Checked { round, ..Checked::default() });
        }

        let mut slices = Slices::start();
        while self.check_next() {
            if slices.give_way_if_due().await {
                go_on()?;
                self.progress.set(Some(80 * self.checked.read_value().ids.len() / ids.len().max(1)));
            }
        }
        let (row_keys, mut opened) = (self.checked.read_value().row_keys.clone(), Vec::new());
        for exercise in if row_keys.is_empty() { Vec::new() } else { exercises.known() } {
            opened.extend(keys.wait_for(&exercise).await.map(|open_tasks| OpenExercise::new(&exercise, open_tasks)));
            slices.give_way_if_due().await;
            go_on()?;
        }
        let mut grader = Grader::new(opened);
        for (position, key) in row_keys.iter().enumerate() {
            if !self.files.read().removed.contains(key) {
                grader.score(&self.checked.read_value().hand_ins, position);
            }
            if slices.give_way_if_due().await {
                go_on()?;
                self.progress.update(|progress| *progress = progress.map(|_| 80 + 20 * position / row_keys.len()));
            }
        }
        let grades = grader.finish(&self.checked.read_value().hand_ins);
        self.checked.write_value().grades = grades;
        self.progress.set(None);
        *self.revision.write() += 1;
        Some(())
    }

    /// Reads one more code or file, and returns whether there was one.
    fn check_next(self) -> bool {
        let (files, mut checked) = (self.files.read(), self.checked.write_value());
        if checked.hand_ins.read_next() {
            return true;
        }
        let Some(next) = files.received.get(checked.ids.len()) else { return false };
        let _ = next.queue_on(&mut checked.hand_ins);
        let new_rows = checked.hand_ins.hand_in_count() - checked.row_keys.len();
        checked.row_keys.extend((0..new_rows as u32).map(|place| next.id.wrapping_add(place)));
        checked.ids.push(next.id);
        true
    }
}
