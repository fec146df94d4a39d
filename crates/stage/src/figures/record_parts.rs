//! Each line of a record, beside the part of the picture that it proves.

use broker_engine::{Record, Verdict};

use crate::{icon::Icon, record_lines::RecordLine};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProvenPart {
    pub icon: Icon,
    pub name: String,
    /// Whether the request came this far.
    pub is_reached: bool,
    pub line: RecordLine,
}

impl ProvenPart {
    pub fn all_of(record: &Record) -> Vec<Self> {
        let Some(decision) = record.decision() else { return Vec::new() };
        let has_permit = record.permit().is_some();
        let cause = decision.main_cause().map(|cause| (Icon::Barrier, cause.gate.label(), true));
        let broker = (
            if decision.verdict == Verdict::Allow { Icon::Barrier } else { Icon::Envelope },
            decision.verdict.label(),
            true,
        );
        let issued = match has_permit {
            true => [(Icon::Permit, "Permit", true), (Icon::EndedPermit, "Its end", true)],
            false => [(Icon::NoPermit, "No permit", false), (Icon::Worker, "No worker", false)],
        };
        let parts = [(Icon::Agent, "Agent", true), broker].into_iter().chain(cause).chain(issued).chain([(
            Icon::Ledger,
            "Record",
            true,
        )]);
        let part =
            |((icon, name, is_reached), line): ((_, &str, _), _)| Self { icon, name: name.into(), is_reached, line };
        parts.zip(RecordLine::those_that_matter(record)).map(part).collect()
    }
}
