//! An instructor's list of tasks. It travels as a file or in a link, and holds no answers.

use broker_engine::{
    InputError, MAX_FILE_BYTES, Mistakes, Story,
    json::{self, Format},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{cache::TaskCache, open_task::OpenTask, task::Task};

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
    /// A title as part of a file's name or an id. Titles in other alphabets each get their own.
    pub fn slug(title: &str) -> String {
        let words = Story::id_for(title);
        if title.is_ascii() {
            return words;
        }
        let fingerprint: String = json::digest(&title.into()).chars().rev().take(8).collect();
        format!("{words}-{fingerprint}")
    }

    /// The format of an exercise file.
    pub const FORMAT: Format = Format { name: "execution-broker-lab/exercise", version: 2 };

    /// The most tasks that it may have.
    pub const MAX_TASKS: usize = 50;

    /// Reads an exercise file, or a saved draft.
    pub fn from_json(document: &Value) -> Result<Self, InputError> {
        Self::FORMAT.open(document.clone())
    }

    /// The exercise as a file holds it. It says version 1 wherever it can, so that earlier labs open it, and its
    /// digest stays.
    pub fn to_json(&self) -> Value {
        let version = self.tasks.iter().map(|task| task.ask.since_format_version()).max().unwrap_or(1);
        Format { version, ..Self::FORMAT }.wrap(self)
    }

    /// Tells one version of an exercise from another.
    pub fn digest(&self) -> String {
        json::digest(&self.to_json())
    }

    /// Checks that the exercise is whole and within the limits, and works out each task's key that the cache lacks.
    pub fn open(&self, cache: &mut TaskCache) -> Result<Vec<OpenTask>, InputError> {
        self.examine(&mut |task| cache.open(task)).map_err(Mistakes::first)
    }

    /// Every mistake, and every task that has no right answer. An exercise with such a task still opens, so that work
    /// on one which was shared earlier can be scored.
    pub fn mistakes(&self, cache: &mut TaskCache) -> Vec<InputError> {
        let mut open = |task: &Task| cache.open(task).and_then(OpenTask::check_answerable);
        self.examine(&mut open).err().unwrap_or_default().all()
    }

    fn examine(
        &self,
        open_one: &mut dyn FnMut(&Task) -> Result<OpenTask, InputError>,
    ) -> Result<Vec<OpenTask>, Mistakes> {
        let mut found = Mistakes::default();
        check_words(&mut found, &self.title, "instructions", &self.instructions);
        let tasks = found.check("tasks", self.tasks_within_limits()).unwrap_or_default();
        let open = |(index, task): (usize, &Task)| {
            found.inside(&format!("tasks[{index}]"), |found| {
                check_words(found, &task.title, "prompt", &task.prompt);
                found.check("", open_one(task))
            })
        };
        let open_tasks = tasks.iter().enumerate().filter_map(open).collect();
        found.or(open_tasks)
    }

    fn tasks_within_limits(&self) -> Result<&[Task], InputError> {
        if self.tasks.is_empty() || self.tasks.len() > Self::MAX_TASKS {
            return Err(InputError::new(format!("an exercise needs from 1 to {} tasks", Self::MAX_TASKS)));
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
