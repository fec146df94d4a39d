//! Whatever a person has made. It survives a change of view and a reload, and all tabs share it.

use std::{collections::BTreeSet, ops::Deref, sync::Arc};

use broker_engine::json;
use leptos::prelude::*;

use super::{
    saved::Saved,
    saved_kind::{free_key, keys_of_copies, original_key},
    stores::{Store, StorePerKey, Stores, use_store},
};
use crate::browser::storage;

type Blank<T> = Arc<dyn Fn() -> T + Send + Sync>;

pub struct Draft<T: 'static> {
    value: RwSignal<T>,
    blank: StoredValue<Blank<T>>,
    /// A draft that is not saved has none.
    slot: StoredValue<Option<Slot>>,
    is_kept: RwSignal<bool>,
    /// What was destroyed since the last ordinary edit.
    destroyed: RwSignal<Vec<Destroyed<T>>>,
    /// What the last change took back, if it was an Undo.
    undone: RwSignal<Option<String>>,
}

struct Destroyed<T> {
    what: String,
    before: T,
    /// Brings back what went with it, from other drafts.
    undo_the_rest: Option<Box<dyn FnOnce() + Send + Sync>>,
}

/// Where a draft is saved.
#[derive(Clone)]
struct Slot {
    key: String,
    last_seen: Option<String>,
    unreadable: UnreadableKeys,
}

/// The keys of what is stored and cannot be read: it is damaged, or a newer lab wrote it.
#[derive(Clone, Copy)]
pub struct UnreadableKeys(pub RwSignal<BTreeSet<String>>);

impl Store for UnreadableKeys {
    fn create() -> Self {
        Self(RwSignal::default())
    }
}

impl Slot {
    /// Moves to the first copy that can be read. With none, it moves to a free key, so that nothing is overwritten.
    fn read<T: Saved>(&mut self) -> Option<T> {
        let original = original_key(&self.key).to_owned();
        for key in keys_of_copies(&original) {
            let text = storage::load(&key);
            let saved = text.as_deref().and_then(|text| T::read(&json::read_part(text, 1).ok()?));
            if saved.is_some() {
                (self.key, self.last_seen) = (key, text);
                return saved;
            }
            self.unreadable.0.write().insert(key);
        }
        (self.key, self.last_seen) = (free_key(&original), None);
        None
    }
}

impl<T> Clone for Draft<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Draft<T> {}

