//! Saved work as one file, for another browser or another day.

use broker_engine::{
    InputError, decode,
    json::{self, Format},
};
use serde::{Deserialize, Serialize};

use crate::{
    joining::Source,
    old_versions,
    row::{Row, RowId},
    work::Work,
};

const FORMAT: Format = Format { name: "execution-broker-lab/saved-work", version: 2 };

/// Each row is as it was stored, so that what this lab cannot read travels too.
#[derive(Serialize, Deserialize)]
struct Backup {
    rows: Vec<Row>,
}

/// Whether a file that starts like this is one from [`Work::backup`]. It has no limit on its size.
pub fn is_backup(start: &[u8]) -> bool {
    decode(start.get(..200).unwrap_or(start)).lossy.contains(FORMAT.name)
}

impl Work {
    /// The file of these rows, and of their parts.
    pub fn backup(&self, ids: impl IntoIterator<Item = RowId>) -> String {
        let mut rows = self.with_parts(ids);
        rows.reverse();
        FORMAT.wrap(&Backup { rows }).to_string()
    }

    /// Adds what such a file holds, and returns how many things were new. Nothing that is here is replaced.
    pub fn open_backup(&mut self, bytes: &[u8]) -> Result<usize, InputError> {
        let file = json::read_within(bytes, usize::MAX)?;
        FORMAT.check(&file)?;
        let rows = match file.get("version").is_some_and(|version| version == 1) {
            true => old_versions::rows_in_backup(file)?,
            false => FORMAT.open::<Backup>(file)?.rows,
        };
        Ok(self.join(rows, Source::Backup))
    }
}
