//! What a class has handed in. The store has the rows, and the scores follow from them.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use broker_engine::InputError;
use broker_store::{Kind, RowId, Work};
use broker_teaching::{
    Download, Exercise, Grader, Grades, GroupBy, HandIns, OpenExercise, Position, Received, Row, WhoseQuestion,
};
use gloo_timers::future::sleep;
use leptos::{prelude::*, task::spawn_local};

use super::exercise_drafts::ExerciseDrafts;
use crate::{browser::timing::Slices, practice::stores::AnswerKeys, saved::SavedWork};

/// All that follows from the rows.
#[derive(Default)]
pub struct Checked {
    pub hand_ins: HandIns,
    pub grades: Grades,
    pub questions: Vec<WhoseQuestion>,
    /// The row of each submission in `hand_ins`. One that was removed stays, unscored, so that no other is read again.
    submission_ids: Vec<RowId>,
    other_ids: Vec<RowId>,
    /// Each row that has been read, as it then was.
    read: HashMap<RowId, (Position, Arc<Received>)>,
    /// Counts the refreshes, so that one which has been overtaken stops.
    round: usize,
    is_up_to_date: bool,
}

#[derive(Clone, Copy)]
pub struct Inbox {
    pub saved: SavedWork,
    exercises: ExerciseDrafts,
    keys: AnswerKeys,
    is_wanted: RwSignal<bool>,
    pub checked: StoredValue<Checked>,
    /// Rises when there are new grades to show.
    pub revision: RwSignal<usize>,
    /// How far the checking has got, in hundredths, while it takes long.
    pub progress: RwSignal<Option<usize>>,
}

impl Inbox {
    pub fn new() -> Self {
        let inbox = Self {
            saved: expect_context(),
            exercises: expect_context(),
            keys: expect_context(),
            is_wanted: RwSignal::new(false),
            checked: StoredValue::default(),
            revision: RwSignal::new(0),
            progress: RwSignal::new(None),
        };
        Effect::new(move || {
            if inbox.is_wanted.get() {
                inbox.saved.read(Work::hand_in_count);
                inbox.grade();
            }
        });
        Effect::new(move |was_wanted: Option<bool>| {
            let is_wanted = inbox.is_wanted.get();
            if is_wanted {
                inbox.exercises.track_known();
            }
            if was_wanted == Some(true) {
                inbox.grade_after_a_pause();
            }
            is_wanted
        });
        inbox
    }

    /// Grading is slow, so it waits for the first view that shows grades.
    pub fn start_grading(self) {
        if !self.is_wanted.get_untracked() {
            self.is_wanted.set(true);
        }
    }

    pub fn is_empty(self) -> bool {
        self.count() == 0
    }

    pub fn count(self) -> usize {
        self.saved.read(Work::hand_in_count)
    }

    /// Its records answer the sitting with this handle. Returns how many of them were copies.
    pub fn add(self, download: Download, handle: Option<&str>) -> Result<usize, InputError> {
        self.add_by(|work| work.add_download(download, handle))
    }

    pub fn add_pasted(self) -> Result<(), InputError> {
        self.add_by(Work::add_pasted_codes)
    }

    fn add_by<T>(self, action: impl FnOnce(&mut Work) -> Result<T, InputError>) -> Result<T, InputError> {
        let added = self.saved.act(action)?;
        self.keep_what_is_then_scored();
        Ok(added)
    }

