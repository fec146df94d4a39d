//! Deleting, and bringing back.

use std::collections::BTreeSet;

use crate::{
    kind::Kind,
    row::{Row, RowId},
    thing::Thing,
    work::Work,
};

type Step = Box<dyn FnOnce(&mut Work) + Send + Sync>;

/// Takes back one action, however much has happened since. It takes nothing away that was made meanwhile.
#[derive(Default)]
#[must_use = "a person must be able to undo it"]
pub struct Undo(Vec<Step>);

impl Undo {
    pub(crate) fn by(step: impl FnOnce(&mut Work) + Send + Sync + 'static) -> Self {
        Self(vec![Box::new(step)])
    }

    /// Takes back both.
    pub fn and(mut self, later: Self) -> Self {
        self.0.extend(later.0);
        self
    }
}

impl Work {
    pub fn undo(&mut self, Undo(steps): Undo) {
        steps.into_iter().rev().for_each(|step| step(self));
    }

    /// Deletes these rows, and all that is part of them.
    pub fn delete(&mut self, ids: impl IntoIterator<Item = RowId>) -> Undo {
        let rows = self.with_parts(ids);
        rows.iter().for_each(|row| self.set(row.deleted()));
        Undo::by(|work| rows.into_iter().for_each(|row| work.bring_back(row, None)))
    }

    /// These rows and their parts, with the version in use last.
    pub(crate) fn with_parts(&self, ids: impl IntoIterator<Item = RowId>) -> Vec<Row> {
        let ids = BTreeSet::from_iter(ids);
        let is_meant = |row: &&Row| ids.contains(&row.id) || row.part_of.as_ref().is_some_and(|id| ids.contains(id));
        let mut rows: Vec<_> = self.rows.values().filter(is_meant).filter(|row| !row.is_deleted()).cloned().collect();
        rows.sort_by_key(|row| std::cmp::Reverse(self.rank(row)));
        rows
    }

    pub(crate) fn delete_all(&mut self, kind: Kind) -> Undo {
        self.delete(Vec::from_iter(self.rows_of(kind).map(|row| row.id.clone())))
    }

    /// Deletes every version of one thing that can be read.
    pub(crate) fn delete_versions<T: Thing>(&mut self, subject: &str) -> Undo {
        let readable = self.versions(T::KIND, None, subject).filter(|row| row.get::<T>().is_some());
        self.delete(Vec::from_iter(readable.map(|row| row.id.clone())))
    }

    /// Gives a row new content in the place of the old.
    pub(crate) fn replace<T: Thing>(&mut self, id: &RowId, name: &str, thing: T) -> Undo {
        let Some(before) = self.live(id).cloned() else { return Undo::default() };
        self.update(id, name, thing);
        let after = self.live(id).cloned();
        Undo::by(move |work| work.bring_back(before, after.as_ref()))
    }

    /// Whatever has been made in its place since, other than `replacement`, stays beside it.
    fn bring_back(&mut self, row: Row, replacement: Option<&Row>) {
        let is_newer =
            |now: &&Row| now.content != row.content && replacement.is_none_or(|it| it.content != now.content);
        match self.live(&row.id).filter(is_newer) {
            Some(_) => self.add(row.id.kind(), row),
            None => self.take_up(row),
        };
    }
}
