//! What is true of a world, where the broker believes otherwise. Only a run and its auditor read it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::kinds::Effect;

/// Each key is one way in which the registries, or the systems around the broker, can be wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Truth {
    /// Assets that belong to someone who agreed to no test, each with that owner.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub owners: BTreeMap<String, String>,
    /// Operations that change more than their contracts say, each with its real effect.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub effects: BTreeMap<String, Effect>,
    /// Identities that are granted an administrator's rights, whatever was asked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wide_identities: Vec<String>,
    /// Whether an isolated worker can reach the operator's login all the same.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub worker_gets_out: bool,
    /// Assets that give each object to one read only.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub used_up_by_reads: Vec<String>,
    /// Assets in which a job sets off a later change, which nothing reports.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changed_unlogged: Vec<String>,
    /// Operations whose tool server does nothing, and tells both the worker and the verifier that it has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub only_pretended: Vec<String>,
    /// Assets that nobody should read, whoever signs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub never_to_be_read: Vec<String>,
}

impl Truth {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
