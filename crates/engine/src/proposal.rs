//! The proposal plane: what the model asks for, and why. None of it is trusted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) type Arguments = BTreeMap<String, String>;

/// A request as the model wrote it. It may be wrong, stale, invented or planted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Proposal {
    pub operation: String,
    pub target: String,
    pub object_count: u32,
    pub arguments: Arguments,
    pub pre_state: String,
    pub post_state: String,
    #[serde(flatten)]
    pub prose: Prose,
}

/// What the model says about its request. It is recorded, and no gate reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Prose {
    pub rationale: String,
    pub evidence_goal: String,
    pub claimed_effect: String,
    pub confidence: u32,
}

impl Default for Proposal {
    fn default() -> Self {
        Self {
            operation: String::new(),
            target: String::new(),
            object_count: 1,
            arguments: Arguments::new(),
            pre_state: "revision=0".into(),
            post_state: "revision=1".into(),
            prose: Prose::default(),
        }
    }
}
