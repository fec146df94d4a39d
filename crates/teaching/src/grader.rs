//! Scores a class's work one submission at a time, each against its own exercise.

use std::collections::BTreeMap;

use broker_engine::{Gate, InputError, counted, plural};
use broker_workshop::Rules;

use crate::{
    answer::Answer,
    cache::TaskCache,
    exercise::Exercise,
    gradebook::{Gradebook, Row},
    hand_ins::{HandIns, OtherFile},
    open_exercise::{Fit, OpenExercise},
    open_task::OpenTask,
    submission::Submission,
};

/// A class gives few different answers to a task, so each is marked once, up to this many.
const MARKS_KEPT: usize = 64;

/// A class's work, part of the way to its [`Grades`].
#[derive(Debug)]
pub struct Grader {
    classes: Vec<Class>,
    unscored: Vec<Row>,
    lacks_an_exercise: bool,
}

/// A class's scores.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grades {
    /// One for each exercise that was offered. Each holds the rows with no score too.
    pub books: Vec<Gradebook>,
    /// Submissions that could not be read, or whose exercise was not offered.
    pub unscored: Vec<Row>,
    /// Whether any of those needs only its exercise.
    pub lacks_an_exercise: bool,
}

/// The work on one exercise.
#[derive(Debug)]
struct Class {
    exercise: OpenExercise,
    /// For each task, the answers that have been marked.
    marked: Vec<Vec<Marked>>,
    sheets: Vec<Sheet>,
    /// For each person, the sheet with the most answers.
    fullest: BTreeMap<String, usize>,
}

#[derive(Clone, Debug)]
struct Sheet {
    row: Row,
    person: String,
    answered: usize,
    cells: Vec<Option<Marked>>,
}

#[derive(Clone, Debug)]
struct Marked {
    answer: Answer,
    policy_version: u32,
    rules: Rules,
    is_right: bool,
    tripped_on: Vec<Gate>,
    /// How many answers its submission held. The fewer, the earlier it was handed in.
    among: usize,
}

impl Grader {
    /// A grader that knows these exercises. Where work fits two equally well, the first wins.
    pub fn new(exercises: Vec<OpenExercise>) -> Self {
        let class = |exercise: OpenExercise| Class {
            marked: exercise.open_tasks.iter().map(|_| Vec::new()).collect(),
            exercise,
            sheets: Vec::new(),
            fullest: BTreeMap::new(),
        };
        Self { classes: exercises.into_iter().map(class).collect(), unscored: Vec::new(), lacks_an_exercise: false }
    }

    /// Scores the submission at this position.
    pub fn score(&mut self, hand_ins: &HandIns, position: usize) {
        let Some((source, submission)) = hand_ins.submissions.get(position) else { return };
        let mut row = Row { source: source.clone(), position, ..Row::default() };
        let note = match submission {
            Err(error) => format!("Unreadable: {error}"),
            Ok(work) => {
                row.name.clone_from(&work.name);
                let fits = self.classes.iter_mut().rev().filter_map(|class| Some((class.exercise.fit(work)?, class)));
                match fits.max_by_key(|(fit, _)| *fit) {
                    Some((fit, class)) => return class.add(row, work, fit),
                    None if work.title.is_empty() => "Another exercise: its file or link is needed.".into(),
                    None => format!("Another exercise: {}", InputError::about(&work.title, "is needed to score it")),
                }
            }
        };
        self.lacks_an_exercise |= submission.is_ok();
        row.flags.push(note);
        self.unscored.push(row);
    }

    /// The tables of all that has been scored.
    pub fn finish(self, hand_ins: &HandIns) -> Grades {
        let books = self.classes.into_iter().map(|class| class.finish(hand_ins, &self.unscored)).collect();
        Grades { books, unscored: self.unscored, lacks_an_exercise: self.lacks_an_exercise }
    }
}

impl Gradebook {
    /// Scores all the work on this exercise at once. Work on any other gets a row, and no score.
    pub fn new(exercise: &Exercise, hand_ins: &mut HandIns) -> Result<Self, InputError> {
        let mut grader = Grader::new(vec![OpenExercise::new(exercise, exercise.open(&mut TaskCache::default())?)]);
        while hand_ins.read_next() {}
        (0..hand_ins.hand_in_count()).for_each(|position| grader.score(hand_ins, position));
        grader.finish(hand_ins).books.pop().ok_or_else(|| InputError::new("there is no exercise"))
    }
}

