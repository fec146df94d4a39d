//! For each gate, a request that only it stops, run with and without it. The stories are data; the results are not.

use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    error::InputError,
    evidence::record::Record,
    json,
    link::{Link, RecordKey},
    policy::gates::Gate,
};

#[expect(clippy::expect_used, reason = "the file is compiled in, and the tests read it")]
static STORIES: LazyLock<Vec<Told>> = LazyLock::new(|| {
    json::read(include_bytes!("../../../scenarios/content/incidents.json"))
        .and_then(|stories| json::typed(&stories))
        .expect("incidents.json")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Told {
    gate: Gate,
    title: String,
    story: String,
    /// The state and its faults, with every gate on.
    link: String,
    /// Its runs, once they have been asked for.
    #[serde(skip)]
    incident: OnceLock<Option<Incident>>,
}

/// What one gate is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Incident {
    /// The gate.
    pub gate: Gate,
    /// A few words.
    pub title: &'static str,
    /// Two sentences on what the agent asks for. They leave the ending to the runs.
    pub story: &'static str,
    /// Opens the run with the gate off.
    pub link: Link,
    /// The run with every gate on.
    pub whole: Record,
    /// The run without this gate.
    pub weakened: Record,
}

impl Incident {
    /// This gate's two runs.
    #[expect(clippy::expect_used, reason = "the file is compiled in, and the tests run every gate's incident")]
    pub fn of(gate: Gate) -> Self {
        let told = STORIES.iter().find(|told| told.gate == gate);
        told.and_then(|told| told.incident.get_or_init(|| Self::run(told).ok()).clone())
            .expect("an incident for every gate")
    }

    fn run(told: &'static Told) -> Result<Self, InputError> {
        let mut link: Link = told.link.parse()?;
        let faults = link.faults()?;
        let whole = link.state.run(&faults)?;
        link.state.switch_gate(told.gate, false);
        link.options.insert(0, (RecordKey::View, "run".into()));
        let weakened = link.state.run(&faults)?;
        Ok(Self { gate: told.gate, title: &told.title, story: &told.story, link, whole, weakened })
    }

    /// The gate, the link and the two records.
    pub fn to_json(&self) -> Value {
        json!({ "gate": self.gate, "link": self.link.to_string(), "whole": self.whole.json(), "weakened": self.weakened.json() })
    }
}
