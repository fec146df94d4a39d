//! Whatever a person has typed, ticked or loaded. It survives a change of view and a reload, and all tabs share it.

use std::{collections::BTreeSet, ops::Deref};

use broker_engine::json::{self, Format};
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::stores::{Store, StorePerKey, Stores, use_store};
use crate::browser::storage;

const FORMAT: Format = Format { name: "execution-broker-lab/draft", version: 1 };

/// A value that a [`Draft`] can hold.
pub trait Saved: Clone + Send + Sync + 'static {
    /// Its key in the browser's storage, or the start of the keys where there are many of its kind.
    const KEY: &str;

    fn write(&self) -> Value;
    fn read(saved: &Value) -> Option<Self>;

    /// Whether `write` leaves nothing out.
    fn is_written_whole(&self) -> bool {
        true
    }
}

/// A struct that is saved as serde writes it.
pub trait SavedAsItIs: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    const KEY: &str;
}

impl<T: SavedAsItIs> Saved for T {
    const KEY: &str = <T as SavedAsItIs>::KEY;

    fn write(&self) -> Value {
        FORMAT.wrap(self)
    }

    fn read(saved: &Value) -> Option<Self> {
        FORMAT.open(saved.clone()).ok()
    }
}

pub struct Draft<T: 'static> {
    value: RwSignal<T>,
    /// A draft that is not saved has none.
    key: StoredValue<Option<String>>,
    last_seen: StoredValue<Option<String>>,
    is_kept: RwSignal<bool>,
    /// What was destroyed since the last ordinary edit, each with the draft from before.
    destroyed: RwSignal<Vec<(String, T)>>,
}

impl<T> Clone for Draft<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Draft<T> {}

impl<T: Saved + Default> Store for Draft<T> {
    fn create() -> Self {
        Self::load(T::KEY.into(), T::default)
    }
}

impl<T: Saved> Draft<T> {
    /// The one draft of this type.
    pub fn open() -> Self
    where
        T: Default,
    {
        use_store()
    }

    /// One of the many drafts of this type.
    pub fn named(name: &str, blank: impl FnOnce() -> T) -> Self {
        StorePerKey::get_or_create(name.to_owned(), || Self::load(format!("{}/{name}", T::KEY), blank))
    }

    /// The names of those that are stored, or were begun in this visit.
    pub fn names() -> BTreeSet<String> {
        let start = format!("{}/", T::KEY);
        let stored = storage::keys(&start).into_iter().filter_map(|key| Some(key.strip_prefix(&start)?.to_owned()));
        stored.chain(StorePerKey::<String, Self>::keys()).collect()
    }

    pub fn unsaved(value: T) -> Self {
        Self {
            value: RwSignal::new(value),
            key: StoredValue::new(None),
            last_seen: StoredValue::new(None),
            is_kept: RwSignal::new(true),
            destroyed: RwSignal::default(),
        }
    }

    fn load(key: String, blank: impl FnOnce() -> T) -> Self {
        if !expect_context::<Stores>().are_saved {
            return Self::unsaved(blank());
        }
        let stored = storage::load(&key);
        let draft = Self::unsaved(stored.as_deref().and_then(Self::decode).unwrap_or_else(blank));
        storage::on_change(&key, move || draft.catch_up());
        draft.key.set_value(Some(key));
        draft.last_seen.set_value(stored);
        draft.is_kept.set(storage::is_allowed());
        draft
    }

    pub fn read(self) -> impl Deref<Target = T> {
        self.value.read()
    }

    pub fn get(self) -> T {
        self.value.get()
    }

    pub fn edit(self, change: impl FnOnce(&mut T)) {
        self.catch_up();
        self.destroyed.write().clear();
        self.change(change);
    }

    /// An edit that destroys work, and so can be undone. `what` says what happened, as a sentence.
    pub fn destroy(self, what: impl Into<String>, change: impl FnOnce(&mut T)) {
        self.catch_up();
        self.destroyed.write().push((what.into(), self.value.get_untracked()));
        self.change(change);
    }

    /// What [`Draft::undo`] would bring back.
    pub fn last_destroyed(self) -> Option<String> {
        self.destroyed.read().last().map(|(what, _)| what.clone())
    }

    pub fn undo(self) {
        let destroyed = self.destroyed.write().pop();
        if let Some((_, before)) = destroyed {
            self.change(|value| *value = before);
        }
    }

    /// Whether the draft will still be there after a reload.
    pub fn is_kept(self) -> bool {
        self.is_kept.get()
    }

    fn change(self, change: impl FnOnce(&mut T)) {
        change(&mut self.value.write());
        let Some(key) = self.key.get_value() else { return };
        let text = self.value.read_untracked().write().to_string();
        let is_kept = storage::save(&key, &text);
        if is_kept {
            self.last_seen.set_value(Some(text));
        }
        self.is_kept.set(is_kept);
    }

    fn decode(text: &str) -> Option<T> {
        T::read(&json::read_part(text, 1).ok()?)
    }

    /// Takes what another tab has saved. A tab that was asleep may not have been told.
    fn catch_up(self) {
        let stored = self.key.get_value().and_then(|key| storage::load(&key));
        if stored.is_none() || stored == *self.last_seen.read_value() {
            return;
        }
        let news = stored.as_deref().and_then(Self::decode);
        self.last_seen.set_value(stored);
        let Some(news) = news else { return };
        let replaced = std::mem::replace(&mut *self.value.write(), news);
        // What this tab could not save exists nowhere else, so its replacement can be undone.
        let was_unsaved = !(replaced.is_written_whole() && self.is_kept.get_untracked());
        self.destroyed.set(Vec::from_iter(was_unsaved.then(|| ("Another tab has replaced this.".into(), replaced))));
        self.is_kept.set(true);
    }
}