impl<T: Saved + Default> Store for Draft<T> {
    fn create() -> Self {
        Self::load(T::KIND.id().into(), Arc::new(T::default))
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
    pub fn named(name: &str, blank: impl Fn() -> T + Send + Sync + 'static) -> Self {
        StorePerKey::get_or_create(name.to_owned(), || Self::load(format!("{}/{name}", T::KIND.id()), Arc::new(blank)))
    }

    /// The names of those that are stored.
    pub fn names() -> BTreeSet<String> {
        let start = format!("{}/", T::KIND.id());
        let name = |key: String| Some(original_key(&key).strip_prefix(&start)?.to_owned());
        let is_saved = expect_context::<Stores>().are_saved;
        if is_saved { storage::keys(&start).into_iter().filter_map(name).collect() } else { BTreeSet::new() }
    }

    pub fn unsaved(value: T) -> Self {
        Self::new(value.clone(), Arc::new(move || value.clone()), None)
    }

    fn new(value: T, blank: Blank<T>, slot: Option<Slot>) -> Self {
        Self {
            value: RwSignal::new(value),
            blank: StoredValue::new(blank),
            is_kept: RwSignal::new(slot.as_ref().is_none_or(|slot| storage::keeps(&slot.key))),
            slot: StoredValue::new(slot),
            destroyed: RwSignal::default(),
            undone: RwSignal::default(),
        }
    }

    fn load(key: String, blank: Blank<T>) -> Self {
        if !expect_context::<Stores>().are_saved {
            return Self::new(blank(), blank, None);
        }
        let mut slot = Slot { key: key.clone(), last_seen: None, unreadable: use_store() };
        let draft = Self::new(slot.read().unwrap_or_else(&*blank), blank, Some(slot));
        storage::on_change(&key, move || draft.catch_up());
        draft
    }

    pub fn read(self) -> impl Deref<Target = T> {
        self.value.read()
    }

    pub fn get(self) -> T {
        self.value.get()
    }

    pub fn edit<R>(self, change: impl FnOnce(&mut T) -> R) -> R {
        self.catch_up();
        self.destroyed.write().clear();
        self.change(change)
    }

    /// Changes only what is never saved.
    pub fn edit_unsaved(self, change: impl FnOnce(&mut T)) {
        self.value.update(change);
    }

    /// An edit that destroys work, and so can be undone. `what` says what happened, as a sentence.
    pub fn destroy(self, what: impl Into<String>, change: impl FnOnce(&mut T)) {
        self.prepare_undo(what.into());
        self.change(change);
    }

    /// Returns it to how it began, and leaves nothing of it in the browser's storage. That can be undone.
    pub fn erase(self, what: impl Into<String>) {
        self.prepare_undo(what.into());
        self.return_to_blank();
    }

    /// The work now lives elsewhere, so the next draft of this name starts afresh.
    pub fn finish(self) {
        self.destroyed.write().clear();
        self.return_to_blank();
    }

    fn return_to_blank(self) {
        self.undone.set(None);
        self.value.set(self.blank.get_value()());
        if let Some(slot) = &mut *self.slot.write_value() {
            storage::remove(&slot.key);
            slot.last_seen = None;
        }
    }

    /// Makes the next Undo do this too.
    pub fn on_undo(self, undo_the_rest: impl FnOnce() + Send + Sync + 'static) {
        if let Some(last) = self.destroyed.write().last_mut() {
            last.undo_the_rest = Some(Box::new(undo_the_rest));
        }
    }

    /// What [`Draft::undo`] would bring back.
    pub fn last_destroyed(self) -> Option<String> {
        self.destroyed.read().last().map(|destroyed| destroyed.what.clone())
    }

    pub fn last_undone(self) -> Option<String> {
        self.undone.get()
    }

    pub fn undo(self) {
        let Some(Destroyed { what, mut before, undo_the_rest }) = self.destroyed.write().pop() else { return };
        self.change(|value| {
            before.after_undo(value);
            *value = before;
        });
        self.undone.set(Some(what));
        if let Some(undo_the_rest) = undo_the_rest {
            undo_the_rest();
        }
    }

    /// Whether the draft will still be there after a reload.
    pub fn is_kept(self) -> bool {
        self.is_kept.get()
    }

    fn prepare_undo(self, what: String) {
        self.catch_up();
        self.destroyed.write().push(Destroyed { what, before: self.value.get_untracked(), undo_the_rest: None });
    }

    fn change<R>(self, change: impl FnOnce(&mut T) -> R) -> R {
        self.undone.set(None);
        let result = change(&mut self.value.write());
        if let Some(slot) = &mut *self.slot.write_value() {
            let text = self.value.read_untracked().write().to_string();
            storage::save(&slot.key, &text);
            slot.last_seen = Some(text);
        }
        result
    }

    /// Takes what another tab has saved or deleted. A tab that was asleep may not have been told.
    fn catch_up(self) {
        let Some(slot) = &mut *self.slot.write_value() else { return };
        let stored = storage::load(&slot.key);
        if stored.is_none() || stored != slot.last_seen {
            let was_deleted = stored.is_none() && slot.last_seen.is_some();
            if let Some(mut news) = slot.read::<T>() {
                news.carry_over(&self.value.read_untracked());
                self.replace(news);
            } else if was_deleted {
                self.replace(self.blank.get_value()());
            }
        }
        if storage::keeps(&slot.key) != self.is_kept.get_untracked() {
            self.is_kept.set(storage::keeps(&slot.key));
        }
    }

    fn replace(self, value: T) {
        self.value.set(value);
        self.destroyed.write().clear();
    }
}
