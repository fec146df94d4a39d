//! What a trainee hands in: a name, and a first attempt at each task. It holds no score.

use std::collections::BTreeSet;

use broker_engine::{
    InputError, POLICY_VERSION,
    json::{self, Format},
    visible,
};
use broker_workshop::Rules;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    code,
    exercise::{Exercise, check_id, check_text},
};
use crate::tasks::{answer::Answer, mark::Mark, open_task::OpenTask};

const MAX_EDITS: usize = 100;

/// One trainee's work on one exercise.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    /// The name that they typed.
    pub name: String,
    /// The digest of the exercise that they were given.
    pub(crate) exercise: String,
    /// Its title. The first version of the format has none.
    #[serde(default)]
    pub(crate) title: String,
    /// The id of its sitting, if that has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) sitting: Option<String>,
    /// Random, and the same in every hand-in of this work. Versions 1 and 2 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt_id: Option<String>,
    /// The same in each sitting that is taken in one browser, under one name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) person_id: Option<String>,
    /// Whether it is a test that has been handed in. It then takes no more answers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_closed: bool,
    pub(crate) policy_version: u32,
    attempts: Vec<TaskAnswer>,
    /// Whether the file's digest failed to match when it was read.
    #[serde(skip)]
    pub(crate) was_edited: bool,
}

/// What a submission holds for one task.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskAnswer {
    /// One of the task's ids.
    pub task: String,
    answer: Option<Answer>,
    /// For a policy, the workshop's rules that it was built under. Without it, version 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules_version: Option<u32>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    written: String,
}

impl TaskAnswer {
    /// Whether nothing is answered or written.
    pub fn is_blank(&self) -> bool {
        self.answer.is_none() && self.written.is_empty()
    }

    /// None if this lab does not have them.
    fn rules(&self) -> Option<Rules> {
        self.rules_version.map_or(Some(Rules::V1), |number| Rules::numbered(number.into()))
    }
}

impl Submission {
    /// The format of a submission file.
    pub const FORMAT: Format = Format { name: "execution-broker-lab/submission", version: 4 };

    /// A blank submission to an exercise, given its opened tasks.
    pub fn new(exercise: &Exercise, open_tasks: &[OpenTask]) -> Self {
        let attempts = open_tasks
            .iter()
            .map(|open_task| TaskAnswer { task: open_task.id.clone(), ..TaskAnswer::default() })
            .collect();
        Self {
            exercise: exercise.digest(),
            sitting: exercise.sitting.clone(),
            title: exercise.title.clone(),
            policy_version: POLICY_VERSION,
            attempts,
            ..Self::default()
        }
    }

    /// Keeps an answer, unless this task has one already: only the first attempt counts.
    pub fn attempt(&mut self, task: usize, answer: Answer) {
        if self.answer(task).is_none() {
            self.revise(task, answer);
        }
    }

    /// Keeps an answer in place of any other. A test allows that, since it gives no feedback until it is closed.
    pub fn revise(&mut self, task: usize, answer: Answer) {
        if let Some(attempt) = self.attempts.get_mut(task).filter(|_| !self.is_closed) {
            attempt.rules_version = matches!(answer, Answer::Policy(_)).then_some(Rules::NEWEST as u32);
            attempt.answer = Some(answer);
        }
    }

    /// What they wrote in answer to a task's question.
    pub fn written(&self, task: usize) -> &str {
        self.attempts.get(task).map_or("", |attempt| &attempt.written)
    }

    /// Changes that.
    pub fn write(&mut self, task: usize, text: String) {
        if let Some(attempt) = self.attempts.get_mut(task).filter(|_| !self.is_closed) {
            attempt.written = text;
        }
    }

    /// Gives it an id for its person, from their name and a secret that stays in their browser.
    pub fn sent_from(mut self, browser_secret: &str) -> Self {
        let digest = json::digest(&[browser_secret, &self.person()].as_slice().into());
        self.person_id = self.attempt_id.as_ref().map(|_| digest.chars().rev().take(12).collect());
        self
    }

    /// Whether it dates from before there were sittings, so that only its titles and names can place it.
    pub(crate) fn is_before_sittings(&self) -> bool {
        self.attempt_id.is_none() && self.sitting.is_none()
    }

    /// The first attempt at one task of the exercise that was answered.
    pub fn answer(&self, task: usize) -> Option<&Answer> {
        self.attempts.get(task)?.answer.as_ref()
    }

    /// Marks that attempt under the rules that made it.
    pub fn mark(&self, task: usize, open_task: &OpenTask) -> Option<Mark> {
        Some(open_task.mark_as_of(self.policy_version, self.rules_of(task), self.answer(task)?))
    }

