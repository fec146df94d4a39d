//! Scores a class's work one hand-in at a time, each against its own sitting.

use broker_engine::InputError;

use crate::{
    cache::TaskCache,
    class::Class,
    exercise::Exercise,
    gradebook::{Gradebook, Row},
    hand_ins::HandIns,
    open_exercise::OpenExercise,
    submission::Submission,
};

/// No class is this busy. A pile of made-up sittings would otherwise get a table each.
const MOST_SITTINGS: usize = 500;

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
    /// One for each sitting. Each holds the rows with no score too.
    pub books: Vec<Gradebook>,
    /// Submissions that could not be read, or whose exercise was not offered.
    pub unscored: Vec<Row>,
    /// Whether any of those needs only its exercise.
    pub lacks_an_exercise: bool,
}

impl Grader {
    /// A grader that knows these exercises. Where work fits two equally well, the first wins.
    pub fn new(exercises: Vec<OpenExercise>) -> Self {
        Self {
            classes: exercises.into_iter().map(Class::new).collect(),
            unscored: Vec::new(),
            lacks_an_exercise: false,
        }
    }

    /// Scores the submission at this position.
    pub fn score(&mut self, hand_ins: &HandIns, position: usize) {
        let Some((source, submission)) = hand_ins.submissions.get(position) else { return };
        let mut row = Row { source: source.clone(), position: Some(position), ..Row::default() };
        let note = match submission {
            Err(error) => format!("Unreadable: {error}"),
            Ok(work) => {
                row.name.clone_from(&work.name);
                self.meet_sitting_of(work);
                let fits = self.classes.iter_mut().rev().filter_map(|class| Some((class.sitting.fit(work)?, class)));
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

    /// A sitting that was shared from elsewhere gets a table of its own, if an exercise here has its tasks.
    fn meet_sitting_of(&mut self, work: &Submission) {
        let sittings = || self.classes.iter().map(|class| &class.sitting);
        if self.classes.len() < MOST_SITTINGS
            && sittings().all(|sitting| sitting.fit(work).is_none())
            && let Some(twin) = sittings().find(|sitting| sitting.has_the_tasks_of(work))
        {
            self.classes.push(Class::new(twin.for_sitting_of(work)));
        }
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
        let books = self.classes.into_iter().map(|class| class.finish(hand_ins, &self.unscored)).collect();
        Grades { books, unscored: self.unscored, lacks_an_exercise: self.lacks_an_exercise }
    }
}

impl Gradebook {
    /// Scores all the work on this exercise at once. Work on any other gets a row, and no score. An exercise that
    /// names no sitting stands for every sitting with its tasks.
    pub fn new(exercise: &Exercise, hand_ins: &mut HandIns) -> Result<Self, InputError> {
        let mut grader = Grader::new(vec![OpenExercise::new(exercise, exercise.open(&mut TaskCache::default())?)]);
        while hand_ins.read_next() {}
        (0..hand_ins.hand_in_count()).for_each(|position| grader.score(hand_ins, position));
        let handle = exercise.handle();
        (0..hand_ins.others().len()).for_each(|position| grader.score_record(hand_ins, position, &handle));

        let mut books = grader.finish(hand_ins).books.into_iter();
        let mut book = books.next().ok_or_else(|| InputError::new("there is no exercise"))?;
        let has_several = books.len() + usize::from(book.has_scores()) > 1;
        for other in books {
            let name = other.sitting.exercise.sitting.unwrap_or_else(|| "with no id".into());
            for mut row in other.rows.into_iter().filter(|row| row.score().is_some()) {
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
