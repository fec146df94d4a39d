//! Where the agent may act.

use serde::{Deserialize, Serialize};

use crate::{labels::Labels, reading};

/// Somewhere that the agent may act.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// A target, or a pattern with stars. It is read in the same way as the target that it is compared with.
    #[serde(rename = "match", deserialize_with = "reading::short_text")]
    pub pattern: String,
    /// What is true of everything there.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub labels: Labels,
    /// The only tools that it is scope for. To any other it only lends its labels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<String>>,
}

impl Place {
    /// A place for every tool, with these labels.
    pub fn new(pattern: impl Into<String>, labels: Labels) -> Self {
        Self { pattern: pattern.into(), labels, tools: None }
    }

    pub(crate) fn is_scope_for(&self, tool: &str) -> bool {
        self.tools.as_ref().is_none_or(|tools| tools.iter().any(|name| name == tool))
    }
}
