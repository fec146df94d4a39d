#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic)]

mod actions;
mod frozen;
mod hand_ins;
mod machine;
mod model;

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use broker_store::{Change, Kind, Row, RowId, Surroundings, Work};
use broker_teaching::{Exercise, Received, TaskCache};

fn tick() -> u64 {
    static CLOCK: AtomicU64 = AtomicU64::new(1);
    CLOCK.fetch_add(1, Relaxed)
}

/// A tab that has read nothing yet.
fn new_tab() -> Work {
    Work::new(Surroundings { now: tick, random_id: || format!("{:x}", tick()) })
}

/// Stands in for IndexedDB.
#[derive(Default)]
struct Database(BTreeMap<RowId, String>);

impl Database {
    fn open_tab(&self) -> Work {
        let mut tab = new_tab();
        self.tell(&mut tab);
        tab
    }

    fn tell(&self, tab: &mut Work) {
        tab.take_stored(self.0.iter().map(|(id, text)| Row::from_text(id.clone(), text)));
    }

    /// One transaction. The tab has yet to hear of it.
    fn commit(&mut self, changes: &[Change]) -> Vec<Row> {
        let stored = |id: &RowId| self.0.get(id).map(|text| Row::from_text(id.clone(), text));
        let rows: Vec<_> = changes.iter().flat_map(|change| change.settle(stored(change.id()))).collect();
        self.0.extend(rows.iter().map(|row| (row.id.clone(), row.to_text())));
        rows
    }

    fn write(&mut self, tab: &mut Work) {
        let changes = tab.changes();
        tab.take_written(&changes, self.commit(&changes));
    }
}

fn names(tab: &Work, kind: Kind) -> Vec<String> {
    tab.listed(kind).into_iter().map(|line| line.name).collect()
}

fn hand_in(name: &str) -> Received {
    Received::from_file(name, Ok("I was ill.".into())).remove(0)
}

fn add_hand_in(tab: &mut Work, name: &str) {
    tab.add_hand_ins(vec![hand_in(name)]).unwrap();
}

fn titled(title: &str) -> Exercise {
    Exercise { title: title.into(), ..Exercise::default() }
}

fn retitle(tab: &mut Work, title: &str) {
    tab.edit_draft(&mut TaskCache::default(), |draft| draft.title = title.into());
}

/// Hand-ins with these numbers and names, as the last release stored them.
fn old_hand_ins(rows: impl Iterator<Item = (usize, String)>) -> [(String, String); 1] {
    let rows: Vec<_> =
        rows.map(|(id, name)| serde_json::json!([id, { "source": name, "content": "other_file" }])).collect();
    let text = serde_json::json!({ "format": "execution-broker-lab/hand-ins", "version": 1, "rows": rows });
    [("hand-ins".into(), text.to_string())]
}
