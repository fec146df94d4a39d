//! A class's hand-ins, as they are saved.

use std::collections::HashMap;

use broker_engine::{InputError, json::Format};
use broker_teaching::{Received, SamePeople};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    draft::Draft,
    saved::{DRAFT_FORMAT, Saved},
    saved_kind::SavedKind,
};
use crate::browser::{history::new_id, storage};

const FORMAT: Format = Format { name: "execution-broker-lab/hand-ins", version: 1 };

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ReceivedRows {
    pub rows: Vec<(u32, Received)>,
    #[serde(default, skip_serializing_if = "SamePeople::is_empty")]
    pub same_people: SamePeople,
}

impl ReceivedRows {
    /// An earlier release stored a class's whole files. That should not wait for someone to open Teach.
    pub fn cut_down_stored_files() {
        if storage::load_small(Self::KIND.id())
            .is_some_and(|text| text.starts_with(r#"{"format":"execution-broker-lab/draft""#))
        {
            Draft::<Self>::open().edit(|_| ());
        }
    }

    pub fn add(&mut self, rows: Vec<Received>) {
        let first = new_id();
        self.rows.extend((0..).map(|place| first.wrapping_add(place)).zip(rows));
    }

    /// A record that is here already gets no second row, unless it now answers another sitting.
    pub fn add_records(&mut self, mut records: Vec<Received>) {
        let mut by_source = HashMap::<_, Vec<_>>::new();
        self.rows.iter_mut().for_each(|(_, row)| by_source.entry(row.source.clone()).or_default().push(row));
        records.retain(|new| {
            let is_same = |old: &&mut &mut Received| {
                old.repeats(new) && (old.answers.is_none() || new.answers.is_none() || old.answers == new.answers)
            };
            let Some(old) = by_source.get_mut(&new.source).and_then(|rows| rows.iter_mut().find(is_same)) else {
                return true;
            };
            old.answers = old.answers.take().or(new.answers.clone());
            false
        });
        self.add(records);
    }

    pub fn count_pasted(&self) -> usize {
        let number = |(_, row): &(u32, Received)| row.source.strip_prefix("code ")?.parse().ok();
        self.rows.iter().filter_map(number).max().unwrap_or(0)
    }
}

impl Saved for ReceivedRows {
    const KIND: SavedKind = SavedKind::HandIns;

    fn write(&self) -> Value {
        FORMAT.wrap(self)
    }

    fn read(saved: &Value) -> Option<Self> {
        if DRAFT_FORMAT.is_claimed_by(saved) {
            return DRAFT_FORMAT.open(saved.clone()).map(WholeFiles::into_rows).ok();
        }
        FORMAT.open(saved.clone()).ok()
    }
}

/// How an earlier release saved them.
#[derive(Deserialize)]
struct WholeFiles {
    received: Vec<WholeFile>,
    /// Each is a file's id, plus the place of a row in that file.
    #[serde(default)]
    removed: Vec<u32>,
}

#[derive(Deserialize)]
struct WholeFile {
    id: u32,
    /// Pasted codes have none.
    file_name: Option<String>,
    content: Result<String, String>,
}

impl WholeFiles {
    fn into_rows(self) -> ReceivedRows {
        let mut all = ReceivedRows::default();
        for WholeFile { id, file_name, content } in self.received {
            let rows = match file_name {
                Some(name) => Received::from_file(&name, content.map_err(InputError::new)),
                None => Received::from_pasted(&content.unwrap_or_default(), all.count_pasted()),
            };
            let numbered = (0..).map(|place| id.wrapping_add(place)).zip(rows);
            all.rows.extend(numbered.filter(|(id, _)| !self.removed.contains(id)));
        }
        all
    }
}
