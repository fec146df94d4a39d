//! Whatever a person has typed, ticked or loaded. It survives a change of view and a reload, and all tabs share it.

use std::any::Any;

use broker_engine::json::{self, Format};
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{Shelf, kept};
use crate::browser::storage;

const FORMAT: Format = Format { name: "execution-broker-lab/draft", version: 1 };

/// A value that a [`Draft`] can hold.
pub trait Saved: Clone + Send + Sync + 'static {
    fn write(&self) -> Value;
    fn read(saved: &Value) -> Option<Self>;

    /// Whether `write` leaves nothing out.
    fn is_written_whole(&self) -> bool {
        true
    }
}

/// A struct that is saved as serde writes it. It needs only an empty `impl`.
pub trait SavedAsItIs: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: SavedAsItIs> Saved for T {
    fn write(&self) -> Value {
        FORMAT.wrap(self)
    }

    fn read(saved: &Value) -> Option<Self> {
        FORMAT.open(saved).ok()
    }
}

/// A draft as it was. It is no saved form, since that may leave out what is too large for the browser.
type Earlier = Box<dyn Any + Send + Sync>;

pub struct Draft<T: 'static> {
    value: RwSignal<T>,
    slot: Slot,
}

impl<T> Clone for Draft<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Draft<T> {}

impl<T: Saved> Draft<T> {
    /// The one draft with this key.
    pub fn open(key: &str) -> Self
    where
        T: Default,
    {
        Self::open_or(key, T::default)
    }

    pub fn open_or(key: &str, blank: impl FnOnce() -> T) -> Self {
        kept(key, || {
            let slot = Slot::new(key);
            let value = slot.take_news().and_then(Self::decode).unwrap_or_else(blank);
            let draft = Self { value: RwSignal::new(value), slot };
            slot.on_news(Box::new(move || draft.catch_up()));
            draft
        })
    }

    pub fn read(self) -> impl std::ops::Deref<Target = T> {
        self.value.read()
    }

    pub fn get(self) -> T {
        self.value.get()
    }

    pub fn edit(self, change: impl FnOnce(&mut T)) {
        self.catch_up();
        self.slot.forget_destroyed();
        self.change(change);
    }

    /// An edit that destroys work, and so can be undone. `what` says what happened, as a sentence.
    pub fn destroy(self, what: impl Into<String>, change: impl FnOnce(&mut T)) {
        self.catch_up();
        self.slot.note_destroyed(what.into(), self.copy());
        self.change(change);
    }

    /// Brings back what was last destroyed.
    pub fn undo(self) {
        if let Some(before) = self.slot.take_destroyed().and_then(|before| before.downcast().ok()) {
            self.change(|value| *value = *before);
        }
    }

    pub fn slot(self) -> Slot {
        self.slot
    }

    fn change(self, change: impl FnOnce(&mut T)) {
        change(&mut self.value.write());
        self.save();
    }

    fn save(self) {
        if self.slot.is_saved {
            self.slot.save(self.value.read_untracked().write());
        }
    }

    fn decode(saved: Value) -> Option<T> {
        T::read(&saved)
    }

    fn copy(self) -> Earlier {
        Box::new(self.value.get_untracked())
    }

    /// Takes what another tab has saved. A tab that was asleep may not have been told.
    fn catch_up(self) {
        if let Some(value) = self.slot.take_news().and_then(Self::decode) {
            let replaced = std::mem::replace(&mut *self.value.write(), value);
            self.slot.note_replaced(replaced.is_written_whole(), Box::new(replaced));
        }
    }
}

/// Where a draft is saved: one key of the browser's storage.
#[derive(Clone, Copy)]
pub struct Slot {
    key: StoredValue<String>,
    is_saved: bool,
    last_seen: StoredValue<Option<String>>,
    is_kept: RwSignal<bool>,
    /// What was destroyed since the last ordinary edit, each with the draft from before.
    destroyed: RwSignal<Vec<(String, Earlier)>>,
}

impl Slot {
    fn new(key: &str) -> Self {
        let is_saved = expect_context::<Shelf>().is_saved;
        let is_kept = RwSignal::new(!is_saved || storage::is_allowed());
        Self {
            key: StoredValue::new(key.into()),
            is_saved,
            last_seen: StoredValue::new(None),
            is_kept,
            destroyed: RwSignal::default(),
        }
    }

    /// Whether the draft will still be there after a reload.
    pub fn is_kept(self) -> bool {
        self.is_kept.get()
    }

    /// What [`Draft::undo`] would bring back.
    pub fn last_destroyed(self) -> Option<String> {
        self.destroyed.read().last().map(|(what, _)| what.clone())
    }

    fn on_news(self, handler: Box<dyn Fn()>) {
        if self.is_saved {
            storage::on_change(&self.key.read_value(), handler);
        }
    }

    fn note_destroyed(self, what: String, before: Earlier) {
        self.destroyed.write().push((what, before));
    }

    fn take_destroyed(self) -> Option<Earlier> {
        self.destroyed.write().pop().map(|(_, before)| before)
    }

    /// What this tab could not save exists nowhere else, so its replacement can be undone.
    fn note_replaced(self, was_written_whole: bool, replaced: Earlier) {
        let was_unsaved = !(was_written_whole && self.is_kept.get_untracked());
        self.destroyed.set(Vec::from_iter(was_unsaved.then(|| ("Another tab has replaced this.".into(), replaced))));
        self.is_kept.set(true);
    }

    fn forget_destroyed(self) {
        self.destroyed.write().clear();
    }

    /// What is stored, unless this tab has seen it already.
    fn take_news(self) -> Option<Value> {
        let stored = self.is_saved.then(|| storage::load(&self.key.read_value()))?;
        let text = stored.filter(|text| Some(text) != self.last_seen.read_value().as_ref())?;
        let saved = json::read_part(&text, 1).ok();
        self.last_seen.set_value(Some(text));
        saved
    }

    fn save(self, value: Value) {
        let text = value.to_string();
        let is_kept = storage::save(&self.key.read_value(), &text);
        if is_kept {
            self.last_seen.set_value(Some(text));
        }
        self.is_kept.set(is_kept);
    }
}
