//! The work on one sitting, on its way to a table.

use std::collections::BTreeMap;

use broker_engine::{Gate, InputError, counted, plural};
use broker_workshop::Rules;

use crate::{
    answer::Answer,
    gradebook::{Gradebook, Row},
    hand_ins::{HandIns, OtherFile},
    open_exercise::{Fit, OpenExercise},
    open_task::OpenTask,
    plain_records,
    sheet::{Attempt, Marked, Sheet},
    submission::{Submission, folded},
};

/// A class gives few different answers to a task, so each is marked once, up to this many.
const MARKS_KEPT: usize = 64;

#[derive(Debug)]
pub(crate) struct Class {
    pub sitting: OpenExercise,
    pub handle: String,
    /// The positions of the plain records that were handed in for it.
    pub records: Vec<usize>,
    /// For each task, the answers that have been marked.
    marked: Vec<Vec<Marked>>,
    sheets: Vec<Sheet>,
    /// For each attempt, the sheet with the most answers.
    fullest: BTreeMap<Attempt, usize>,
}

impl Class {
    pub fn new(sitting: OpenExercise) -> Self {
        let (marked, handle) = (vec![Vec::new(); sitting.open_tasks.len()], sitting.exercise.handle());
        Self { sitting, handle, records: Vec::new(), marked, sheets: Vec::new(), fullest: BTreeMap::new() }
    }

    pub fn add(&mut self, mut row: Row, work: &Submission, fit: Fit) {
        let open_tasks = &self.sitting.open_tasks;
        let places = work.places_of(open_tasks);
        let answered = places.iter().flatten().filter_map(|place| work.answer(*place)).count();
        let cells = places.iter().zip(open_tasks).zip(&mut self.marked).map(|((&place, open_task), marked)| {
            let mark = mark(open_task, work.answer(place?)?, work.policy_version, work.rules_of(place?), marked);
            Some(Marked { among: answered, ..mark })
        });
        row.written = places.iter().map(|place| place.map_or("", |place| work.written(place)).to_owned()).collect();
        (row.attempt_id, row.person_id, row.flags) =
            (work.attempt_id.clone(), work.person_id.clone(), notes_on(work, fit));

        let by_name =
            || Some(work.person()).filter(|name| work.is_before_sittings() && !name.is_empty()).map(Attempt::Name);
        // An edited copy must not count in place of the hand-in that it was made from.
        let attempt = work.attempt_id.clone().filter(|_| !work.was_edited).map(Attempt::Id).or_else(by_name);
        if let Some(attempt) = &attempt {
            let rank = |row: &Row, answered| (answered, row.written.iter().map(String::len).sum::<usize>());
            let fullest = self.fullest.get(attempt).and_then(|index| self.sheets.get(*index));
            if fullest.is_none_or(|fullest| rank(&fullest.row, fullest.answered) < rank(&row, answered)) {
                self.fullest.insert(attempt.clone(), self.sheets.len());
            }
        }
        self.sheets.push(Sheet { row, attempt, answered, cells: cells.collect() });
    }

    pub fn finish(mut self, hand_ins: &HandIns, unscored: &[Row]) -> Gradebook {
        for index in 0..self.sheets.len() {
            let fullest = self.sheets.get(index).and_then(|sheet| self.fullest.get(sheet.attempt.as_ref()?));
            // The two are not disjoint where this sheet is the fullest.
            if let Ok([sheet, fullest]) = self.sheets.get_disjoint_mut([index, *fullest.unwrap_or(&index)]) {
                fullest.count_instead_of(sheet);
            }
        }
        plain_records::add(&mut self.sheets, &self.sitting.open_tasks, hand_ins, &self.records);
        self.note_namesakes();

        let stray =
            |file: &OtherFile| (file.name.clone(), format!("Not a submission ({}): {}", file.result, file.detail));
        let mut book = Gradebook {
            missed_tasks: vec![0; self.sitting.open_tasks.len()],
            missed_gates: vec![0; Gate::ALL.len()],
            sitting: self.sitting,
            rows: unscored.to_vec(),
            strays: hand_ins.others().iter().filter(|file| !file.is_record).map(stray).collect(),
        };
        for Sheet { mut row, cells, .. } in self.sheets {
            for (cell, missed) in cells.iter().zip(&mut book.missed_tasks) {
                let Some(wrong) = cell.as_ref().filter(|cell| !cell.is_right && !row.is_duplicate) else { continue };
                *missed += 1;
                for (gate, missed) in Gate::ALL.iter().zip(&mut book.missed_gates) {
                    *missed += usize::from(wrong.tripped_on.contains(gate));
                }
            }
            row.answers = cells.into_iter().map(|cell| cell.map(|cell| (cell.answer, cell.is_right))).collect();
            book.rows.push(row);
        }
        book.put_rows_in_order();
        book
    }

    fn note_namesakes(&mut self) {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for Sheet { row, .. } in self.sheets.iter_mut().filter(|sheet| !sheet.row.is_duplicate) {
            by_name.entry(folded(&row.name)).or_default().push(row);
        }
        for row in
            by_name.into_iter().filter(|(name, rows)| !name.is_empty() && rows.len() > 1).flat_map(|(_, rows)| rows)
        {
            row.flags.push("Another row has this name. It may be someone else, or a second try.".into());
        }
    }
}

fn notes_on(work: &Submission, fit: Fit) -> Vec<String> {
    let mut notes = Vec::new();
    if !fit.has_same_tasks {
        let (shared, tasks) = (fit.shared_tasks, counted(work.task_count(), "task"));
        notes.push(format!(
            "Another version of the exercise: {shared} of its {tasks} {} scored here.",
            plural(shared, "is", "are")
        ));
    }
    if !fit.is_named && !work.title.is_empty() {
        notes.push(format!(
            "The same tasks, but {}",
            InputError::about(&work.title, "is the title that it was handed in under")
        ));
    }
    if work.has_other_rules() {
        notes.push("Answered under other rules, and scored under today's.".into());
    }
    if work.was_edited {
        notes.push("Edited after it was saved: its digest does not match.".into());
    }
    notes
}

fn mark(open_task: &OpenTask, answer: &Answer, policy_version: u32, rules: Rules, marked: &mut Vec<Marked>) -> Marked {
    if let Some(known) = marked
        .iter()
        .find(|known| (known.policy_version, known.rules, &known.answer) == (policy_version, rules, answer))
    {
        return known.clone();
    }
    let new = Marked::new(open_task, answer.clone(), policy_version, rules);
    if marked.len() < MARKS_KEPT {
        marked.push(new.clone());
    }
    new
}
