//! The workshop's file. A misspelt key is refused, since skipping it could leave a safeguard out in silence.

use broker_engine::{
    InputError, MAX_FILE_BYTES,
    json::{self, Format},
};
use serde_json::Value;

use crate::{limits::MAX_WORKSHOP_FILE_BYTES, targets::is_past_64_bits, tool::Tool, workshop::Workshop};

impl Workshop {
    /// The format of a workshop's file.
    pub const FORMAT: Format = Format { name: "execution-broker-lab/workshop", version: 3 };

    /// Reads a workshop's file.
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        Self::from_json(json::read_within(bytes, MAX_WORKSHOP_FILE_BYTES)?)
    }

    /// The reverse of [`to_json`](Self::to_json).
    pub fn from_json(document: Value) -> Result<Self, InputError> {
        let workshop: Self = Self::FORMAT.open(document)?;
        if let Some(solution) = &workshop.solution {
            workshop.without_traces().with_policy(solution).map_err(|error| error.at("solution"))?;
        }
        workshop.check().map(|()| workshop)
    }

    /// The whole workshop, as its file. It says the earliest version that it can, so that earlier labs open it.
    pub fn to_json(&self) -> Value {
        let mut document = Self::FORMAT.wrap(self);
        let version = self.earliest_version(json::has_number(&document, is_past_64_bits));
        document.as_object_mut().map(|keys| keys.insert("version".into(), version.into()));
        document
    }

    /// The first version of the file, or of the report, that can hold it.
    pub(crate) fn earliest_version(&self, has_long_number: bool) -> u32 {
        if !self.drafted.is_empty() || self.probed.is_some() {
            3
        } else if has_long_number || self.needs_second_version() {
            2
        } else {
            1
        }
    }

    /// Whether it uses any key that the first version of the file lacks.
    fn needs_second_version(&self) -> bool {
        let has_new_policy = |workshop: &Self| {
            workshop.tools.iter().any(Tool::needs_second_version)
                || workshop.places.iter().any(|place| place.tools.is_some())
        };
        let solved = self.solution.as_ref().and_then(|solution| self.without_traces().with_policy(solution).ok());
        let has_unknowns = self.traces.iter().flat_map(|trace| &trace.calls).any(|call| call.unknown_arguments);
        self.is_incomplete() || has_unknowns || has_new_policy(self) || solved.as_ref().is_some_and(has_new_policy)
    }

    /// The text of that file.
    pub fn to_file(&self) -> String {
        file_text(&self.to_json())
    }
}

/// A large file is not indented, which could make it thirty times as large.
pub(crate) fn file_text(document: &Value) -> String {
    let compact = json::compact(document);
    if compact.len() > MAX_FILE_BYTES { compact } else { json::pretty(document) }
}
