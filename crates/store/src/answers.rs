//! A trainee's work on exercises: a row for each attempt at a sitting, and one for each answer in it.

use std::{collections::BTreeMap, sync::Arc};

use broker_engine::{InputError, json};
use broker_teaching::{Exercise, OpenExercise, OpenTask, ProgressFile, Submission, TaskAnswer};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    kind::Kind,
    row::{Row, RowId},
    settings::Setting,
    thing::{Plain, Thing},
    undo::Undo,
    work::Work,
    working::Working,
};

/// The work on one sitting.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExerciseAnswers {
    pub submission: Submission,
    /// By the position of the task.
    pub working: BTreeMap<usize, Working>,
}

/// An attempt's own row holds its submission without the answers.
impl Thing for Submission {
    const KIND: Kind = Kind::Attempt;

    fn write(&self) -> Value {
        self.to_draft()
    }

    // Unchecked, so that a name which is too long to hand in costs no answer.
    fn read(content: &Value) -> Option<Self> {
        Self::FORMAT.open(content.clone()).ok()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredAnswer {
    answer: TaskAnswer,
    working: Working,
}

impl Plain for StoredAnswer {
    const KIND: Kind = Kind::Answer;
}

/// The way back to an exercise, which also lets its hand-ins be scored here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TakenExercise {
    pub title: String,
    pub link_value: String,
}

impl Plain for TakenExercise {
    const KIND: Kind = Kind::TakenExercise;
}

impl TakenExercise {
    pub fn exercise(&self) -> Option<Exercise> {
        Exercise::from_link_value(&self.link_value).ok()
    }

