//! What files hold, and what comes of adding it to a workshop.

use broker_engine::InputError;
use serde_json::Value;

use super::{conversation::LoggedTrace, notes::Note};
use crate::{tool::Tool, workshop::Workshop};

/// What one file holds.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub(super) name: String,
    /// A file in one of the lab's own formats.
    pub(super) document: Option<Value>,
    pub(super) tools: Vec<Tool>,
    pub(super) traces: Vec<LoggedTrace>,
    /// Whether each trace gets the start of its prompt as its story.
    pub keeps_prompts: bool,
    pub(super) notes: Vec<Note>,
    pub(super) unreadable: usize,
}

impl Contents {
    /// A workshop that came inside another file.
    pub fn of_workshop(name: &str, workshop: &Workshop) -> Self {
        Self { name: name.into(), document: Some(workshop.to_json()), ..Self::default() }
    }

    /// A quick guess at whether a file that starts with this text is for the workshop.
    pub fn may_be_in(start: &str) -> bool {
        let telltales = r#"lab/workshop" lab/replay" "tools" "inputSchema" "input_schema" "parameters" "role" _call" tool_use" /call" "resourceSpans" "toolCall "projectHash" "toolSpec" Declarations" "ActionEvent" "session.start" "lc" "captured_at" "session_meta" "sessionId" "sessionID""#;
        // The lab's records and scenarios have arguments too.
        let has_arguments = start.contains(r#""arguments""#) && !start.contains("execution-broker-lab/");
        start.trim_start().starts_with(['{', '['])
            && (has_arguments || telltales.split(' ').any(|telltale| start.contains(telltale)))
    }

    /// Whether it may add traces: it is a log, or one of the lab's own files.
    pub fn has_traces(&self) -> bool {
        !self.traces.is_empty() || self.document.is_some()
    }

    /// The file's JSON, if it is in one of the lab's own formats, such as a workshop or a report.
    pub fn document(&self) -> Option<&Value> {
        self.document.as_ref()
    }
}

/// A workshop after an import.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Imported {
    /// The result.
    pub workshop: Workshop,
    /// How many tools are new.
    pub new_tools: usize,
    /// How many traces are new.
    pub new_traces: usize,
    /// Each log that gave new traces, with how many. Those are the workshop's last traces, in this order.
    pub logs: Vec<(String, usize)>,
    /// How many calls were added to traces that were here already.
    pub new_calls: usize,
    /// How many entries could not be read.
    pub unreadable: usize,
    /// What a person should know.
    pub notes: Vec<Note>,
}

pub(super) fn in_file(name: &str, error: &InputError) -> InputError {
    InputError::new(format!("{name}: {error}"))
}
