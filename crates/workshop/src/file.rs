//! The workshop's file. A misspelt key is refused, since skipping it could leave a safeguard out in silence.

use broker_engine::{
    InputError,
    json::{self, Format},
};
use serde_json::Value;

use crate::{limits::MAX_INPUT_BYTES, workshop::Workshop};

impl Workshop {
    /// The format of a workshop's file.
    pub const FORMAT: Format = Format { name: "execution-broker-lab/workshop", version: 1 };

    /// Reads a workshop's file.
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        Self::from_json(json::read_within(bytes, MAX_INPUT_BYTES)?)
    }

    /// The reverse of [`to_json`](Self::to_json).
    pub fn from_json(document: Value) -> Result<Self, InputError> {
        let workshop: Self = Self::FORMAT.open(document)?;
        if let Some(solution) = &workshop.solution {
            workshop.without_traces().with_policy(solution).map_err(|error| error.at("solution"))?;
        }
        workshop.check().map(|()| workshop)
    }

    /// The whole workshop, as its file.
    pub fn to_json(&self) -> Value {
        Self::FORMAT.wrap(self)
    }
}