    pub(crate) fn subject(&self) -> String {
        json::digest(&self.link_value.as_str().into())
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trainee {
    /// The name that they last typed. The next exercise starts with it.
    pub name: String,
    /// Random. With a name, it gives an id that links one person's hand-ins across sittings.
    pub browser_secret: String,
}

impl Plain for Trainee {
    const KIND: Kind = Kind::Trainee;
}

impl Setting for Trainee {}

/// For each answer, its task's id and a count, since an exercise may ask one thing twice.
fn subjects(answers: &[TaskAnswer]) -> Vec<String> {
    let mut seen = BTreeMap::<&str, usize>::new();
    let mut subject = |task| format!("{task} {}", seen.entry(task).and_modify(|count| *count += 1).or_insert(1));
    answers.iter().map(|answer| subject(answer.task.as_str())).collect()
}

impl ExerciseAnswers {
    /// The same work, with the tasks in this order.
    fn laid_out(&self, blank: Submission, open_tasks: &[OpenTask]) -> Self {
        let places = self.submission.places_of(open_tasks).into_iter().enumerate();
        let working = places.filter_map(|(task, place)| Some((task, self.working.get(&place?)?.clone())));
        Self { working: working.collect(), submission: blank.resume(&self.submission, open_tasks) }
    }

    /// The attempt and each answer that is begun, with the subject and the name of its row.
    pub(crate) fn into_parts(mut self) -> (String, Submission, Vec<(String, String, StoredAnswer)>) {
        let (title, answers) = (self.submission.title().to_owned(), self.submission.take_answers());
        let mut parts = Vec::new();
        for (task, (subject, answer)) in subjects(&answers).into_iter().zip(answers).enumerate() {
            let working = self.working.remove(&task).unwrap_or_default();
            if !answer.is_blank() || working != Working::default() {
                // The first version of a submission has no title.
                let name = format!("{}, task {}", if title.is_empty() { "An exercise" } else { &title }, task + 1);
                parts.push((subject, name, StoredAnswer { answer, working }));
            }
        }
        (title, self.submission, parts)
    }
}

impl Work {
    /// The attempts that are in use.
    fn attempts(&self) -> impl Iterator<Item = (&Row, ExerciseAnswers)> {
        let is_in_use = |row: &Row| {
            let in_use = row.subject.as_deref().and_then(|subject| self.find::<Submission>(None, subject));
            in_use.is_some_and(|(found, _)| found.id == row.id)
        };
        let rows = self.list::<Submission>().into_iter().filter(move |(row, _)| is_in_use(row));
        rows.map(|(row, attempt)| (row, self.with_answers(&row.id, Submission::clone(&attempt))))
    }

    fn with_answers(&self, id: &RowId, mut submission: Submission) -> ExerciseAnswers {
        let (mut answers, mut working) = (submission.take_answers(), BTreeMap::new());
        for (task, (subject, answer)) in subjects(&answers).into_iter().zip(&mut answers).enumerate() {
            if let Some((_, stored)) = self.find::<StoredAnswer>(Some(id), &subject) {
                answer.clone_from(&stored.answer);
                working.insert(task, stored.working.clone());
            }
        }
        submission.put_answers(answers);
        ExerciseAnswers { submission, working }
    }

    fn attempt_at(&self, exercise: &OpenExercise) -> Option<(&Row, ExerciseAnswers)> {
        let fitting = self.attempts().filter_map(|(row, answers)| {
            let fit = exercise.fit(&answers.submission).filter(|fit| fit.shared_tasks == exercise.open_tasks.len())?;
            Some((fit, row, answers))
        });
        fitting.max_by_key(|(fit, ..)| *fit).map(|(_, row, answers)| (row, answers))
    }

    /// The work on this sitting, with its tasks in this order. `blank` is a new submission to it.
    pub fn answers_to(&self, exercise: &OpenExercise, blank: &Submission) -> ExerciseAnswers {
        let begun = self.attempt_at(exercise).map(|(_, answers)| answers);
        let mut answers = begun.clone().unwrap_or_default().laid_out(blank.clone(), &exercise.open_tasks);
        if begun.is_none() {
            answers.submission.name.clone_from(&self.trainee().name);
        }
        answers
    }

    pub fn trainee(&self) -> Arc<Trainee> {
        self.get("")
    }

    /// Types, answers or finishes. The first time begins an attempt.
    pub fn edit_answers(
        &mut self,
        exercise: &OpenExercise,
        blank: &Submission,
        change: impl FnOnce(&mut ExerciseAnswers),
    ) {
        let (subject, random_id) =
            (self.attempt_at(exercise).and_then(|(row, _)| row.subject.clone()), self.surroundings.random_id);
        let mut answers = self.answers_to(exercise, blank);
        if subject.is_none() {
            answers.submission.attempt_id = Some(random_id());
        }
        let name_before = answers.submission.name.clone();
        change(&mut answers);
        self.adjust(|trainee: &mut Trainee| {
            if answers.submission.name != name_before {
                trainee.name.clone_from(&answers.submission.name);
            }
            if trainee.browser_secret.is_empty() {
                trainee.browser_secret = random_id();
            }
        });
        self.put_answers(&subject.unwrap_or_else(|| blank.exercise_digest().into()), answers);
    }

    /// Only the rows that differ are written.
    fn put_answers(&mut self, subject: &str, answers: ExerciseAnswers) {
        let (title, attempt, parts) = answers.into_parts();
        let id = self.put(None, subject, &title, attempt);
        let is_left_over = |row: &&Row| {
            let is_a_part = parts.iter().any(|(subject, ..)| row.subject.as_ref() == Some(subject));
            row.part_of.as_ref() == Some(&id) && row.get::<StoredAnswer>().is_some() && !is_a_part
        };
        drop(self.delete(Vec::from_iter(self.rows_of(Kind::Answer).filter(is_left_over).map(|row| row.id.clone()))));
        for (subject, name, answer) in parts {
            if self.find::<StoredAnswer>(Some(&id), &subject).is_none_or(|(_, stored)| *stored != answer) {
                self.put(Some(&id), &subject, &name, answer);
            }
        }
    }

    /// For someone else's turn, so the name goes too.
    pub fn erase_answers(&mut self, exercise: &OpenExercise) -> Undo {
        let mut undo = Undo::default();
        while let Some(id) = self.attempt_at(exercise).map(|(row, _)| row.id.clone()) {
            undo = undo.and(self.delete([id]));
        }
        let name = self.trainee().name.clone();
        self.adjust(|trainee: &mut Trainee| trainee.name.clear());
        undo.and(Undo::by(|work| work.adjust(|trainee: &mut Trainee| trainee.name = name)))
    }

    pub fn has_finished(&self, test: &OpenExercise) -> bool {
        self.attempt_at(test).is_some_and(|(_, answers)| answers.submission.is_closed)
    }

    /// Newest first.
    pub fn taken_exercises(&self) -> Vec<TakenExercise> {
        let mut taken = self.list::<TakenExercise>();
        taken.sort_by_key(|(row, _)| row.rank());
        taken.into_iter().map(|(_, taken)| TakenExercise::clone(&taken)).collect()
    }

    /// Notes the exercise that is being answered.
    pub fn take_exercise(&mut self, taken: &TakenExercise) {
        if self.taken_exercises().first() != Some(taken) {
            let id = self.put(None, &taken.subject(), &taken.title, taken.clone());
            self.use_version(&id);
        }
    }

    pub fn progress_file(&self) -> ProgressFile {
        let work = self.attempts().map(|(_, answers)| answers.submission);
        ProgressFile::new(self.progress(), work.filter(|work| !work.exercise_digest().is_empty()).collect())
    }

    /// Adds a file's progress to what is here. Returns why any exercise's answers were left out.
    pub fn open_progress_file(&mut self, file: &ProgressFile) -> Vec<InputError> {
        self.add_progress(&file.progress);
        let mut refused = Vec::new();
        for theirs in &file.work {
            let own = self.attempts().find(|(_, own)| own.submission.has_same_sitting(theirs));
            let (subject, mut answers) = own.map(|(row, own)| (row.subject.clone(), own)).unwrap_or_default();
            match answers.submission.merge(theirs) {
                Ok(()) => self.put_answers(subject.as_deref().unwrap_or(theirs.exercise_digest()), answers),
                Err(why) => refused.push(why),
            }
        }
        refused
    }
}
