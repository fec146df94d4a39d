//! Rows from elsewhere join the ones that are here, and replace none.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use broker_engine::json;
use broker_teaching::Received;
use serde_json::json;

use crate::{
    kind::Kind,
    row::{Row, RowId},
    scenarios::OwnScenario,
    work::Work,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    /// What an earlier release left in this browser. Nobody asked for it, so nothing that was deleted returns.
    LeftHere,
    /// A file that a person opened, perhaps to get back what they deleted.
    Backup,
}

/// What makes two rows say the same, whatever their ids.
fn meaning(row: &Row) -> (Kind, Option<String>, Option<RowId>, Option<Arc<str>>) {
    let scenario = (row.id.kind() == Kind::Scenario).then(|| row.get::<OwnScenario>()).flatten();
    let content = scenario.and_then(|own| own.versions.last().map(|digest| digest.as_str().into()));
    (row.id.kind(), row.subject.clone(), row.part_of.clone(), content.or(row.content.clone()))
}

impl Work {
    /// Returns how many rows were new. Of several versions of a thing, the first is the one to use.
    pub(crate) fn join(&mut self, mut rows: Vec<Row>, source: Source) -> usize {
        let live = self.rows.values().filter(|row| !row.is_deleted());
        let here: HashMap<_, _> = live.map(|row| (meaning(row), row.id.clone())).collect();
        let (mut moved, mut added) = (BTreeMap::<RowId, RowId>::new(), 0);
        rows.sort_by_key(|row| row.part_of.is_some());
        for mut row in rows.into_iter().filter(|row| !row.is_deleted()) {
            if let Some(whole) = row.part_of.as_ref().and_then(|id| moved.get(id)) {
                row.id = RowId::derived(row.id.kind(), &json!([row.id, whole]));
                row.part_of = Some(whole.clone());
            }
            if source == Source::LeftHere && self.rows.contains_key(&row.id) {
                continue;
            }
            // A hand-in's text never changes. Whose it is may have been corrected here since.
            if row.id.kind() == Kind::HandIn && self.live(&row.id).is_some_and(|own| own.get::<Received>().is_some()) {
                continue;
            }
            if let Some(twin) = here.get(&meaning(&row)) {
                if source == Source::LeftHere {
                    self.set(row.deleted());
                }
                moved.extend((*twin != row.id).then(|| (row.id, twin.clone())));
                continue;
            }
            let given_id = row.id.clone();
            while self.live(&row.id).is_some_and(|own| own.content != row.content) {
                row.id = RowId::derived(row.id.kind(), &json!([row.id, row.content]));
                moved.insert(given_id.clone(), row.id.clone());
            }
            if self.live(&row.id).is_none() {
                self.admit(row, source);
                added += 1;
            }
        }
        added
    }

    fn admit(&mut self, mut row: Row, source: Source) {
        let now = self.now();
        (row.used_at, row.has_clashed) = (0, false);
        row.stamp = if source == Source::Backup { now } else { 0 };
        row.made_at = if row.made_at == 0 { now } else { row.made_at };
        // There is room for any number of workshops, so one whose name is taken gets another.
        let is_taken = |name: &String| self.versions(Kind::Workshop, None, name).next().is_some();
        if row.id.kind() == Kind::Workshop && row.subject.as_ref().is_some_and(is_taken) {
            row.subject = Some(json::digest(&json!(row.id)));
        }
        self.set(row);
    }
}