    /// The workshop's rules to score that attempt under.
    pub(crate) fn rules_of(&self, task: usize) -> Rules {
        self.attempts.get(task).and_then(TaskAnswer::rules).unwrap_or(Rules::NEWEST)
    }

    /// Whether it was made under any rules that this lab does not have.
    pub(crate) fn has_other_rules(&self) -> bool {
        !(1..=POLICY_VERSION).contains(&self.policy_version)
            || self.attempts.iter().any(|attempt| attempt.rules().is_none())
    }

    /// The title of the exercise that was answered.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Takes out what it holds for each task, and leaves them unanswered.
    pub fn take_answers(&mut self) -> Vec<TaskAnswer> {
        let blank = |answer: &TaskAnswer| TaskAnswer { task: answer.task.clone(), ..TaskAnswer::default() };
        let blanks = self.attempts.iter().map(blank).collect();
        std::mem::replace(&mut self.attempts, blanks)
    }

    /// The reverse of that.
    pub fn put_answers(&mut self, answers: Vec<TaskAnswer>) {
        self.attempts = answers;
    }

    /// The digest of the exercise that was answered.
    pub fn exercise_digest(&self) -> &str {
        &self.exercise
    }

    pub(crate) fn task_count(&self) -> usize {
        self.attempts.len()
    }

    /// Where each of these tasks stood in the exercise that was answered, if it was there.
    pub fn places_of(&self, open_tasks: &[OpenTask]) -> Vec<Option<usize>> {
        let mut unclaimed: Vec<_> = self.attempts.iter().map(|attempt| Some(&attempt.task)).collect();
        let mut place_of = |open_task: &OpenTask| {
            let mut found = None;
            // Work that was merged from two releases can hold a task under two of its ids.
            for id in [&open_task.id].into_iter().chain(&open_task.first_ids) {
                let Some(place) = unclaimed.iter().position(|task| *task == Some(id)) else { continue };
                unclaimed.get_mut(place).map(Option::take);
                found = found.filter(|found| self.answer(*found).is_some()).or(Some(place));
            }
            found
        };
        open_tasks.iter().map(&mut place_of).collect()
    }

    /// This blank submission, with the name and answers of work on any version of its exercise. Answers to tasks that
    /// this version lacks follow the rest, in case those tasks come back: [`cut_to`](Self::cut_to) drops them.
    pub fn resume(mut self, earlier: &Self, open_tasks: &[OpenTask]) -> Self {
        let places = earlier.places_of(open_tasks);
        for (attempt, place) in self.attempts.iter_mut().zip(&places) {
            let theirs = place.and_then(|place| earlier.attempts.get(place));
            attempt.answer = theirs.and_then(|theirs| theirs.answer.clone());
            attempt.rules_version = theirs.and_then(|theirs| theirs.rules_version);
            attempt.written = theirs.map(|theirs| theirs.written.clone()).unwrap_or_default();
        }
        let is_left =
            |(place, attempt): &(usize, &TaskAnswer)| attempt.answer.is_some() && !places.contains(&Some(*place));
        self.attempts.extend(earlier.attempts.iter().enumerate().filter(is_left).map(|(_, attempt)| attempt.clone()));
        (self.name, self.is_closed) = (earlier.name.clone(), earlier.is_closed);
        if earlier.has_answers() {
            self.policy_version = earlier.policy_version;
        }
        if earlier.has_answers() || earlier.attempt_id.is_some() {
            self.attempt_id.clone_from(&earlier.attempt_id);
        }
        self
    }

    /// Only its first tasks.
    pub fn cut_to(mut self, tasks: usize) -> Self {
        self.attempts.truncate(tasks);
        self
    }

    /// Whether both are work on one sitting.
    pub fn has_same_sitting(&self, other: &Self) -> bool {
        let tasks = |work: &Self| work.attempts.iter().map(|attempt| attempt.task.clone()).collect::<BTreeSet<_>>();
        self.exercise == other.exercise || self.sitting == other.sitting && tasks(self) == tasks(other)
    }

    fn has_answers(&self) -> bool {
        self.attempts.iter().any(|attempt| attempt.answer.is_some())
    }

