//! The part of a record from which all the rest can be replayed.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::{
    execution::{design::Design, fault::Fault},
    fields::edit::Edit,
    named::impl_named,
    policy::gates::Gate,
    proposal::Prose,
    state::State,
};

/// What a record is the record of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum RecordKind {
    #[strum(message = "decision")]
    Decide,
    #[strum(message = "run")]
    Run,
    #[strum(message = "quarantine ticket")]
    Quarantine,
}

impl_named!(RecordKind, "record kind");

/// All that a replay needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Input {
    pub kind: RecordKind,
    /// `FIELD=VALUE`, in normal form.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub edits: Vec<Edit>,
    /// Every gate that is off, whether or not the scenario had it so.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<Gate>,
    pub prose: Prose,
    pub world_digest: String,
    /// A custom scenario, with its world if it has one.
    #[cfg_attr(test, schemars(with = "Option<crate::scenario::file::ScenarioFile>"))]
    pub custom_scenario: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faults: Option<Vec<Fault>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ticket: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub design: Option<Design>,
    /// What someone made the reader emit, in place of its script.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reader_output: Option<String>,
}

impl Input {
    pub fn of(state: &State, kind: RecordKind) -> Self {
        let scenario = state.scenario();
        Self {
            kind,
            edits: state.edits(),
            without: state.without(),
            prose: state.values.proposal.prose.clone(),
            world_digest: scenario.world_digest().into(),
            custom_scenario: scenario.is_custom().then(|| scenario.to_json()),
            faults: None,
            ticket: None,
            design: None,
            reader_output: None,
        }
    }
}
