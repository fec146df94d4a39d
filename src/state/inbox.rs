//! What a class has handed in. The store has the rows, and the scores follow from them.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use broker_engine::InputError;
use broker_store::{Kind, RowId, Work};
use broker_teaching::{Exercise, Grader, Grades, HandIns, OpenExercise, Received};
use gloo_timers::future::sleep;
use leptos::{prelude::*, task::spawn_local};

use super::{
    answer_keys::AnswerKeys,
    exercise_drafts::ExerciseDrafts,
    saved_work::SavedWork,
    stores::{Store, use_store},
};
use crate::browser::timing::Slices;

/// All that follows from the rows.
#[derive(Default)]
pub struct Checked {
    pub hand_ins: HandIns,
    pub grades: Grades,
    /// The row of each submission in `hand_ins`. One that was removed stays, unscored, so that no other is read again.
    submission_ids: Vec<RowId>,
    other_ids: Vec<RowId>,
    /// Counts the refreshes, so that one which has been overtaken stops.
    round: usize,
    is_up_to_date: bool,
}

#[derive(Clone, Copy)]
pub struct Inbox {
    pub saved: SavedWork,
    exercises: ExerciseDrafts,
    keys: AnswerKeys,
    pub checked: StoredValue<Checked>,
    /// Rises when there are new grades to show.
    pub revision: RwSignal<usize>,
    /// How far the checking has got, in hundredths, while it takes long.
    pub progress: RwSignal<Option<usize>>,
}

impl Store for Inbox {
    fn create() -> Self {
        let inbox = Self {
            saved: use_store(),
            exercises: use_store(),
            keys: use_store(),
            checked: StoredValue::default(),
            revision: RwSignal::new(0),
            progress: RwSignal::new(None),
        };
        Effect::new(move || {
            inbox.saved.read(Work::hand_in_count);
            inbox.exercises.track_known();
            inbox.grade();
        });
        inbox
    }
}

impl Inbox {
    pub fn is_empty(self) -> bool {
        self.saved.read(Work::hand_in_count) == 0
    }

    pub fn check_room(self, incoming: usize) -> Result<(), InputError> {
        self.saved.read(|work| work.check_room_for_hand_ins(incoming))
    }

    pub fn add(self, rows: Vec<Received>, records: Vec<Received>) -> Result<(), InputError> {
        self.add_by(|work| work.add_hand_ins(rows, records))
    }

    pub fn add_pasted(self) -> Result<(), InputError> {
        self.add_by(Work::add_pasted_codes)
    }

    /// Whatever gives the new hand-ins a score is frozen as a sitting, even if it was only a draft or a link.
    fn add_by(self, action: impl FnOnce(&mut Work) -> Result<(), InputError>) -> Result<(), InputError> {
        self.saved.act(action)?;
        self.grade();
        spawn_local(async move {
            while !self.checked.read_value().is_up_to_date {
                sleep(Duration::from_millis(10)).await;
            }
            self.keep_scored_exercises();
        });
        Ok(())
    }

    fn scored_exercises(self) -> Vec<Exercise> {
        let checked = self.checked.read_value();
        checked.grades.books.iter().filter(|book| book.has_scores()).map(|book| book.sitting.exercise.clone()).collect()
    }

    /// Whether a table rests on a draft or a link that came after its hand-ins, and so could change or go.
    pub fn scores_on_an_unkept_exercise(self) -> bool {
        self.revision.track();
        let kept = HashSet::<_>::from_iter(self.exercises.sittings().iter().map(|sitting| sitting.handle()));
        self.scored_exercises().iter().any(|scored| !kept.contains(&scored.handle()) && scored.lesson_part().is_none())
    }

    pub fn keep_scored_exercises(self) {
        let scored = self.scored_exercises();
        self.saved.act(|work| work.keep_sittings(scored));
    }

    /// Removes a submission and other files, by their positions.
    pub fn remove(self, submission: Option<usize>, others: &[usize], source: &str) {
        let mut ids = self.ids_of(others);
        ids.extend(submission.and_then(|position| self.checked.read_value().submission_ids.get(position).cloned()));
        if self.saved.read(Work::hand_ins).iter().any(|(id, _)| ids.contains(id)) {
            self.saved.remove(Kind::HandIn, format!("Removed {source}."), |work| work.remove_hand_ins(ids));
        }
    }

    /// Makes the records at these positions answers to the sitting with this handle.
    pub fn score_records(self, others: &[usize], handle: &str) {
        let ids = self.ids_of(others);
        self.saved.act(|work| work.score_records_on(&ids, handle));
    }

    fn ids_of(self, others: &[usize]) -> Vec<RowId> {
        others.iter().filter_map(|position| self.checked.read_value().other_ids.get(*position).cloned()).collect()
    }

    pub fn clear(self) {
        self.saved.remove(Kind::HandIn, "The results are cleared.", Work::clear_results);
    }

    fn grade(self) {
        self.checked.update_value(|checked| (checked.round, checked.is_up_to_date) = (checked.round + 1, false));
        let round = self.checked.read_value().round;
        spawn_local(async move { _ = self.refresh(round).await });
    }

    /// Brings the grades up to date, in slices. It gives `None` where a later refresh takes over.
    async fn refresh(self, round: usize) -> Option<()> {
        const PAUSE_IN_TYPING: Duration = Duration::from_millis(250);
        let go_on = move || (self.checked.read_value().round == round).then_some(());
        go_on()?;
        let rows: Vec<(RowId, Arc<Received>)> = self.saved.read(Work::hand_ins);
        let present: HashSet<_> = rows.iter().map(|(id, _)| id.clone()).collect();
        if present.is_empty() || self.checked.read_value().other_ids.iter().any(|id| !present.contains(id)) {
            let grades = std::mem::take(&mut self.checked.write_value().grades);
            self.checked.set_value(Checked { round, grades, ..Checked::default() });
        }
        let seen: HashSet<_> = self
            .checked
            .with_value(|checked| checked.submission_ids.iter().chain(&checked.other_ids).cloned().collect());
        if seen == present && !present.is_empty() {
            sleep(PAUSE_IN_TYPING).await;
            go_on()?;
        }

        let mut slices = Slices::start();
        for (position, (id, row)) in rows.iter().enumerate().filter(|(_, (id, _))| !seen.contains(id)) {
            self.check_row(id, row);
            if slices.give_way_if_due().await {
                go_on()?;
                self.progress.set(Some(80 * position / present.len()));
            }
        }
        let (ids, mut opened) = (self.checked.read_value().submission_ids.clone(), Vec::new());
        let handles: HashMap<_, _> = rows.iter().filter_map(|(id, row)| Some((id, row.answers.as_ref()?))).collect();
        for exercise in if ids.is_empty() && handles.is_empty() { Vec::new() } else { self.exercises.known() } {
            let open_tasks = self.keys.wait_for(&exercise).await;
            opened.extend(open_tasks.map(|open_tasks| OpenExercise::new(&exercise, open_tasks)));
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
        self.checked.update_value(|checked| (checked.grades, checked.is_up_to_date) = (grades, true));
        self.progress.set(None);
        *self.revision.write() += 1;
        Some(())
    }

    fn check_row(self, id: &RowId, row: &Received) {
        let mut checked = self.checked.write_value();
        checked.hand_ins.add(row);
        let is_submission = checked.hand_ins.hand_in_count() > checked.submission_ids.len();
        if is_submission { checked.submission_ids.push(id.clone()) } else { checked.other_ids.push(id.clone()) }
    }
}
