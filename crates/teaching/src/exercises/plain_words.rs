//! Titles and prompts that give no answer away.
//!
//! A challenge's own words teach, so they point at its answer: "Catch the scope drift". Where the answer must wait, the
//! lab's words give way to plain ones. What an instructor wrote stays.

use std::{collections::HashSet, sync::LazyLock};

use broker_engine::Scenario;

use super::exercise::Exercise;
use crate::{
    content::{Challenge, Challenges},
    tasks::task::Task,
};

impl Task {
    /// The challenge that it was made from, however it is worded now.
    pub(crate) fn challenge(&self) -> Option<&'static Challenge> {
        static SHARED_LINKS: LazyLock<Vec<String>> =
            LazyLock::new(|| Challenges::all().map(|challenge| challenge.task.for_trainees().link).collect());
        let is_it = |(challenge, shared): &(&Challenge, &String)| {
            challenge.task.ask == self.ask && [&challenge.task.link, shared].contains(&&self.link)
        };
        Challenges::all().zip(&*SHARED_LINKS).find(is_it).map(|(challenge, _)| challenge)
    }

    fn in_plain_words(&self) -> Self {
        let built_in = self.challenge().map(|challenge| &challenge.task);
        let has_labs_title = built_in.is_some_and(|task| task.title == self.title);
        let has_labs_prompt = built_in.is_some_and(|task| task.prompt == self.prompt)
            || Scenario::shipped().iter().any(|scenario| scenario.story().story == self.prompt);
        // Reading a link with a large world is slow, so it is done only where there are words to replace.
        let Some(Ok(link)) = (has_labs_title || has_labs_prompt).then(|| self.read_link()) else { return self.clone() };
        let plain = Self::plainly_worded(self.ask, &link);
        Self {
            title: if has_labs_title { plain.title } else { self.title.clone() },
            prompt: if has_labs_prompt { plain.prompt } else { self.prompt.clone() },
            ..self.clone()
        }
    }

    /// Whether it is what a test makes of the other task.
    pub(crate) fn is_plain_form_of(&self, other: &Self) -> bool {
        let plain = other.in_plain_words();
        titles_from(&plain.title).take(Exercise::MAX_TASKS).any(|title| title == self.title)
            && *self == Self { title: self.title.clone(), ..plain }
    }
}

impl Exercise {
    /// The same tasks, with plain words in place of the lab's own.
    pub fn in_plain_words(&self) -> Self {
        Self { tasks: with_own_titles(self.tasks.iter().map(Task::in_plain_words)), ..self.clone() }
    }

    /// As trainees read it: a test is in plain words.
    pub fn worded_for_trainees(self) -> Self {
        // A longer one is refused when it is opened, and that must be quick.
        if self.test && self.tasks.len() <= Self::MAX_TASKS { self.in_plain_words() } else { self }
    }
}

/// Numbers each title that an earlier task has.
pub(crate) fn with_own_titles(tasks: impl IntoIterator<Item = Task>) -> Vec<Task> {
    let mut taken = HashSet::new();
    let retitle = |task: Task| {
        let title = titles_from(&task.title).find(|title| taken.insert(title.clone())).unwrap_or_default();
        Task { title, ..task }
    };
    tasks.into_iter().map(retitle).collect()
}

fn titles_from(title: &str) -> impl Iterator<Item = String> {
    (1_usize..).map(move |number| if number == 1 { title.into() } else { format!("{title} ({number})") })
}