    /// Adds the answers that the same person gave elsewhere. A task that both have answered keeps this one's answer.
    pub fn merge(&mut self, other: &Self) -> Result<(), InputError> {
        if *self == Self::default() {
            self.clone_from(other);
        } else if self.person().is_empty() {
            self.name.clone_from(&other.name);
        } else if !other.person().is_empty() && self.person() != other.person() {
            return Err(InputError::about(&self.name, "has other work on this exercise here"));
        }
        if self.is_closed {
            return Ok(());
        }
        if !self.has_answers() {
            self.attempt_id.clone_from(&other.attempt_id);
        }
        if other.is_closed {
            // Its feedback has been seen, so it is the test as it was handed in.
            (self.attempts, self.attempt_id, self.is_closed) = (other.attempts.clone(), other.attempt_id.clone(), true);
            return Ok(());
        }
        let mut unclaimed: Vec<_> = other.attempts.iter().collect();
        for attempt in &mut self.attempts {
            if let Some(place) = unclaimed.iter().position(|theirs| theirs.task == attempt.task) {
                let theirs = unclaimed.remove(place);
                if attempt.answer.is_none() {
                    (attempt.answer, attempt.rules_version) = (theirs.answer.clone(), theirs.rules_version);
                }
                if attempt.written.is_empty() {
                    attempt.written.clone_from(&theirs.written);
                }
            }
        }
        self.attempts.extend(unclaimed.into_iter().filter(|theirs| theirs.answer.is_some()).cloned());
        Ok(())
    }

    /// The name, apart from spaces and letter case.
    pub(crate) fn person(&self) -> String {
        folded(&self.name)
    }

    /// Reads a submission file. Keys that it does not know, such as a score, count for nothing.
    pub fn from_json(document: &Value) -> Result<Self, InputError> {
        check_counts(document)?;
        let mut submission: Self = Self::FORMAT.open(document.clone())?;
        check_text("name", &submission.name)?;
        check_text("title", &submission.title)?;
        check_id("sitting", submission.sitting.as_deref())?;
        check_id("attempt_id", submission.attempt_id.as_deref())?;
        submission.check_written()?;
        submission.was_edited = !json::unseal(&mut document.clone());
        Ok(submission)
    }

    /// The submission as a file holds it.
    pub fn to_json(&self) -> Value {
        json::seal(self.to_draft())
    }

    /// The same without a digest. Work from before there were sittings stays at version 2, unless it names the
    /// workshop's rules.
    pub fn to_draft(&self) -> Value {
        let is_plain = |attempt: &TaskAnswer| attempt.rules_version.is_none() && attempt.written.is_empty();
        let is_second_version = self.is_before_sittings() && !self.is_closed && self.attempts.iter().all(is_plain);
        let names_a_limit = self.attempts.iter().any(|attempt| matches!(attempt.answer, Some(Answer::Limit(_))));
        let version = match (names_a_limit, is_second_version) {
            (true, _) => 4,
            (false, false) => 3,
            (false, true) => 2,
        };
        Format { version, ..Self::FORMAT }.wrap(self)
    }

    /// Refuses a submission that an instructor could not read or place.
    pub fn check(&self) -> Result<(), InputError> {
        if self.name.trim().is_empty() {
            return Err(InputError::new("Type your name first"));
        }
        check_text("name", &self.name)?;
        self.check_written()
    }

    fn check_written(&self) -> Result<(), InputError> {
        self.attempts
            .iter()
            .enumerate()
            .try_for_each(|(task, attempt)| check_text(&format!("written[{task}]"), &attempt.written))
    }

    /// A file name made from the trainee's name and the exercise's title, so that each part of a lesson has its own.
    pub fn file_name(&self) -> String {
        let name = visible(&self.name);
        let words: Vec<_> = name
            .split(|letter: char| letter.is_whitespace() || letter.is_ascii() && !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        // A file system allows 255 bytes, and a letter can take four.
        let name: String = words.join("-").chars().take(40).collect();
        format!("{name}-{}.json", Exercise::slug(&self.title)).trim_start_matches('-').into()
    }

    /// The submission as one line, to paste into a form.
    pub fn to_code(&self) -> String {
        code::write(&self.to_json())
    }
}

pub(crate) fn folded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().flat_map(char::to_lowercase).collect()
}

/// Before anything is copied, so that the refusal is quick.
fn check_counts(document: &Value) -> Result<(), InputError> {
    let attempts = document.get("attempts").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let edits = |attempt: &Value| {
        Some(attempt.pointer("/answer/edits").or(attempt.pointer("/answer/record/edits"))?.as_array()?.len())
    };
    if attempts.len() > Exercise::MAX_TASKS || attempts.iter().filter_map(edits).any(|count| count > MAX_EDITS) {
        return Err(InputError::new("it passes the limit of 50 answers, with 100 changes in each"));
    }
    Ok(())
}
