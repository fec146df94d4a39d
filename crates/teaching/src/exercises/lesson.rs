//! The ready lessons.

use std::sync::OnceLock;

use serde::Deserialize;
use serde_json::Value;

use super::exercise::{Exercise, Plan};
use crate::content::{Challenges, built_in};

/// A ready lesson: its exercises, and notes for whoever teaches it.
#[derive(Debug, Deserialize)]
pub struct Lesson {
    /// Its name.
    pub title: String,
    /// Its exercises, in the order that they are given.
    pub parts: Vec<LessonPart>,
    goals: Vec<String>,
    /// Minutes, and what to do in them.
    timing: Vec<(u32, String)>,
    discussion: Vec<String>,
}

/// One exercise of a ready lesson.
#[derive(Debug, Deserialize)]
pub struct LessonPart {
    /// The name that stands for it in a link, or on the command line.
    pub id: String,
    /// Its title.
    pub title: String,
    instructions: String,
    #[serde(default)]
    test: bool,
    /// Each is a task, or a challenge's id.
    #[serde(default)]
    tasks: Vec<Value>,
    second_form_of: Option<String>,
    #[serde(skip)]
    exercise: OnceLock<Exercise>,
}

impl Lesson {
    /// The ready lessons.
    pub fn all() -> &'static [Self] {
        built_in!(Vec<Lesson>, "lesson.json")
    }

    /// The lesson that has the part with this id.
    pub fn with_part(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|lesson| lesson.parts.iter().any(|part| part.id == id))
    }

    /// How long it takes.
    pub fn minutes(&self) -> u32 {
        self.timing.iter().map(|(minutes, _)| minutes).sum()
    }

    /// Its notes, as an exercise holds them.
    pub fn plan(&self) -> Plan {
        let timing: Vec<_> = self.timing.iter().map(|(minutes, what)| format!("{minutes} min: {what}")).collect();
        Plan { goals: self.goals.join("\n"), timing: timing.join("\n"), discussion: self.discussion.join("\n") }
    }
}

impl LessonPart {
    /// The part with this id.
    pub fn find(id: &str) -> Option<&'static Self> {
        Lesson::all().iter().flat_map(|lesson| &lesson.parts).find(|part| part.id.eq_ignore_ascii_case(id.trim()))
    }

    /// The first part of the first lesson.
    #[expect(clippy::expect_used, reason = "the file is compiled in, and the tests read it")]
    pub fn first() -> &'static Self {
        Lesson::all().first().and_then(|lesson| lesson.parts.first()).expect("the first lesson")
    }

    /// Its exercise.
    pub fn exercise(&self) -> &Exercise {
        self.exercise.get_or_init(|| {
            let tasks = match self.second_form_of.as_deref().and_then(Self::find) {
                Some(first) => first.exercise().second_form().exercise.tasks,
                None => self
                    .tasks
                    .iter()
                    .filter_map(|entry| broker_engine::json::typed(Challenges::spell_out(entry).ok()?).ok())
                    .collect(),
            };
            Exercise {
                title: self.title.clone(),
                instructions: self.instructions.clone(),
                test: self.test,
                tasks,
                ..Exercise::default()
            }
        })
    }
}
