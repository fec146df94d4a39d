//! One tab's view of the rows, and how it keeps in step with the database.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use crate::{
    change::Change,
    kind::Kind,
    row::{Row, RowId, Version},
    thing::Thing,
};

/// What the store needs of the world outside.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    /// The time, so finely that no two tabs get the same.
    pub now: fn() -> u64,
    /// Letters and digits that nobody else will get.
    pub random_id: fn() -> String,
}

/// All of a person's work, as one tab has it. Only its named actions change it.
#[derive(Debug)]
pub struct Work {
    pub(crate) surroundings: Surroundings,
    pub(crate) rows: BTreeMap<RowId, Row>,
    /// The rows that only this tab has, each with the stored version that it was made from.
    unwritten: BTreeMap<RowId, Option<Version>>,
    /// When this tab last changed each row. It goes on with that version, whichever another tab takes up.
    used_here: BTreeMap<RowId, u64>,
    changed_kinds: BTreeSet<Kind>,
    /// Whether each kind has been read since that was last asked.
    was_read: BTreeMap<Kind, AtomicBool>,
    last_time: u64,
}

/// Keeping in step with the database.
impl Work {
    pub fn new(surroundings: Surroundings) -> Self {
        let (rows, unwritten, used_here, changed_kinds) = Default::default();
        let was_read = Kind::ALL.iter().map(|kind| (*kind, AtomicBool::default())).collect();
        Self { surroundings, rows, unwritten, used_here, changed_kinds, was_read, last_time: 0 }
    }

    /// Takes rows as the database holds them. One that this tab has changed is settled when it is written.
    pub fn take_stored(&mut self, rows: impl IntoIterator<Item = Row>) {
        let mut arrived = Vec::new();
        for row in rows {
            if !self.has(&row) && !self.unwritten.contains_key(&row.id) {
                arrived.extend((!self.rows.contains_key(&row.id)).then(|| row.id.clone()));
                self.show(row);
            }
        }
        self.give_way_to(&arrived);
    }

    /// What is still to be written.
    pub fn changes(&self) -> Vec<Change> {
        let change = |(id, base): (_, &Option<Version>)| Some(Change { row: self.rows.get(id)?.clone(), base: *base });
        self.unwritten.iter().filter_map(change).collect()
    }

    /// Notes that these changes were settled as these rows, and written. A row may have changed again meanwhile.
    pub fn take_written(&mut self, changes: &[Change], rows: Vec<Row>) {
        let written = BTreeSet::from_iter(rows.iter().map(|row| &row.id));
        for Change { row, .. } in changes {
            self.unwritten.remove(&row.id);
            let Some(newer) = self.rows.get(&row.id).filter(|now| now.version() != row.version()) else { continue };
            let aside = Some(row.aside_id()).filter(|id| written.contains(id));
            let newer = aside.map_or(newer.clone(), |id| newer.put_aside_as(id));
            self.unwritten.insert(newer.id.clone(), Some(row.version()));
            self.show(newer);
        }
        self.take_stored(rows);
    }

    /// Takes over the changes that a tab left unwritten.
    pub(crate) fn take_over(&mut self, changes: Vec<Change>) {
        let stored = Vec::from_iter(self.rows.keys().filter(|id| !self.unwritten.contains_key(id)).cloned());
        for change in changes {
            let known = self.rows.get(change.id()).cloned();
            if known.is_none() {
                self.unwritten.insert(change.id().clone(), change.base);
            }
            for row in change.settle(known) {
                if !self.has(&row) {
                    self.set(row);
                }
            }
        }
        self.give_way_to(&stored);
    }

    /// Work that was begun while these stored rows could not be seen must not hide them. It clashes with them instead.
    fn give_way_to(&mut self, stored: &[RowId]) {
        let thing = |row: &Row| Some((row.id.kind(), row.part_of.clone(), row.subject.clone()?));
        let taken = BTreeSet::from_iter(stored.iter().filter_map(|id| thing(self.live(id)?)));
        let begun = self.unwritten.iter().filter(|(id, base)| base.is_none() && id.kind().is_work());
        let clashing =
            begun.filter_map(|(id, _)| self.live(id)).filter(|row| thing(row).is_some_and(|one| taken.contains(&one)));
        for row in Vec::from_iter(clashing.map(|row| row.put_aside_as(row.id.clone()))) {
            self.show(row);
        }
    }

    pub fn is_all_written(&self) -> bool {
        self.unwritten.is_empty()
    }

    /// Whether closing the tab now would lose more than a setting.
    pub fn has_unwritten_work(&self) -> bool {
        self.unwritten.keys().any(|id| id.kind().is_work())
    }

    /// The kinds that have changed since this was last asked.
    pub fn take_changed_kinds(&mut self) -> BTreeSet<Kind> {
        std::mem::take(&mut self.changed_kinds)
    }