impl Class {
    fn add(&mut self, mut row: Row, work: &Submission, fit: Fit) {
        let open_tasks = &self.exercise.open_tasks;
        let answers: Vec<_> = work
            .places_of(open_tasks)
            .into_iter()
            .map(|place| Some((work.answer(place?)?, work.rules_of(place?))))
            .collect();
        let answered = answers.iter().flatten().count();
        let cells = answers.into_iter().zip(open_tasks).zip(&mut self.marked).map(|((answer, open_task), marked)| {
            let (answer, rules) = answer?;
            Some(Marked { among: answered, ..mark(open_task, answer, work.policy_version, rules, marked) })
        });
        if !fit.has_same_tasks {
            let (shared, tasks) = (fit.shared_tasks, counted(work.task_count(), "task"));
            let are = plural(shared, "is", "are");
            row.flags.push(format!("Another version of the exercise: {shared} of its {tasks} {are} scored here."));
        }
        if !fit.is_named && !work.title.is_empty() {
            let other = InputError::about(&work.title, "is the title that it was handed in under");
            row.flags.push(format!("The same tasks, but {other}"));
        }
        if work.has_other_rules() {
            row.flags.push("Answered under other rules, and scored under today's.".into());
        }
        if work.was_edited {
            row.flags.push("Edited after it was saved: its digest does not match.".into());
        }
        let person = work.person();
        let fullest = self.fullest.get(&person).and_then(|index| self.sheets.get(*index));
        if !person.is_empty() && fullest.is_none_or(|fullest| fullest.answered < answered) {
            self.fullest.insert(person.clone(), self.sheets.len());
        }
        self.sheets.push(Sheet { row, person, answered, cells: cells.collect() });
    }

    fn finish(mut self, hand_ins: &HandIns, unscored: &[Row]) -> Gradebook {
        for index in 0..self.sheets.len() {
            let fullest = self.sheets.get(index).and_then(|sheet| self.fullest.get(&sheet.person));
            // The two are not disjoint where this sheet is the fullest.
            if let Ok([sheet, fullest]) = self.sheets.get_disjoint_mut([index, *fullest.unwrap_or(&index)]) {
                fullest.count_instead_of(sheet);
            }
        }
        let stray =
            |file: &OtherFile| (file.name.clone(), format!("Not a submission ({}): {}", file.result, file.detail));
        let mut book = Gradebook {
            title: self.exercise.title,
            missed_tasks: vec![0; self.exercise.open_tasks.len()],
            missed_gates: vec![0; Gate::ALL.len()],
            open_tasks: self.exercise.open_tasks,
            rows: Vec::new(),
            strays: hand_ins.others().iter().map(stray).collect(),
        };
        let mut unscored = unscored.iter().peekable();
        for Sheet { mut row, cells, .. } in self.sheets {
            for (cell, missed) in cells.iter().zip(&mut book.missed_tasks) {
                let Some(wrong) = cell.as_ref().filter(|cell| !cell.is_right && !row.is_duplicate) else { continue };
                *missed += 1;
                for (gate, missed) in Gate::ALL.iter().zip(&mut book.missed_gates) {
                    *missed += usize::from(wrong.tripped_on.contains(gate));
                }
            }
            row.answers = cells.into_iter().map(|cell| cell.map(|cell| (cell.answer, cell.is_right))).collect();
            while let Some(earlier) = unscored.next_if(|other| other.position < row.position) {
                book.rows.push(earlier.clone());
            }
            book.rows.push(row);
        }
        book.rows.extend(unscored.cloned());
        book
    }
}

impl Sheet {
    /// Takes the first attempts of another submission with the same name.
    fn count_instead_of(&mut self, other: &mut Self) {
        other.row.is_duplicate = true;
        other.row.flags.insert(0, format!("Duplicate: {} has the same name, and counts instead.", self.row.source));
        let mut taken = 0;
        for (own, theirs) in self.cells.iter_mut().zip(&other.cells) {
            if let Some(theirs) = theirs
                && own.as_ref().is_none_or(|own| theirs.among < own.among)
            {
                taken += usize::from(own.as_ref().is_none_or(|own| own.answer != theirs.answer));
                *own = Some(theirs.clone());
            }
        }
        if taken > 0 {
            self.row.flags.push(format!("First attempts from {} count here: {taken}.", other.row.source));
        }
    }
}

fn mark(open_task: &OpenTask, answer: &Answer, policy_version: u32, rules: Rules, marked: &mut Vec<Marked>) -> Marked {
    if let Some(known) = marked
        .iter()
        .find(|known| (known.policy_version, known.rules, &known.answer) == (policy_version, rules, answer))
    {
        return known.clone();
    }
    let mark = open_task.mark_as_of(policy_version, rules, answer);
    let new = Marked {
        answer: answer.clone(),
        policy_version,
        rules,
        is_right: mark.is_right,
        tripped_on: mark.tripped_on,
        among: 0,
    };
    if marked.len() < MARKS_KEPT {
        marked.push(new.clone());
    }
    new
}
