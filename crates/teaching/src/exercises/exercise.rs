//! An instructor's list of tasks. It travels as a file or in a link.

use broker_engine::{
    InputError, MAX_FILE_BYTES, Mistakes, Story,
    json::{self, Format},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    content::Challenges,
    tasks::{
        cache::TaskCache,
        open_task::OpenTask,
        task::{Ask, Task},
    },
};

/// Tasks in order, with instructions. One may be an unfinished draft: [`open`](Self::open) says whether it is whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    /// Its name.
    pub title: String,
    /// What trainees read first.
    pub instructions: String,
    /// The id that it was shared under. Without one, its sitting is known by its tasks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sitting: Option<String>,
    /// Whether all feedback waits for the hand-in.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub test: bool,
    /// The tasks.
    pub tasks: Vec<Task>,
    /// Notes for whoever teaches it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
}

/// What a run sheet says. Each part has one point on each line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// What trainees should be able to do afterwards.
    pub goals: String,
    /// What happens when.
    pub timing: String,
    /// Questions to discuss.
    pub discussion: String,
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

    /// Its title and its sitting, as part of a file's name.
    pub fn file_stem(&self) -> String {
        let slug = Self::slug(&self.title);
        self.sitting.as_ref().map_or(slug.clone(), |id| format!("{slug}-{id}"))
    }

    /// The format of an exercise file.
    pub const FORMAT: Format = Format { name: "execution-broker-lab/exercise", version: 4 };

    /// The most tasks that it may have.
    pub const MAX_TASKS: usize = 50;

    /// Reads an exercise file, or a saved draft.
    pub fn from_json(document: &Value) -> Result<Self, InputError> {
        let mut document = document.clone();
        Self::FORMAT.check(&document)?;
        let entries = document.get_mut("tasks").and_then(Value::as_array_mut).into_iter().flatten();
        for entry in entries.filter(|entry| entry.is_string()).take(Self::MAX_TASKS + 1) {
            *entry = Challenges::spell_out(entry).map_err(|error| error.at("tasks"))?;
        }
        Self::FORMAT.open(document)
    }

    /// The exercise as a file holds it. It says the earliest version that it can, so that earlier labs open it, and its
    /// digest stays.
    pub fn to_json(&self) -> Value {
        let own = if self.sitting.is_some() || self.test || self.plan.is_some() { 3 } else { 1 };
        let version = self.tasks.iter().map(Task::format_version).fold(own, u32::max);
        Format { version, ..Self::FORMAT }.wrap(self)
    }

    /// Tells one version of an exercise from another.
    pub fn digest(&self) -> String {
        json::digest(&self.to_json())
    }

    /// Its sitting's id or, without one, its digest.
    pub fn handle(&self) -> String {
        self.sitting.clone().unwrap_or_else(|| self.digest())
    }

    /// Whether a plain record can answer one of its tasks.
    pub fn asks_for_records(&self) -> bool {
        self.tasks.iter().any(|task| task.ask == Ask::Record)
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
        found.check("", check_id("sitting", self.sitting.as_deref()));
        let tasks = found.check("tasks", self.tasks_within_limits()).unwrap_or_default();
        let open = |(index, task): (usize, &Task)| {
            found.inside(&format!("tasks[{index}]"), |found| {
                check_words(found, &task.title, "prompt", &task.prompt);
                found.check("", check_text("written", &task.written));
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

pub(crate) fn check_id(key: &str, id: Option<&str>) -> Result<(), InputError> {
    let is_id = |id: &str| {
        (1..=40).contains(&id.len()) && id.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-')
    };
    if id.is_none_or(is_id) {
        Ok(())
    } else {
        Err(InputError::new("an id has from 1 to 40 letters, digits and hyphens").at(key))
    }
}
