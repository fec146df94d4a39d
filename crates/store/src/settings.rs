//! Choices that a person would not want to make again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{kind::Kind, thing::Plain, work::Work};

/// A choice that any view may keep. Most have one subject, the empty one.
pub trait Setting: Plain {}

/// The web address that an author typed for their copy of the lab.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PublishedAt {
    pub typed: String,
    /// Whether `figure.html` stands beside it.
    #[serde(default)]
    pub has_figure_page: bool,
}

impl Plain for PublishedAt {
    const KIND: Kind = Kind::PublishedAt;
}

impl Setting for PublishedAt {}

impl Work {
    pub fn setting<T: Setting>(&self, subject: &str) -> Option<Arc<T>> {
        self.find(None, subject).map(|(_, setting)| setting)
    }

    pub fn choose<T: Setting>(&mut self, subject: &str, setting: T) {
        self.put(None, subject, subject, setting);
    }

    /// Changes one part of a setting.
    pub fn adjust<T: Setting + Default>(&mut self, change: impl FnOnce(&mut T)) {
        let mut setting = T::clone(&self.get(""));
        change(&mut setting);
        self.choose("", setting);
    }
}