    /// Whatever gives the hand-ins a score is frozen as a sitting, even if it was only a draft or a link.
    fn keep_what_is_then_scored(self) {
        self.grade();
        spawn_local(async move {
            while !self.checked.read_value().is_up_to_date {
                sleep(Duration::from_millis(10)).await;
            }
            self.keep_scored_exercises();
        });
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

    pub fn say_whose(self, download: &str, title: &str, by: GroupBy) {
        let what = format!("“{title}” is scored with {}.", by.label().to_lowercase());
        self.saved.remove(Kind::HandIn, what, |work| work.say_whose(download, by));
        self.keep_what_is_then_scored();
    }

    pub fn rename(self, row: &Row, name: &str) {
        let (what, ids) = (format!("Renamed “{}” to “{name}”.", row.name), self.ids_in(row));
        self.saved.remove(Kind::HandIn, what, |work| work.give_to_one_person(&ids, name));
    }

    /// The row takes the other's name.
    pub fn join(self, row: &Row, other: &Row) {
        let (what, ids) =
            (format!("Joined “{}” to “{}”.", row.name, other.name), [other, row].map(|row| self.ids_in(row)));
        self.saved.remove(Kind::HandIn, what, |work| work.give_to_one_person(&ids.concat(), &other.name));
    }

    pub fn split(self, row: &Row) {
        let (what, ids) = (format!("Split “{}” into a row for each file.", row.name), self.ids_in(row));
        self.saved.remove(Kind::HandIn, what, |work| work.set_apart(&ids));
    }

    /// The hand-ins that make up a row of a table.
    fn ids_in(self, row: &Row) -> Vec<RowId> {
        let id = |position: &usize| self.checked.read_value().submission_ids.get(*position).cloned();
        row.position.iter().chain(&row.joined).filter_map(id).chain(self.ids_of(&row.records)).collect()
    }

    fn ids_of(self, others: &[usize]) -> Vec<RowId> {
        others.iter().filter_map(|position| self.checked.read_value().other_ids.get(*position).cloned()).collect()
    }

    pub fn clear(self) {
        self.saved.remove(Kind::HandIn, "The results are cleared.", Work::clear_results);
    }

    fn grade(self) {
        let round = self.begin_round();
        spawn_local(async move { _ = self.refresh(round).await });
    }

    /// An exercise changes with each key that is typed in the builder.
    fn grade_after_a_pause(self) {
        const PAUSE_IN_TYPING: Duration = Duration::from_millis(250);
        let round = self.begin_round();
        spawn_local(async move {
            sleep(PAUSE_IN_TYPING).await;
            self.refresh(round).await;
        });
    }

    fn begin_round(self) -> usize {
        self.checked.update_value(|checked| (checked.round, checked.is_up_to_date) = (checked.round + 1, false));
        self.checked.read_value().round
    }

    /// Brings the grades up to date, in slices. It gives `None` where a later refresh takes over.
    async fn refresh(self, round: usize) -> Option<()> {
        let go_on = move || (self.checked.read_value().round == round).then_some(());
        go_on()?;
        let rows: Vec<(RowId, Arc<Received>)> = self.saved.read(Work::hand_ins);
        let present: HashSet<_> = rows.iter().map(|(id, _)| id.clone()).collect();
        if present.is_empty() || self.checked.read_value().other_ids.iter().any(|id| !present.contains(id)) {
            let grades = std::mem::take(&mut self.checked.write_value().grades);
            self.checked.set_value(Checked { round, grades, ..Checked::default() });
        }
        let is_new = |(id, row): &&(RowId, Arc<Received>)| {
            self.checked.read_value().read.get(id).is_none_or(|(_, read)| !Arc::ptr_eq(read, row))
        };
        let new: Vec<_> = rows.iter().filter(is_new).collect();

        let mut slices = Slices::start();
        for (position, (id, row)) in new.iter().enumerate() {
            self.check_row(id, row);
            if slices.give_way_if_due().await {
                go_on()?;
                self.progress.set(Some(80 * position / new.len()));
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
        let questions = WhoseQuestion::all(rows.iter().map(|(_, row)| &**row));
        self.checked.update_value(|checked| {
            (checked.grades, checked.questions, checked.is_up_to_date) = (grades, questions, true)
        });
        self.progress.set(None);
        *self.revision.write() += 1;
        Some(())
    }

    /// A row's text never changes, so it is read once. Whose it is may change.
    fn check_row(self, id: &RowId, row: &Arc<Received>) {
        let checked = &mut *self.checked.write_value();
        if let Some((position, read)) = checked.read.get_mut(id) {
            checked.hand_ins.set_whose(*position, &row.whose);
            *read = row.clone();
            return;
        }
        let position = checked.hand_ins.add(row);
        match position {
            Position::Submission(_) => checked.submission_ids.push(id.clone()),
            Position::Other(_) => checked.other_ids.push(id.clone()),
        }
        checked.read.insert(id.clone(), (position, row.clone()));
    }
}
