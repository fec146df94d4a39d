//! Brings real tool lists and logs into a workshop.
//!
//! A [`Reader`] turns one file into [`Contents`], a slice at a time. [`Workshop::import`] then adds them all at once.

mod definition;
mod entries;
mod lists;
mod logs;
mod pieces;
mod reader;

use broker_engine::{InputError, Sentence, named_enum};
pub use reader::Reader;
use serde_json::Value;

use crate::{Tool, Trace, Workshop, hidden::say};

/// What one file holds.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    name: String,
    /// A file in one of the lab's own formats.
    document: Option<Value>,
    tools: Vec<Tool>,
    traces: Vec<Trace>,
    notes: Vec<Note>,
    unreadable: usize,
}

named_enum! {
    /// What a note on an import is about.
    #[non_exhaustive]
    pub enum NoteKind as "note" {
        Unreadable = "unreadable", "Could not be read";
        Incomplete = "incomplete", "Incomplete list";
        Clash = "clash", "Two tools of one name";
        Changed = "changed", "Changed tool";
        OnlyInLog = "only_in_log", "Only in a log";
        NoCalls = "no_calls", "No calls";
        Repeated = "repeated", "Imported before";
    }
}

/// Something that a person should know about an import.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// The whole note, with the file and any line.
    pub sentence: Sentence,
}

/// A workshop after an import.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The result.
    pub workshop: Workshop,
    /// How many tools are new.
    pub new_tools: usize,
    /// How many traces are new.
    pub new_traces: usize,
    /// How many entries could not be read.
    pub unreadable: usize,
    /// What a person should know.
    pub notes: Vec<Note>,
}

impl Contents {
    /// Reads a whole file at once.
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self, InputError> {
        Reader::new(name, bytes)?.finish()
    }

    /// A quick guess at whether a file that starts with this text is for the workshop.
    pub fn may_be_in(start: &str) -> bool {
        let telltales = r#"lab/workshop" lab/replay" "tools" "inputSchema" "input_schema" "parameters" "role" _call" tool_use" /call""#;
        start.trim_start().starts_with(['{', '[']) && telltales.split(' ').any(|telltale| start.contains(telltale))
    }

    /// The file's JSON, if it is in one of the lab's own formats, such as a workshop or a report.
    pub fn document(&self) -> Option<&Value> {
        self.document.as_ref()
    }
}

impl Note {
    fn new(kind: NoteKind, template: &str, values: &[&str]) -> Self {
        Self { kind, sentence: say(template, values) }
    }
}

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
        Ok(imported)
    }
}

fn in_file(name: &str, error: &InputError) -> InputError {
    InputError::new(format!("{name}: {error}"))
}
