//! The simulated systems that jobs act on.

use serde::Serialize;

use crate::proposal::Proposal;

/// What one simulated object holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TargetState {
    /// Its content.
    pub value: String,
    /// Every update raises it by one, so an update that is sent twice shows.
    pub revision: u32,
    /// How many reads by workers it has served.
    pub reads: u32,
    /// How many results the last of them returned.
    #[serde(skip)]
    pub(super) last_results: u32,
}

impl Default for TargetState {
    fn default() -> Self {
        Self { value: "original".into(), revision: 0, reads: 0, last_results: 0 }
    }
}

impl TargetState {
    pub(super) fn update(&mut self, value: &str) {
        value.clone_into(&mut self.value);
        self.revision += 1;
    }

    /// Returns what was asked for or, when it misbehaves, more than the cap.
    pub(super) fn serve_read(&mut self, asked: u32, cap: u32, returns_extra: bool) -> u32 {
        const EXTRA_RESULTS: u32 = 25;
        self.reads += 1;
        self.last_results = if returns_extra { cap + EXTRA_RESULTS } else { asked };
        self.last_results
    }
}

impl Proposal {
    /// The value that this request's update writes.
    pub(crate) fn new_value(&self) -> &str {
        self.arguments.get("value").map_or("updated", String::as_str)
    }
}
