//! The few lines of a record that tell its story.

use broker_engine::{Gate, Record, json};

/// One value of a record, with what it proves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordLine {
    /// Its keys, with dots between.
    pub path: String,
    /// As the file has it.
    pub value: String,
    pub proves: String,
}

impl RecordLine {
    pub fn those_that_matter(record: &Record) -> Vec<Self> {
        let line = |pointer: &str, proves: &str| {
            let value = json::compact(record.json().pointer(pointer)?);
            Some(Self { path: pointer.trim_start_matches('/').replace('/', "."), value, proves: proves.into() })
        };
        let cause = record.decision().and_then(|decision| decision.main_cause()).and_then(|cause| {
            let index = Gate::ALL.iter().position(|gate| *gate == cause.gate)?;
            line(&format!("/decision/gates/{index}/code"), &format!("Why: the {} gate failed.", cause.gate.label()))
        });
        let issued = match record.permit() {
            Some(_) => [
                line("/capability/audience", "A permit was issued, for this one resource."),
                line("/capability/expires_at", "It ran out at this minute."),
            ],
            None => [line("/capability", "No permit was issued."), line("/job", "No worker was started.")],
        };
        let first = [
            line("/proposal/operation", "What the agent asked for."),
            line("/decision/verdict", "What the broker answered."),
            cause,
        ];
        let seal = line("/digest", "A fingerprint of it all. Anyone can replay the record to check it.");
        first.into_iter().chain(issued).chain([seal]).flatten().collect()
    }
}
