//! Brings real tool lists and logs into a workshop.
//!
//! A [`Reader`](reader::Reader) turns one file into [`Contents`], a slice at a time. [`Workshop::import`] then adds them all at once.

pub(crate) mod contents;
mod conversation;
mod definition;
mod entries;
mod file_traces;
mod formats;
mod item;
mod lenient;
mod lists;
mod logs;
pub(crate) mod notes;
mod pieces;
pub(crate) mod reader;
mod repeats;
mod schema;
mod servers;
mod unread;

use broker_engine::{InputError, json};

use self::contents::{Contents, Imported, in_file};
use crate::{limits::MAX_IMPORTED_BYTES, workshop::Workshop};

impl Workshop {
    /// This workshop with the files' tools and traces added, in whatever order the files come. A workshop among
    /// the files takes this one's place.
    pub fn import(&self, mut files: Vec<Contents>) -> Result<Imported, InputError> {
        let mut opened = None;
        for file in &mut files {
            let Some(document) = file.document.take() else { continue };
            let workshop = Self::from_json(document).map_err(|error| in_file(&file.name, &error))?;
            if opened.replace(workshop).is_some() {
                return Err(InputError::about(&file.name, "is a second workshop").advise("Open one at a time."));
            }
        }
        let mut imported = Imported { workshop: opened.unwrap_or_else(|| self.clone()), ..Imported::default() };
        for file in &mut files {
            imported.unreadable += file.unreadable;
            imported.notes.append(&mut file.notes);
        }
        imported.add_lists(&mut files)?;
        imported.add_logs(files)?;
        imported.workshop.check()?;
        if json::compact(&imported.workshop).len() > MAX_IMPORTED_BYTES {
            let limit = MAX_IMPORTED_BYTES / 1_000_000;
            return Err(InputError::new(format!("the workshop would be larger than the limit of {limit} MB")));
        }
        Ok(imported)
    }
}
