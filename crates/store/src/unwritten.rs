//! A note of what a tab could not write, for the next visit to take over.

use broker_engine::json::{self, Format};
use serde::{Deserialize, Serialize};

use crate::{change::Change, work::Work};

const FORMAT: Format = Format { name: "execution-broker-lab/unwritten", version: 1 };
/// No browser has room for a longer note.
const MOST_BYTES: usize = 2_000_000;

#[derive(Serialize, Deserialize)]
struct Note {
    changes: Vec<Change>,
}

impl Work {
    /// None if all is written, or there is too much.
    pub fn note_of_unwritten(&self) -> Option<String> {
        let changes = self.changes();
        let bytes: usize = changes.iter().filter_map(|change| change.row.content.as_deref()).map(str::len).sum();
        (!changes.is_empty() && bytes <= MOST_BYTES).then(|| FORMAT.wrap(&Note { changes }).to_string())
    }

    /// Returns whether the note could be read. It may be removed once all is written.
    pub fn take_over_note(&mut self, note: &str) -> bool {
        let note = json::read_part(note, 1).and_then(|note| FORMAT.open::<Note>(note));
        note.map(|note| self.take_over(note.changes)).is_ok()
    }
}
