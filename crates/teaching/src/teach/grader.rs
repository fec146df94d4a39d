//! Scores a class's work one hand-in at a time, each against its own sitting.

use std::collections::BTreeMap;

use broker_engine::{InputError, grouped};

use super::{
    class::Class,
    gradebook::{Gradebook, Row},
    hand_ins::{HandIns, OtherFile, Submitted},
};
use crate::{
    exercises::{
        exercise::Exercise,
        open_exercise::{Fit, OpenExercise},
        submission::Submission,
    },
    tasks::cache::TaskCache,
};

/// A class's work, part of the way to its [`Grades`].
#[derive(Debug, Default)]
pub struct Grader {
    /// Those of the exercises that it was given, and then those of the sittings that it has met.
    classes: Vec<Class>,
    given: usize,
    /// For each sitting's id, the positions of its classes.
    by_sitting: BTreeMap<Option<String>, Vec<usize>>,
    with_submissions: usize,
    unscored: Vec<Row>,
    lacks_an_exercise: bool,
}

/// A class's scores.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grades {
    /// One for each sitting.
    pub books: Vec<Gradebook>,
    /// Submissions that could not be read, or whose exercise was not offered.
    pub unscored: Vec<Row>,
    /// Whether any of those needs only its exercise.
    pub lacks_an_exercise: bool,
    /// Names and notes of the files that were neither submissions nor records.
    strays: Vec<(String, String)>,
}

impl Grades {
    /// One sitting's table as it is downloaded, with the rows and files that have no score on any sitting.
    pub fn whole_table(&self, book: usize) -> Option<Gradebook> {
        let mut book = self.books.get(book)?.clone();
        book.rows.extend(self.unscored.iter().cloned());
        book.strays.clone_from(&self.strays);
        book.put_rows_in_order();
        Some(book)
    }
}

impl Grader {
    /// The most sittings whose submissions it scores. Each holds a copy of its exercise.
    pub const MAX_SITTINGS: usize = 1_000;

    /// A grader that knows these exercises. Where work fits two equally well, the first wins.
    pub fn new(exercises: Vec<OpenExercise>) -> Self {
        let mut grader = Self { given: exercises.len(), ..Self::default() };
        exercises.into_iter().for_each(|exercise| grader.add_class(exercise));
        grader
    }

    fn add_class(&mut self, sitting: OpenExercise) {
        self.by_sitting.entry(sitting.exercise.sitting.clone()).or_default().push(self.classes.len());
        self.classes.push(Class::new(sitting));
    }

    /// Scores the submission at this position.
    pub fn score(&mut self, hand_ins: &HandIns, position: usize) {
        let Some(Submitted { source, whose, work }) = hand_ins.submissions.get(position) else { return };
        let mut row = Row { source: source.clone(), position: Some(position), ..Row::default() };
        let note = match work {
            Err(error) => format!("Unreadable: {error}"),
            Ok(work) => {
                row.name.clone_from(&work.name);
                match self.class_for(work) {
                    Ok((fit, class)) => return class.add(row, whose, work, fit),
                    Err(note) => note,
                }
            }
        };
        row.flags.push(note);
        self.unscored.push(row);
    }

    /// The class that takes this work, or a note on why none does. A sitting that was shared from elsewhere gets one of
    /// its own, if an exercise here has its tasks.
    fn class_for(&mut self, work: &Submission) -> Result<(Fit, &mut Class), String> {
        let is_full = self.with_submissions >= Self::MAX_SITTINGS;
        let past_the_limit = || {
            format!("Past the limit of {} sittings. Score it apart from the rest.", grouped(Self::MAX_SITTINGS as u64))
        };
        if self.best_fit(work).is_none() {
            let mut given = self.classes.iter().take(self.given).map(|class| &class.sitting);
            match given.find(|sitting| sitting.has_the_tasks_of(work)) {
                Some(_) if is_full => return Err(past_the_limit()),
                Some(twin) => self.add_class(twin.for_sitting_of(work)),
                None => {}
            }
        }
        match self.best_fit(work).and_then(|(fit, index)| Some((fit, self.classes.get_mut(index)?))) {
            Some((_, class)) if is_full && !class.has_submissions() => Err(past_the_limit()),
            Some((fit, class)) => {
                self.with_submissions += usize::from(!class.has_submissions());
                Ok((fit, class))
            }
            None => {
                self.lacks_an_exercise = true;
                Err(match work.title.as_str() {
                    "" => "Another exercise: its file or link is needed.".into(),
                    title => format!("Another exercise: {}", InputError::about(title, "is needed to score it")),
                })
            }
        }
    }

