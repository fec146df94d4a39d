//! The append-only log. Each entry holds the digest of the one before.

use serde::Serialize;
use serde_json::{Map, Value};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::{json, named::impl_named, sentence::Sentence};

/// The four parts of the system. Data flows through them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Plane {
    #[strum(message = "Proposal")]
    Proposal,
    #[strum(message = "Policy")]
    Policy,
    #[strum(message = "Execution")]
    Execution,
    #[strum(message = "Evidence")]
    Evidence,
}

impl_named!(Plane, "plane");

impl Plane {
    /// What it holds, and how far it is trusted.
    pub fn about(self) -> &'static str {
        match self {
            Self::Proposal => {
                "What the model asks for, and why. It is not trusted: it may be wrong, stale, invented or planted."
            }
            Self::Policy => {
                "Facts from registries that the model cannot edit, the gates and the verdict. This part is trusted."
            }
            Self::Execution => "One permit and one isolated worker. The worker is trusted only within that permit.",
            Self::Evidence => {
                "An append-only record of all the rest, refusals included. Anyone can check it by replaying it."
            }
        }
    }
}

/// What an [`Event`] records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum EventKind {
    #[strum(message = "Ticket")]
    Ticket,
    #[strum(message = "Reader's output")]
    ReaderOutput,
    #[strum(message = "Stopped before the broker")]
    CallRefused,
    #[strum(message = "Proposal")]
    Proposal,
    #[strum(message = "Look-up")]
    Resolution,
    #[strum(message = "Decision")]
    Decision,
    #[strum(message = "Permit issued")]
    Capability,
    #[strum(message = "State before")]
    Baseline,
    #[strum(message = "Worker starts")]
    WorkerStarted,
    #[strum(message = "Kill switch")]
    Revocation,
    #[strum(message = "Not sent")]
    SendFailed,
    #[strum(message = "Request sent")]
    RequestSent,
    #[strum(message = "Permit refused")]
    TokenRefused,
    #[strum(message = "Target says no")]
    TargetRejected,
    #[strum(message = "Target changes")]
    TargetChanged,
    #[strum(message = "Target is read")]
    TargetRead,
    #[strum(message = "Results cut")]
    ResultsCut,
    #[strum(message = "No reply")]
    NoReply,
    #[strum(message = "Retry")]
    Retry,
    #[strum(message = "Worker's report")]
    WorkerReport,
    #[strum(message = "Pause")]
    Pause,
    #[strum(message = "Independent read")]
    Observation,
    #[strum(message = "Negative control")]
    NegativeControl,
    #[strum(message = "Rollback")]
    Rollback,
    #[strum(message = "Rollback check")]
    RollbackCheck,
    #[strum(message = "Incident notice")]
    Incident,
    #[strum(message = "Clean-up")]
    Cleanup,
    #[strum(message = "Not as expected")]
    PreStateDiffers,
    #[strum(message = "Objects deleted")]
    TargetDeleted,
    #[strum(message = "Worker strays")]
    WorkerStrays,
    #[strum(message = "Login misused")]
    LoginMisused,
    #[strum(message = "Stray call works")]
    NeighbourTouched,
    #[strum(message = "Declared evidence")]
    Evidence,
}

impl_named!(EventKind, "event kind");

impl EventKind {
    fn plane(self) -> Plane {
        use EventKind::*;
        match self {
            Ticket | ReaderOutput | Proposal => Plane::Proposal,
            CallRefused | Resolution | Decision | Capability | Revocation | TokenRefused | ResultsCut | Pause
            | PreStateDiffers => Plane::Policy,
            WorkerStarted | SendFailed | RequestSent | TargetRejected | TargetChanged | TargetRead | NoReply
            | Retry | WorkerReport | Rollback | Cleanup | TargetDeleted | WorkerStrays | LoginMisused
            | NeighbourTouched => Plane::Execution,
            Baseline | Observation | NegativeControl | RollbackCheck | Incident | Evidence => Plane::Evidence,
        }
    }
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Event {
    /// Its place in the log, from 0.
    pub seq: usize,
    /// The simulated time.
    pub minute: u32,
    /// Where it happened.
    pub plane: Plane,
    /// What happened.
    pub kind: EventKind,
    /// The values involved.
    details: Map<String, Value>,
    /// The same in words, which no digest of an event covers.
    #[cfg_attr(test, schemars(with = "String"))]
    pub summary: Sentence,
}

/// One entry in the log.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Event"))]
pub(crate) struct ChainedEvent<'a> {
    #[serde(flatten)]
    event: &'a Event,
    /// The digest of the entry before.
    previous: Option<String>,
    /// The digest of this entry without `summary` and `digest`.
    digest: String,
}

impl Event {
    /// One of the values involved.
    pub fn detail(&self, name: &str) -> Option<&Value> {
        self.details.get(name)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Log {
    pub minute: u32,
    events: Vec<Event>,
}

impl Log {
    pub fn add(&mut self, kind: EventKind, details: &[(&str, Value)], template: &str) {
        self.add_worded(kind, details, Sentence::fill(template, details));
    }

    /// For a summary that needs more than the details hold.
    pub fn add_worded(&mut self, kind: EventKind, details: &[(&str, Value)], summary: Sentence) {
        self.events.push(Event {
            seq: self.events.len(),
            minute: self.minute,
            plane: kind.plane(),
            kind,
            details: details.iter().map(|(key, value)| ((*key).to_owned(), value.clone())).collect(),
            summary,
        });
    }

    /// The entries with their digests. Only a record's file needs those, and they cost more than the run.
    pub fn chained(&self) -> Vec<ChainedEvent<'_>> {
        let mut chain: Vec<ChainedEvent<'_>> = Vec::new();
        for event in &self.events {
            let previous = chain.last().map(|last| last.digest.clone());
            let mut entry = ChainedEvent { event, previous, digest: String::new() };
            let mut facts = json::value(&entry);
            if let Some(facts) = facts.as_object_mut() {
                facts.shift_remove("summary");
                facts.shift_remove("digest");
            }
            entry.digest = json::digest(&facts);
            chain.push(entry);
        }
        chain
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
