//! What a trainee hands in: a name, and a first attempt at each task. It holds no score.

use broker_engine::{
    InputError, POLICY_VERSION,
    json::{self, Format},
    visible,
};
use broker_workshop::Rules;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    answer::Answer,
    code,
    exercise::{Exercise, check_text},
    mark::Mark,
    open_task::OpenTask,
};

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
    pub(crate) policy_version: u32,
    attempts: Vec<Attempt>,
    /// Whether the file's digest failed to match when it was read.
    #[serde(skip)]
    pub(crate) was_edited: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Attempt {
    /// One of the task's ids.
    task: String,
    answer: Option<Answer>,
    /// For a policy, the workshop's rules that it was built under. Without it, version 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules_version: Option<u32>,
}

impl Attempt {
    /// None if this lab does not have them.
    fn rules(&self) -> Option<Rules> {
        self.rules_version.map_or(Some(Rules::V1), |number| Rules::numbered(number.into()))
    }
}

impl Submission {
    /// The format of a submission file.
    pub const FORMAT: Format = Format { name: "execution-broker-lab/submission", version: 3 };

    /// A blank submission to an exercise, given its opened tasks.
    pub fn new(exercise: &Exercise, open_tasks: &[OpenTask]) -> Self {
        let attempts = open_tasks
            .iter()
            .map(|open_task| Attempt { task: open_task.id.clone(), answer: None, rules_version: None })
            .collect();
        Self {
            name: String::new(),
            exercise: exercise.digest(),
            title: exercise.title.clone(),
            policy_version: POLICY_VERSION,
            attempts,
            was_edited: false,
        }
    }

    /// Keeps an answer, unless this task has one already: only the first attempt counts.
    pub fn attempt(&mut self, task: usize, answer: Answer) {
        if let Some(attempt) = self.attempts.get_mut(task).filter(|attempt| attempt.answer.is_none()) {
            attempt.rules_version = matches!(answer, Answer::Policy(_)).then_some(Rules::NEWEST as u32);
            attempt.answer = Some(answer);
        }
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
        self.attempts.get(task).and_then(Attempt::rules).unwrap_or(Rules::NEWEST)
    }

    /// Whether it was made under any rules that this lab does not have.
    pub(crate) fn has_other_rules(&self) -> bool {
        !(1..=POLICY_VERSION).contains(&self.policy_version)
            || self.attempts.iter().any(|attempt| attempt.rules().is_none())
    }

    /// The digest of the exercise that was answered.
    pub fn exercise_digest(&self) -> &str {
        &self.exercise
    }

    /// The title of the exercise that was answered. Work from the first version of the format has none.
    pub fn exercise_title(&self) -> &str {
        &self.title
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
        }
        let is_left =
            |(place, attempt): &(usize, &Attempt)| attempt.answer.is_some() && !places.contains(&Some(*place));
        self.attempts.extend(earlier.attempts.iter().enumerate().filter(is_left).map(|(_, attempt)| attempt.clone()));
        self.name.clone_from(&earlier.name);
        if earlier.attempts.iter().any(|attempt| attempt.answer.is_some()) {
            self.policy_version = earlier.policy_version;
        }
        self
    }

    /// Only its first tasks.
    pub fn cut_to(mut self, tasks: usize) -> Self {
        self.attempts.truncate(tasks);
        self
    }

    /// Whether both are work on one exercise, by its digest or its title.
    pub fn has_same_exercise(&self, other: &Self) -> bool {
        self.exercise == other.exercise || !self.title.is_empty() && self.title == other.title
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
        let mut unclaimed: Vec<_> = other.attempts.iter().collect();
        for attempt in &mut self.attempts {
            if let Some(place) = unclaimed.iter().position(|theirs| theirs.task == attempt.task) {
                let theirs = unclaimed.remove(place);
                if attempt.answer.is_none() {
                    attempt.clone_from(theirs);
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
        submission.was_edited = !json::unseal(&mut document.clone());
        Ok(submission)
    }

    /// The submission as a file holds it.
    pub fn to_json(&self) -> Value {
        json::seal(self.to_draft())
    }

    /// The same without a digest. It says version 2 unless it names the workshop's rules, so that earlier labs open it.
    pub fn to_draft(&self) -> Value {
        let names_rules = self.attempts.iter().any(|attempt| attempt.rules_version.is_some());
        Format { version: if names_rules { 3 } else { 2 }, ..Self::FORMAT }.wrap(self)
    }

    /// Refuses a submission that an instructor could not read or place.
    pub fn check(&self) -> Result<(), InputError> {
        if self.name.trim().is_empty() {
            return Err(InputError::new("Type your name first"));
        }
        check_text("name", &self.name)
    }

    /// A file name made from the trainee's name.
    pub fn file_name(&self) -> String {
        let name = visible(&self.name);
        let words: Vec<_> = name
            .split(|letter: char| letter.is_whitespace() || letter.is_ascii() && !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .chain(["submission"])
            .collect();
        format!("{}.json", words.join("-").chars().take(60).collect::<String>())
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
    let edits = |attempt: &Value| Some(attempt.get("answer")?.get("edits")?.as_array()?.len());
    if attempts.len() > Exercise::MAX_TASKS || attempts.iter().filter_map(edits).any(|count| count > MAX_EDITS) {
        return Err(InputError::new("it passes the limit of 50 answers, with 100 changes in each"));
    }
    Ok(())
}
