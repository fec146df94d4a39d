//! The append-only log. Each entry holds the digest of the one before.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Sentence, json, named::named_enum};

named_enum! {
    /// The four parts of the system. Data flows through them in this order.
    pub enum Plane as "plane" {
        Proposal = "proposal", "Proposal";
        Policy = "policy", "Policy";
        Execution = "execution", "Execution";
        Evidence = "evidence", "Evidence";
    }
}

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

named_enum! {
    /// What an [`Event`] records.
    #[non_exhaustive]
    pub enum EventKind as "event kind" {
        Ticket = "ticket", "Ticket";
        ReaderOutput = "reader_output", "Reader's output";
        CallRefused = "call_refused", "Stopped before the broker";
        Proposal = "proposal", "Proposal";
        Resolution = "resolution", "Look-up";
        Decision = "decision", "Decision";
        Capability = "capability", "Permit issued";
        Baseline = "baseline", "State before";
        WorkerStarted = "worker_started", "Worker starts";
        Revocation = "revocation", "Kill switch";
        SendFailed = "send_failed", "Not sent";
        RequestSent = "request_sent", "Request sent";
        TokenRefused = "token_refused", "Permit refused";
        TargetRejected = "target_rejected", "Target says no";
        TargetChanged = "target_changed", "Target changes";
        TargetRead = "target_read", "Target is read";
        ResultsCut = "results_cut", "Results cut";
        NoReply = "no_reply", "No reply";
        Retry = "retry", "Retry";
        WorkerReport = "worker_report", "Worker's report";
        Pause = "pause", "Pause";
        Observation = "observation", "Independent read";
        NegativeControl = "negative_control", "Negative control";
        Rollback = "rollback", "Rollback";
        RollbackCheck = "rollback_check", "Rollback check";
        Incident = "incident", "Incident notice";
        Cleanup = "cleanup", "Clean-up";
        PreStateDiffers = "pre_state_differs", "Not as expected";
        TargetDeleted = "target_deleted", "Objects deleted";
        WorkerStrays = "worker_strays", "Worker strays";
        LoginMisused = "login_misused", "Login misused";
        NeighbourTouched = "neighbour_touched", "Stray call works";
        Evidence = "evidence", "Declared evidence";
    }
}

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

/// One entry in the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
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
    /// The digest of the entry before.
    previous: Option<String>,
    /// The digest of this entry without `summary` and `digest`.
    digest: String,
}

impl Event {
    pub(super) fn detail(&self, name: &str) -> Option<&Value> {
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
        let mut event = Event {
            seq: self.events.len(),
            minute: self.minute,
            plane: kind.plane(),
            kind,
            details: json::entries(details),
            summary,
            previous: self.events.last().map(|last| last.digest.clone()),
            digest: String::new(),
        };
        let mut facts = json::value(&event);
        if let Some(facts) = facts.as_object_mut() {
            facts.shift_remove("summary");
            facts.shift_remove("digest");
        }
        event.digest = json::digest(&facts);
        self.events.push(event);
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