    /// The kinds that have been read since this was last asked, so that a view can follow just those.
    pub fn take_read_kinds(&self) -> Vec<Kind> {
        self.was_read.iter().filter(|(_, was_read)| was_read.swap(false, Relaxed)).map(|(kind, _)| *kind).collect()
    }

    fn has(&self, row: &Row) -> bool {
        self.rows.get(&row.id).is_some_and(|own| own.version() == row.version())
    }

    fn show(&mut self, row: Row) {
        self.changed_kinds.insert(row.id.kind());
        self.rows.insert(row.id.clone(), row);
    }
}

/// What the actions are made of.
impl Work {
    pub(crate) fn now(&mut self) -> u64 {
        self.last_time = (self.surroundings.now)().max(self.last_time + 1);
        self.last_time
    }

    pub(crate) fn rows_of(&self, kind: Kind) -> impl Iterator<Item = &Row> {
        self.was_read.get(&kind).into_iter().for_each(|was_read| was_read.store(true, Relaxed));
        // The ids of one kind stand together, but an unknown one can stand anywhere.
        let start = if kind == Kind::Unknown { RowId::default() } else { RowId::new(kind, "") };
        let near = self.rows.range(start.clone()..).take_while(move |(id, _)| id.0.starts_with(&start.0));
        near.map(|(_, row)| row).filter(move |row| !row.is_deleted() && row.id.kind() == kind)
    }

    pub(crate) fn live(&self, id: &RowId) -> Option<&Row> {
        self.rows.get(id).filter(|row| !row.is_deleted())
    }

    /// Every readable thing of a kind, oldest first.
    pub(crate) fn list<T: Thing>(&self) -> Vec<(&Row, Arc<T>)> {
        let mut things: Vec<_> = self.rows_of(T::KIND).filter_map(|row| Some((row, row.get()?))).collect();
        things.sort_by_key(|(row, _)| row.made_at);
        things
    }

    /// Of several versions, the lowest is the one in use in this tab.
    pub(crate) fn rank(&self, row: &Row) -> impl Ord + use<> {
        (std::cmp::Reverse(self.used_here.get(&row.id).copied()), row.rank())
    }

    pub(crate) fn versions<'a>(
        &'a self,
        kind: Kind,
        whole: Option<&RowId>,
        subject: &str,
    ) -> impl Iterator<Item = &'a Row> {
        self.rows_of(kind).filter(move |row| row.subject.as_deref() == Some(subject) && row.part_of.as_ref() == whole)
    }

    /// The version in use of one thing.
    pub(crate) fn find<T: Thing>(&self, whole: Option<&RowId>, subject: &str) -> Option<(&Row, Arc<T>)> {
        let readable = self.versions(T::KIND, whole, subject).filter_map(|row| Some((row, row.get()?)));
        readable.min_by_key(|(row, _)| self.rank(row))
    }

    /// The same, or else a blank.
    pub(crate) fn get<T: Thing + Default>(&self, subject: &str) -> Arc<T> {
        self.find(None, subject).map(|(_, thing)| thing).unwrap_or_default()
    }

    /// Stores a row as it is.
    pub(crate) fn set(&mut self, row: Row) {
        // Any other tab may have stored the same row from an earlier release.
        let base = self.rows.get(&row.id).map(Row::version).or((row.stamp == 0).then_some((0, false)));
        self.unwritten.entry(row.id.clone()).or_insert(base);
        self.show(row);
    }

    /// Stores a row as the version in use.
    pub(crate) fn take_up(&mut self, mut row: Row) -> RowId {
        let (now, id) = (self.now(), row.id.clone());
        (row.used_at, row.stamp, row.has_clashed) = (now, now, false);
        self.used_here.insert(id.clone(), now);
        self.set(row);
        id
    }

    /// Stores a row under a new id.
    pub(crate) fn add(&mut self, kind: Kind, mut row: Row) -> RowId {
        (row.id, row.made_at) = (RowId::new(kind, &(self.surroundings.random_id)()), self.now());
        self.take_up(row)
    }

    /// Gives a row new content.
    pub(crate) fn update<T: Thing>(&mut self, id: &RowId, name: &str, thing: T) {
        let Some(old) = self.live(id) else { return };
        let mut new = Row::holding(name, thing).in_place_of(old);
        if (&new.content, &new.name) == (&old.content, &old.name) {
            // Nothing is to be written, but a thing may hold more in the tab than it stores.
            (new.used_at, new.stamp, new.has_clashed) = (old.used_at, old.stamp, old.has_clashed);
            self.show(new);
        } else {
            self.take_up(new);
        }
    }

    /// Updates the version in use, or adds the first. What cannot be read is never written over.
    pub(crate) fn put<T: Thing>(&mut self, whole: Option<&RowId>, subject: &str, name: &str, thing: T) -> RowId {
        if let Some(id) = self.find::<T>(whole, subject).map(|(row, _)| row.id.clone()) {
            self.update(&id, name, thing);
            return id;
        }
        let mut row = Row::holding(name, thing).about(subject);
        row.part_of = whole.cloned();
        self.add(T::KIND, row)
    }
}
