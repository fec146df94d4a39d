//! All that this browser holds, as a list and as one file.

use std::collections::BTreeMap;

use broker_engine::{
    InputError, counted, decode,
    json::{self, Format},
};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    saved_kind::{SavedKind, free_key, keys_of_copies, original_key},
    stores::Store,
};
use crate::browser::{files, storage};

const FORMAT: Format = Format { name: "execution-broker-lab/saved-work", version: 1 };

/// Each text is as it was stored, so that what this lab cannot read travels too.
#[derive(Serialize, Deserialize)]
struct SavedWorkFile {
    texts: BTreeMap<String, String>,
}

/// One thing that is stored.
#[derive(Clone, PartialEq)]
pub struct SavedItem {
    pub key: String,
    /// Something that a newer lab saved may have none.
    pub kind: Option<SavedKind>,
    pub title: String,
    pub bytes: usize,
}

impl SavedItem {
    fn at(key: String) -> Option<Self> {
        #[derive(Deserialize)]
        struct Titled {
            title: String,
        }
        let text = storage::load(&key)?;
        let title = serde_json::from_str(&text).map(|Titled { title }| title).unwrap_or_default();
        Some(Self { kind: SavedKind::of(&key), key, title, bytes: text.len() })
    }
}

#[derive(Clone, Copy)]
pub struct SavedWork {
    changes: Trigger,
    /// What was last deleted, for Undo. It lasts until the page closes.
    pub deleted: RwSignal<BTreeMap<String, String>>,
}

impl Store for SavedWork {
    fn create() -> Self {
        let changes = Trigger::new();
        storage::on_change("", move || changes.notify());
        Self { changes, deleted: RwSignal::default() }
    }
}

impl SavedWork {
    pub fn keys(self, start: &str) -> Vec<String> {
        self.changes.track();
        storage::keys(start).into_iter().collect()
    }

    pub fn items(self, start: &str) -> Vec<SavedItem> {
        let mut items: Vec<_> = self.keys(start).into_iter().filter_map(SavedItem::at).collect();
        items.sort_by_key(|item| item.kind);
        items
    }

    pub fn delete(self, keys: &[String]) {
        let texts = texts_of(keys);
        texts.keys().for_each(|key| storage::remove(key));
        self.deleted.set(texts);
    }

    pub fn undo(self) {
        let deleted = std::mem::take(&mut *self.deleted.write());
        deleted.iter().for_each(|(key, text)| storage::save(&free_key(original_key(key)), text));
    }

    /// Makes two copies change places. The first that can be read is the one in use.
    pub fn swap(self, one: &str, other: &str) {
        if let (Some(ones), Some(others)) = (storage::load(one), storage::load(other)) {
            storage::save(other, &ones);
            storage::save(one, &others);
        }
    }

    pub fn download(self, keys: &[String]) {
        let file = FORMAT.wrap(&SavedWorkFile { texts: texts_of(keys) });
        files::download("broker-lab-saved-work.json", "application/json", &file.to_string());
    }

    pub fn download_all(self) {
        self.download(&self.keys(""));
    }

    /// Whether a file that starts like this may be one from [`Self::download`]. It has no limit on its size.
    pub fn may_be_in(start: &[u8]) -> bool {
        decode(start.get(..200).unwrap_or(start)).lossy.contains(FORMAT.name)
    }

    /// Adds what a file holds, and says what came of it. Nothing that is here is replaced.
    pub fn open(self, bytes: &[u8]) -> Result<String, InputError> {
        let SavedWorkFile { texts } = FORMAT.open(json::read_within(bytes, usize::MAX)?)?;
        let is_here = |key: &str, text: &String| {
            keys_of_copies(original_key(key)).any(|copy| storage::load(&copy).as_ref() == Some(text))
        };
        let (mut added, mut beside) = (0, 0);
        for (key, text) in renaming_workshops(texts, is_here) {
            if !is_here(&key, &text) {
                let free = free_key(original_key(&key));
                beside += usize::from(free != original_key(&key));
                added += 1;
                storage::save(&free, &text);
            }
        }
        Ok(match (added, beside) {
            (0, _) => "All that it holds is here already.".into(),
            (_, 0) => format!("It adds {} to your saved work.", counted(added, "thing")),
            _ => format!(
                "It adds {} to your saved work. Where you had your own, that stays in use: “Your saved work” lists {} beside it.",
                counted(added, "thing"),
                counted(beside, "other version"),
            ),
        })
    }
}

fn texts_of(keys: &[String]) -> BTreeMap<String, String> {
    keys.iter().filter_map(|key| Some((key.clone(), storage::load(key)?))).collect()
}

/// There is room for any number of workshops, so one whose name is taken gets another, and its logs follow it.
fn renaming_workshops(
    texts: BTreeMap<String, String>,
    is_here: impl Fn(&str, &String) -> bool,
) -> Vec<(String, String)> {
    let (workshops, logs) = (SavedKind::Workshop.id(), SavedKind::Log.id());
    let mut starts = Vec::new();
    for (key, text) in texts.iter().filter(|(key, text)| storage::load(key).is_some() && !is_here(key, text)) {
        if let Some(name) = key.strip_prefix(&format!("{workshops}/")) {
            let new = json::digest(&Value::from(text.as_str()));
            starts.push((key.clone(), format!("{workshops}/{new}")));
            starts.push((format!("{logs}/{name}/"), format!("{logs}/{new}/")));
        }
    }
    let renamed = |key: String| {
        starts.iter().find_map(|(old, new)| Some(format!("{new}{}", key.strip_prefix(old)?))).unwrap_or(key)
    };
    texts.into_iter().map(|(key, text)| (renamed(key), text)).collect()
}
