//! An instructor's list of tasks. It travels as a file or in a link, and holds no answers.

use broker_engine::{
    InputError, MAX_FILE_BYTES, Mistakes,
    json::{self, Format},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Ask, Lesson, Puzzle, Task, TaskCache};

const MAX_TASKS: usize = 50;

/// Tasks in order, with instructions. One may be an unfinished draft: [`open`](Self::open) says whether it is whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    /// Its name.
    pub title: String,
    /// What trainees read first.
    pub instructions: String,
    /// The tasks.
    pub tasks: Vec<Task>,
}

impl Exercise {
    /// The format of an exercise file.
    pub const FORMAT: Format = Format { name: "execution-broker-lab/exercise", version: 2 };

    /// The most tasks that it may have.
    pub const MAX_TASKS: usize = MAX_TASKS;

    /// Reads an exercise file, or a saved draft.
    pub fn from_json(document: &Value) -> Result<Self, InputError> {
        Self::FORMAT.open(document)
    }

    /// The exercise as a file holds it. It says version 1 wherever it can, so that earlier labs open it, and its
    /// digest stays.
    pub fn to_json(&self) -> Value {
        let is_newer = |task: &Task| matches!(task.ask, Ask::MissingGate | Ask::Approve | Ask::Policy);
        Format { version: if self.tasks.iter().any(is_newer) { 2 } else { 1 }, ..Self::FORMAT }.wrap(self)
    }

    /// Reads the value of a link's `exercise` key.
    pub fn from_link_value(value: &str) -> Result<Self, InputError> {
        if let Some(lesson) = Lesson::find(value) {
            return Ok(lesson.exercise());
        }
        json::unpack(value).and_then(|document| Self::from_json(&document)).map_err(|error| error.at("exercise"))
    }

    /// The value of a link's `exercise` key.
    pub fn to_link_value(&self) -> String {
        self.lesson().map_or_else(|| json::pack(&self.to_json()), |lesson| lesson.id.clone())
    }

    /// The ready lesson that it is, word for word.
    pub(crate) fn lesson(&self) -> Option<&'static Lesson> {
        Lesson::all().iter().find(|lesson| lesson.exercise() == *self)
    }

    /// Tells one version of an exercise from another.
    pub fn digest(&self) -> String {
        json::digest(&self.to_json())
    }

    /// Checks that the exercise is whole and within the limits, and works out each task's key.
    pub fn open(&self) -> Result<Vec<Puzzle>, InputError> {
        self.open_with(&mut TaskCache::default())
    }

    /// The same as [`open`](Self::open), without working out again what the cache holds.
    pub fn open_with(&self, cache: &mut TaskCache) -> Result<Vec<Puzzle>, InputError> {
        self.examine(&mut |task| cache.open(task)).map_err(Mistakes::first)
    }

    /// Every mistake, each with its place. It is empty exactly when [`open`](Self::open) succeeds.
    pub fn mistakes(&self) -> Vec<InputError> {
        self.examine(&mut Task::open).err().unwrap_or_default().all()
    }

    /// Every mistake, and every task that has no right answer. An exercise with such a task still opens, so that work
    /// on one which was shared earlier can be scored.
    pub fn mistakes_before_sharing(&self, cache: &mut TaskCache) -> Vec<InputError> {
        let mut open = |task: &Task| cache.open(task).and_then(Puzzle::check_answerable);
        self.examine(&mut open).err().unwrap_or_default().all()
    }

    fn examine(&self, open_task: &mut dyn FnMut(&Task) -> Result<Puzzle, InputError>) -> Result<Vec<Puzzle>, Mistakes> {
        let mut found = Mistakes::default();
        check_words(&mut found, &self.title, "instructions", &self.instructions);
        let tasks = found.check("tasks", self.tasks_within_limits()).unwrap_or_default();
        let open = |(index, task): (usize, &Task)| {
            found.inside(&format!("tasks[{index}]"), |found| {
                check_words(found, &task.title, "prompt", &task.prompt);
                found.check("", open_task(task))
            })
        };
        let puzzles = tasks.iter().enumerate().filter_map(open).collect();
        found.or(puzzles)
    }

    fn tasks_within_limits(&self) -> Result<&[Task], InputError> {
        if self.tasks.is_empty() || self.tasks.len() > MAX_TASKS {
            return Err(InputError::new(format!("an exercise needs from 1 to {MAX_TASKS} tasks")));
        }
        if json::pretty(&self.to_json()).len() > MAX_FILE_BYTES {
            return Err(InputError::new("the exercise would pass the limit of 5 MB")
                .advise("Remove a task that has a large custom world."));
        }
        Ok(&self.tasks)
    }
}

fn check_words(found: &mut Mistakes, title: &str, key: &str, text: &str) {
    found.refuse_if(title.trim().is_empty(), "title", "it may not be blank");
    found.check("", check_text("title", title));
    found.check("", check_text(key, text));
}

pub(crate) fn check_text(key: &str, text: &str) -> Result<(), InputError> {
    broker_engine::check_text_length(text).map_err(|error| error.at(key))
}
