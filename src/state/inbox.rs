//! What a class has handed in. The rows are the draft, and the scores follow from them.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use broker_engine::{InputError, MAX_FILE_BYTES, check_size};
use broker_teaching::{Grader, Grades, HandIns, OpenExercise, Received};
use gloo_timers::future::sleep;
use leptos::{prelude::*, task::spawn_local};

use super::{
    answer_keys::AnswerKeys,
    draft::Draft,
    exercise_drafts::ExerciseDrafts,
    received_rows::ReceivedRows,
    stores::{Store, use_store},
};
use crate::browser::timing::Slices;

/// All that follows from the rows.
#[derive(Default)]
pub struct Checked {
    pub hand_ins: HandIns,
    pub grades: Grades,
    /// The row of each submission in `hand_ins`. One that was removed stays, unscored, so that no other is read again.
    submission_ids: Vec<u32>,
    other_ids: Vec<u32>,
    /// Counts the refreshes, so that one which has been overtaken stops.
    round: usize,
}

#[derive(Clone, Copy)]
pub struct Inbox {
    pub received: Draft<ReceivedRows>,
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
            received: Draft::open(),
            checked: StoredValue::default(),
            revision: RwSignal::new(0),
            progress: RwSignal::new(None),
        };
        Effect::new(move || {
            drop(inbox.received.read());
            exercises.track_known();
            inbox.checked.write_value().round += 1;
            spawn_local(async move { _ = inbox.refresh(exercises, keys).await });
        });
        inbox
    }
}

impl Inbox {
    pub fn is_empty(self) -> bool {
        self.received.read().rows.is_empty()
    }

    pub fn check_room(self, incoming: usize) -> Result<(), InputError> {
        HandIns::default().check_room(self.received.read().rows.len() + incoming)
    }

    pub fn add(self, rows: Vec<Received>, records: Vec<Received>) -> Result<(), InputError> {
        self.check_room(rows.len() + records.len())?;
        self.received.edit(|received| {
            received.add(rows);
            received.add_records(records);
        });
        Ok(())
    }

    pub fn add_pasted(self, text: &str) -> Result<(), InputError> {
        check_size(text.as_bytes(), MAX_FILE_BYTES)?;
        let earlier = self.received.read().count_pasted();
        self.add(Received::from_pasted(text, earlier), Vec::new())
    }

    /// Removes a submission and other files, by their positions.
    pub fn remove(self, submission: Option<usize>, others: &[usize], source: &str) {
        let mut ids = self.ids_of(others);
        ids.extend(submission.and_then(|position| self.checked.read_value().submission_ids.get(position).copied()));
        if self.received.read().rows.iter().any(|(id, _)| ids.contains(id)) {
            self.received.destroy(format!("Removed {source}."), |all| {
                all.rows.retain(|(id, _)| !ids.contains(id));
                if all.rows.is_empty() {
                    all.same_people.clear();
                }
            });
        }
    }

    /// Makes the records at these positions answers to the sitting with this handle.
    pub fn score_records(self, others: &[usize], handle: &str) {
        let ids = self.ids_of(others);
        self.received.edit(|all| {
            all.rows
                .iter_mut()
                .filter(|(id, _)| ids.contains(id))
                .for_each(|(_, row)| row.answers = Some(handle.into()))
        });
    }

    fn ids_of(self, others: &[usize]) -> HashSet<u32> {
        others.iter().filter_map(|position| self.checked.read_value().other_ids.get(*position).copied()).collect()
    }

    pub fn clear(self) {
        self.received.erase("The results are cleared.");
    }

    /// Brings the grades up to date, in slices. It gives `None` where a later refresh takes over.
    async fn refresh(self, exercises: ExerciseDrafts, keys: AnswerKeys) -> Option<()> {
        const PAUSE_IN_TYPING: Duration = Duration::from_millis(250);
        let round = self.checked.read_value().round;
        let go_on = move || (self.checked.read_value().round == round).then_some(());
        let present: HashSet<u32> = self.received.read().rows.iter().map(|(id, _)| *id).collect();
        if present.is_empty() || self.checked.read_value().other_ids.iter().any(|id| !present.contains(id)) {
            let grades = std::mem::take(&mut self.checked.write_value().grades);
            self.checked.set_value(Checked { round, grades, ..Checked::default() });
        }
        let seen: HashSet<u32> = self
            .checked
            .with_value(|checked| checked.submission_ids.iter().chain(&checked.other_ids).copied().collect());
        if seen == present && !present.is_empty() {
            sleep(PAUSE_IN_TYPING).await;
            go_on()?;
        }

        let mut slices = Slices::start();
        for position in 0..present.len() {
            self.check_row(position, &seen);
            if slices.give_way_if_due().await {
                go_on()?;
                self.progress.set(Some(80 * position / present.len()));
            }
        }
        let (ids, mut opened) = (self.checked.read_value().submission_ids.clone(), Vec::new());
        let handles: HashMap<_, _> =
            self.received.read().rows.iter().filter_map(|(id, row)| Some((*id, row.answers.clone()?))).collect();
        for exercise in if ids.is_empty() && handles.is_empty() { Vec::new() } else { exercises.known() } {
            opened.extend(keys.wait_for(&exercise).await.map(|open_tasks| OpenExercise::new(&exercise, open_tasks)));
            slices.give_way_if_due().await;
            go_on()?;
        }
        let mut grader = Grader::new(opened);
        for (position, _) in ids.iter().enumerate().filter(|(_, id)| present.contains(id)) {
            grader.score(&self.checked.read_value().hand_ins, position);
            if slices.give_way_if_due().await {
                go_on()?;
                self.progress.update(|progress| *progress = progress.map(|_| 80 + 20 * position / ids.len()));
            }
        }
        let grades = self.checked.with_value(|Checked { hand_ins, other_ids, .. }| {
            let records = other_ids.iter().enumerate().filter_map(|(position, id)| Some((position, handles.get(id)?)));
            records.for_each(|(position, handle)| grader.score_record(hand_ins, position, handle));
            grader.finish(hand_ins)
        });
        // What has given a score is frozen, even if it was only a draft or a link.
        grades
            .books
            .iter()
            .filter(|book| book.has_scores())
            .for_each(|book| exercises.sittings.keep(&book.sitting.exercise));
        self.checked.write_value().grades = grades;
        self.progress.set(None);
        *self.revision.write() += 1;
        Some(())
    }

    fn check_row(self, position: usize, seen: &HashSet<u32>) {
        let (received, mut checked) = (self.received.read(), self.checked.write_value());
        let Some((id, row)) = received.rows.get(position).filter(|(id, _)| !seen.contains(id)) else { return };
        checked.hand_ins.add(row);
        let is_submission = checked.hand_ins.hand_in_count() > checked.submission_ids.len();
        if is_submission { checked.submission_ids.push(*id) } else { checked.other_ids.push(*id) }
    }
}
