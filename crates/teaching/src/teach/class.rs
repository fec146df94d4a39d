//! The work on one sitting, on its way to a table.

use std::collections::{BTreeMap, BTreeSet};

use broker_engine::{Gate, InputError, counted, plural};
use broker_workshop::Rules;

use super::{
    gradebook::{Gradebook, Row},
    hand_ins::HandIns,
    plain_records,
    sheet::{AttemptKey, Marked, Sheet},
    whose::person::Whose,
};
use crate::{
    exercises::{
        open_exercise::{Fit, OpenExercise},
        submission::{Submission, folded},
    },
    tasks::{answer::Answer, open_task::OpenTask},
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
}

impl Class {
    pub fn new(sitting: OpenExercise) -> Self {
        let (marked, handle) = (vec![Vec::new(); sitting.open_tasks.len()], sitting.exercise.handle());
        Self { sitting, handle, records: Vec::new(), marked, sheets: Vec::new() }
    }

    pub fn has_submissions(&self) -> bool {
        !self.sheets.is_empty()
    }

    /// The ids of the people whom its submissions came from.
    pub fn people(&self) -> impl Iterator<Item = &str> {
        self.sheets.iter().filter_map(|sheet| Some(sheet.whose.person.as_ref()?.id.as_str()))
    }

    pub fn add(&mut self, mut row: Row, whose: &Whose, work: &Submission, fit: Fit) {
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

        // An edited copy must not count in place of the hand-in that it was made from.
        let attempt = work.attempt_id.clone().filter(|_| !work.was_edited).map(AttemptKey::Id);
        let (attempt, whose) = (attempt.or_else(|| work.attempt_by_name()), whose.clone());
        self.sheets.push(Sheet { row, attempt, answered, whose, cells: cells.collect(), replaced_by: None });
    }

    pub fn finish(mut self, hand_ins: &HandIns) -> Gradebook {
        self.count_each_attempt_once();
        self.follow_the_instructor();
        plain_records::add(&mut self.sheets, &self.sitting.open_tasks, hand_ins, &self.records);
        self.note_namesakes();

        let mut book = Gradebook {
            missed_tasks: vec![0; self.sitting.open_tasks.len()],
            missed_gates: vec![0; Gate::ALL.len()],
            sitting: self.sitting,
            rows: Vec::new(),
            strays: Vec::new(),
        };
        for Sheet { mut row, cells, .. } in self.sheets {
            let cells = if row.is_duplicate { Vec::new() } else { cells };
            for (cell, missed) in cells.iter().zip(&mut book.missed_tasks) {
                let Some(wrong) = cell.as_ref().filter(|cell| !cell.is_right) else { continue };
                *missed += 1;
                for (gate, missed) in Gate::ALL.iter().zip(&mut book.missed_gates) {
                    *missed += usize::from(wrong.tripped_on.contains(gate));
                }
            }
            row.answers = cells.into_iter().map(|cell| cell.map(|cell| (cell.answer, cell.is_right))).collect();
            book.rows.push(row);
        }
        book
    }

    fn count_each_attempt_once(&mut self) {
        let mut attempts = BTreeMap::<_, Vec<_>>::new();
        for (index, attempt) in
            self.sheets.iter().enumerate().filter_map(|(index, sheet)| Some((index, sheet.attempt.clone()?)))
        {
            attempts.entry(attempt).or_default().push(index);
        }
        for (attempt, group) in attempts {
            let sameness = match attempt {
                AttemptKey::Id(_) => "is the same attempt",
                AttemptKey::Name(_) => "has the same name",
            };
            Sheet::keep_fullest(&mut self.sheets, &group, sameness);
        }
    }

    /// Submissions that the instructor gave to one person count once, under the name that the instructor gave.
    fn follow_the_instructor(&mut self) {
        let mut people = BTreeMap::<_, Vec<_>>::new();
        for (index, sheet) in self.sheets.iter().enumerate() {
            if let Some(person) = sheet.whose.person.as_ref().filter(|person| person.is_set_by_hand) {
                people.entry((person.id.clone(), person.name.clone())).or_default().push((index, sheet.row.position));
            }
        }
        for ((_, name), own) in people {
            let counted =
                BTreeSet::from_iter(own.iter().map(|(index, _)| Sheet::that_counts_for(&self.sheets, *index)));
            let fullest = Sheet::keep_fullest(&mut self.sheets, &Vec::from_iter(counted), "is the same person's");
            if let Some(Sheet { row, .. }) = fullest.and_then(|index| self.sheets.get_mut(index)) {
                row.name = name;
                row.joined
                    .extend(own.iter().filter_map(|(_, position)| position.filter(|_| *position != row.position)));
            }
        }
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