    fn best_fit(&self, work: &Submission) -> Option<(Fit, usize)> {
        let indices = self.by_sitting.get(&work.sitting)?.iter().rev();
        indices
            .filter_map(|&index| Some((self.classes.get(index)?.sitting.fit(work)?, index)))
            .max_by_key(|(fit, _)| *fit)
    }

    /// Scores the other file at this position, if it is a record, on the exercise with this handle.
    pub fn score_record(&mut self, hand_ins: &HandIns, position: usize, handle: &str) {
        let class =
            self.classes.iter_mut().find(|class| class.handle == handle && class.sitting.exercise.asks_for_records());
        if let Some(class) = class.filter(|_| hand_ins.others().get(position).is_some_and(|file| file.is_record)) {
            class.records.push(position);
        }
    }

    /// The tables of all that has been scored.
    pub fn finish(self, hand_ins: &HandIns) -> Grades {
        let stray =
            |file: &OtherFile| (file.name.clone(), format!("Not a submission ({}): {}", file.result, file.detail));
        Grades {
            books: self.classes.into_iter().map(|class| class.finish(hand_ins)).collect(),
            unscored: self.unscored,
            lacks_an_exercise: self.lacks_an_exercise,
            strays: hand_ins.others().iter().filter(|file| !file.is_record).map(stray).collect(),
        }
    }

    /// For each person whose submissions are all on one sitting, its handle.
    fn sittings_of_people(&self) -> BTreeMap<String, Option<String>> {
        let mut handles = BTreeMap::<_, Option<String>>::new();
        for class in &self.classes {
            for person in class.people() {
                let handle = handles.entry(person.to_owned()).or_insert_with(|| Some(class.handle.clone()));
                handle.take_if(|handle| *handle != class.handle);
            }
        }
        handles
    }
}

impl Gradebook {
    /// Scores all the work on this exercise at once. Work on any other gets a row, and no score. An exercise that
    /// names no sitting stands for every sitting with its tasks.
    pub fn new(exercise: &Exercise, hand_ins: &HandIns) -> Result<Self, InputError> {
        let mut grader = Grader::new(vec![OpenExercise::new(exercise, exercise.open(&mut TaskCache::default())?)]);
        (0..hand_ins.hand_in_count()).for_each(|position| grader.score(hand_ins, position));
        let (handle, sittings) = (exercise.handle(), grader.sittings_of_people());
        for (position, file) in hand_ins.others().iter().enumerate() {
            let own = file.whose.person.as_ref().and_then(|person| sittings.get(&person.id)?.as_ref());
            grader.score_record(hand_ins, position, own.filter(|_| exercise.sitting.is_none()).unwrap_or(&handle));
        }

        let grades = grader.finish(hand_ins);
        let mut book = grades.whole_table(0).ok_or_else(|| InputError::new("there is no exercise"))?;
        let books = grades.books.into_iter().skip(1);
        let has_several = books.len() + usize::from(book.has_scores()) > 1;
        for other in books {
            let name = other.sitting.exercise.sitting.unwrap_or_else(|| "with no id".into());
            for mut row in other.rows {
                if exercise.sitting.is_some() {
                    (row.answers, row.written, row.flags) =
                        (Vec::new(), Vec::new(), vec![format!("Another sitting ({name}) of the same tasks.")]);
                } else if has_several {
                    row.flags.push(format!("Sitting {name}."));
                }
                book.rows.push(row);
            }
        }
        book.put_rows_in_order();
        Ok(book)
    }
}
