//! An instructor's list of tasks. It travels as a file or in a link, and holds no answers.

use broker_engine::{
    InputError, MAX_FILE_BYTES,
    json::{self, Format},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Lesson, Puzzle, Task};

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
    pub const FORMAT: Format = Format { name: "execution-broker-lab/exercise", version: 1 };

    /// Reads an exercise file, or a saved draft.
    pub fn from_json(document: &Value) -> Result<Self, InputError> {
        Self::FORMAT.open(document)
    }

    /// The exercise as a file holds it.
    pub fn to_json(&self) -> Value {
        Self::FORMAT.wrap(self)
    }

    /// Reads the value of a link's `exercise` key.
    pub fn from_link_value(value: &str) -> Result<Self, InputError> {
        if value.trim().eq_ignore_ascii_case(Lesson::ID) {
            return Ok(Lesson::get().exercise());
        }
        json::unpack(value).and_then(|document| Self::from_json(&document)).map_err(|error| error.at("exercise"))
    }

    /// The value of a link's `exercise` key.
    pub fn to_link_value(&self) -> String {
        if *self == Lesson::get().exercise() { Lesson::ID.into() } else { json::pack(&self.to_json()) }
    }

    /// Tells one version of an exercise from another.
    pub fn digest(&self) -> String {
        json::digest(&self.to_json())
    }

    /// Checks that the exercise is whole and within the limits, and works out each task's key.
    pub fn open(&self) -> Result<Vec<Puzzle>, InputError> {
        if self.tasks.is_empty() || self.tasks.len() > MAX_TASKS {
            return Err(InputError::new(format!("an exercise needs from 1 to {MAX_TASKS} tasks")));
        }
        check_words(&self.title, "instructions", &self.instructions)?;
        if json::pretty(&self.to_json()).len() > MAX_FILE_BYTES {
            return Err(InputError::new("the exercise's file would pass the limit of 5 MB")
                .advise("Remove a task that has a large custom world."));
        }
        let open = |task: &Task| check_words(&task.title, "prompt", &task.prompt).and_then(|()| task.open());
        self.tasks
            .iter()
            .enumerate()
            .map(|(index, task)| open(task).map_err(|error| error.at(&format!("tasks[{index}]"))))
            .collect()
    }
}

fn check_words(title: &str, key: &str, text: &str) -> Result<(), InputError> {
    if title.trim().is_empty() {
        return Err(InputError::new("it may not be blank").at("title"));
    }
    check_text("title", title)?;
    check_text(key, text)
}

pub(crate) fn check_text(key: &str, text: &str) -> Result<(), InputError> {
    broker_engine::check_text_length(text).map_err(|error| error.at(key))
}
