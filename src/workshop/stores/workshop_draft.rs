//! A workshop as this tab has it, with its unkept logs and its findings, tied to its rows in the store.

use std::{collections::BTreeMap, ops::Deref, sync::Arc};

use broker_store::{KeptLog, Kind, StoredWorkshop, Work};
use broker_workshop::Workshop;
use leptos::prelude::*;

use super::replayed_workshop::ReplayedWorkshop;
use crate::{
    browser::random_id,
    saved::{SavedWork, UndoPlace},
};

/// What the store held when this tab last looked or wrote.
#[derive(Default)]
struct Seen {
    workshop: Option<Arc<StoredWorkshop>>,
    logs: BTreeMap<String, Arc<KeptLog>>,
    /// The revision whose traces those logs hold.
    revision: u32,
    /// The work as it stood when its row was deleted, so that Undo brings back its unkept logs too.
    deleted: Option<ReplayedWorkshop>,
}

#[derive(Clone, Copy)]
pub struct WorkshopDraft {
    value: RwSignal<ReplayedWorkshop>,
    saved: SavedWork,
    name: StoredValue<String>,
    /// A task's workshop and a preview's have no rows.
    seen: Option<StoredValue<Seen>>,
    /// Hears of each edit that a person makes.
    pub on_edit: StoredValue<Option<Callback<()>>>,
}

impl WorkshopDraft {
    pub fn unsaved(start: Workshop) -> Self {
        let (value, name) = (RwSignal::new(ReplayedWorkshop::new(start)), StoredValue::new(random_id()));
        Self { value, saved: expect_context(), name, seen: None, on_edit: StoredValue::default() }
    }

    /// The workshop that is saved under this name, or else `start`.
    pub fn saved(name: &str, start: Workshop) -> Self {
        let draft = Self {
            name: StoredValue::new(name.into()),
            seen: Some(StoredValue::default()),
            ..Self::unsaved(start.clone())
        };
        draft.follow_store(&start);
        draft.saved.on_change(&[Kind::Workshop, Kind::Log], move || draft.follow_store(&start));
        draft
    }

    pub fn read(self) -> impl Deref<Target = ReplayedWorkshop> {
        self.value.read()
    }

    pub fn undo_place(self) -> UndoPlace {
        UndoPlace { kind: Kind::Workshop, subject: self.name.get_value() }
    }

    pub fn edit<R>(self, change: impl FnOnce(&mut ReplayedWorkshop) -> R) -> R {
        self.put_undos_away();
        self.change(change)
    }

    /// Changes only what is never saved.
    pub fn edit_unsaved(self, change: impl FnOnce(&mut ReplayedWorkshop)) {
        self.value.update(change);
    }

    /// A change to much at once. `what` says what happened, as a sentence.
    pub fn overwrite(self, what: impl Into<String>, change: impl FnOnce(&mut ReplayedWorkshop)) {
        let mut before = self.value.get_untracked();
        self.change(change);
        self.saved.undos.offer_until_next_edit(self.undo_place(), what.into(), move || {
            self.change(|work| {
                before.last_change = before.findings.change_since(&work.findings);
                *work = before;
            });
        });
    }

    /// A deletion. `take_out` gives the way to put it back, whatever has changed by then.
    pub fn remove<PutBack: FnOnce(&mut ReplayedWorkshop) + Send + Sync + 'static>(
        self,
        what: impl Into<String>,
        take_out: impl FnOnce(&mut ReplayedWorkshop) -> PutBack,
    ) {
        if self.seen.is_none() {
            // It goes with its view, and so must its Undo.
            return self.overwrite(what, |work| drop(take_out(work)));
        }
        let put_back = self.change(take_out);
        self.saved.undos.offer(self.undo_place(), what.into(), move || self.change(put_back));
    }

    fn put_undos_away(self) {
        self.saved.undos.put_away(|place| *place == self.undo_place());
    }

    fn change<R>(self, change: impl FnOnce(&mut ReplayedWorkshop) -> R) -> R {
        let result = change(&mut self.value.write());
        if let Some(seen) = self.seen {
            self.saved.act_beside_undos(|work| self.save(work, &mut seen.write_value()));
        }
        self.on_edit.get_value().into_iter().for_each(|on_edit| on_edit.run(()));
        result
    }

    fn save(self, work: &mut Work, seen: &mut Seen) {
        let (name, own) = (self.name.read_value(), self.value.read_untracked());
        let may_differ = |id: &&String| own.revision != seen.revision || !seen.logs.contains_key(*id);
        let logs = own.logs.keys().filter(may_differ).filter_map(|id| Some((id.clone(), own.kept_log(id)?)));
        let changed = logs.filter(|(id, log)| seen.logs.get(id).is_none_or(|stored| **stored != *log)).collect();
        work.save_workshop(&name, own.to_stored(), changed);
        (seen.workshop, seen.logs, seen.revision) = (work.workshop(&name), work.kept_logs(&name), own.revision);
    }

    /// Takes what another tab has saved, or what Your saved work has deleted or brought back.
    fn follow_store(self, start: &Workshop) {
        let (Some(seen), name) = (self.seen, self.name.get_value()) else { return };
        let (stored, logs) = untrack(|| self.saved.read(|work| (work.workshop(&name), work.kept_logs(&name))));
        let mut seen = seen.write_value();
        let is_seen = |id: &String| is_same(logs.get(id), seen.logs.get(id));
        if is_same(stored.as_ref(), seen.workshop.as_ref()) && logs.keys().chain(seen.logs.keys()).all(is_seen) {
            return;
        }
        let changed_logs = Vec::from_iter(logs.keys().chain(seen.logs.keys()).filter(|id| !is_seen(id)).cloned());
        let opened = stored.as_deref().and_then(ReplayedWorkshop::from_stored);
        let mut next = opened.unwrap_or_else(|| ReplayedWorkshop::new(start.clone()));
        // A built-in workshop's par is today's, whichever release saved the work.
        next.workshop.solution = start.solution.clone().or(next.workshop.solution.take());
        let mut work = self.value.write();
        let was_deleted = seen.deleted.take().filter(|_| seen.workshop.is_none());
        next.carry_over(was_deleted.as_ref().unwrap_or(&work));
        for id in changed_logs {
            next.take_kept_log(&id, logs.get(&id).map(Arc::as_ref));
        }
        let before = std::mem::replace(&mut *work, next);
        *seen = Seen { deleted: stored.is_none().then_some(before), workshop: stored, logs, revision: work.revision };
        drop(work);
        self.put_undos_away();
    }
}

fn is_same<T>(one: Option<&Arc<T>>, other: Option<&Arc<T>>) -> bool {
    one.map(Arc::as_ptr) == other.map(Arc::as_ptr)
}
