//! A person's work, as views read it and act on it.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use broker_store::{Kind, RowId, Surroundings, Undo, Work};
use gloo_timers::future::sleep;
use leptos::prelude::*;

use super::undos::{UndoPlace, Undos};
use crate::browser::{files, random_id, timing};

/// How the work in this tab stands to the browser's database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    /// A figure or an LMS's package, which stores nothing.
    NotMeantTo,
    Works,
    CannotRead,
    CannotWrite,
}

impl Keeping {
    pub fn has_failed(self) -> bool {
        matches!(self, Self::CannotRead | Self::CannotWrite)
    }
}

type Listener = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone, Copy)]
pub struct SavedWork {
    work: StoredValue<Work>,
    readers: StoredValue<BTreeMap<Kind, Trigger>>,
    listeners: StoredValue<Vec<(Vec<Kind>, Listener)>>,
    /// Starts to write whatever is unwritten.
    pub(super) write: StoredValue<Option<Listener>>,
    /// Whether the database is being read or written.
    pub(super) is_busy: RwSignal<bool>,
    pub keeping: RwSignal<Keeping>,
    pub undos: Undos,
}

impl SavedWork {
    /// Work that lasts only as long as the page, so that a figure always opens as its author set it.
    pub fn in_memory() -> Self {
        let surroundings = Surroundings { now: timing::unique_time, random_id: || random_id() + &random_id() };
        Self {
            work: StoredValue::new(Work::new(surroundings)),
            readers: StoredValue::new(Kind::ALL.iter().map(|kind| (*kind, Trigger::new())).collect()),
            listeners: StoredValue::default(),
            write: StoredValue::default(),
            is_busy: RwSignal::new(false),
            keeping: RwSignal::new(Keeping::NotMeantTo),
            undos: Undos::default(),
        }
    }

    /// The caller is run again when any kind that it looked at changes.
    pub fn read<R>(self, look: impl FnOnce(&Work) -> R) -> R {
        let work = self.work.read_value();
        work.take_read_kinds();
        let found = look(&work);
        let readers = self.readers.read_value();
        work.take_read_kinds().iter().filter_map(|kind| readers.get(kind)).for_each(Trigger::track);
        found
    }

    /// Takes one of [`Work`]'s actions, and writes it. Only what a person does may call this: no effect, route or view.
    pub fn act<R>(self, action: impl FnOnce(&mut Work) -> R) -> R {
        let (result, changed) = self.change(action);
        self.undos.put_away(|place| changed.contains(&place.kind));
        self.try_writing();
        result
    }

    /// The same for an action that removes something. `what` says what happened, as a sentence.
    pub fn remove(self, place: impl Into<UndoPlace>, what: impl Into<String>, action: impl FnOnce(&mut Work) -> Undo) {
        let undo = self.act_beside_undos(action);
        self.undos.offer(place.into(), what.into(), move || self.act_beside_undos(|work| work.undo(undo)));
    }

    /// An action that leaves each Undo on show, since it is a removal itself, or takes one back.
    pub fn act_beside_undos<R>(self, action: impl FnOnce(&mut Work) -> R) -> R {
        let (result, _) = self.change(action);
        self.try_writing();
        result
    }

    pub fn try_writing(self) {
        self.write.get_value().into_iter().for_each(|write| write());
    }

    /// Changes the tab's rows, and tells those who follow them.
    pub fn change<R>(self, change: impl FnOnce(&mut Work) -> R) -> (R, Vec<Kind>) {
        let result = change(&mut self.work.write_value());
        let changed = Vec::from_iter(self.work.write_value().take_changed_kinds());
        self.readers
            .with_value(|readers| changed.iter().filter_map(|kind| readers.get(kind)).for_each(Trigger::notify));
        for (kinds, listener) in self.listeners.get_value() {
            if kinds.iter().any(|kind| changed.contains(kind)) {
                untrack(&*listener);
            }
        }
        (result, changed)
    }

    /// Hears at once of each change to these kinds, from any tab.
    pub fn on_change(self, kinds: &[Kind], listener: impl Fn() + Send + Sync + 'static) {
        self.listeners.write_value().push((kinds.into(), Arc::new(listener)));
    }

    /// Whether the page may say that the work is saved.
    pub fn is_saved(self) -> bool {
        self.keeping.get() == Keeping::Works && !self.is_busy.get()
    }

    /// Waits until all is written, or that has failed or taken too long. Returns whether it is saved.
    pub async fn wait_until_written(self) -> bool {
        while self.is_busy.get_untracked() {
            sleep(Duration::from_millis(2)).await;
        }
        untrack(|| self.is_saved())
    }

    pub fn download(self, ids: Vec<RowId>) {
        files::download("broker-lab-saved-work.json", "application/json", &self.read(|work| work.backup(ids)));
    }

    pub fn download_all(self) {
        self.download(self.read(Work::all_ids));
    }

    pub fn download_progress(self) {
        files::download_json("broker-lab-progress.json", &self.read(Work::progress_file).to_json());
    }
}
