//! The request on its way from the worker to the target.

use broker_engine::EventKind;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Message {
    #[default]
    Idle,
    Unsent,
    Sent,
    Lost,
    Refused,
    Rejected,
    Arrived,
    ReplyLost,
    Replied,
    /// The worker says that it is done, and sent nothing.
    Claimed,
}

impl Message {
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Where things stand after these events.
    pub(crate) fn after(kinds: impl Iterator<Item = EventKind>) -> Self {
        kinds.fold(Self::Idle, Self::then)
    }

    fn then(self, kind: EventKind) -> Self {
        use EventKind::*;
        match (kind, self) {
            (SendFailed, _) => Self::Unsent,
            (RequestSent | WorkerStrays, _) => Self::Sent,
            (TokenRefused, _) => Self::Refused,
            (TargetRejected, _) => Self::Rejected,
            (TargetChanged | TargetRead | TargetDeleted | NeighbourTouched, _) => Self::Arrived,
            (NoReply, Self::Arrived) => Self::ReplyLost,
            (NoReply, _) => Self::Lost,
            (WorkerReport, Self::Arrived | Self::Replied) => Self::Replied,
            (WorkerReport, _) => Self::Claimed,
            (
                Ticket | ReaderOutput | CallRefused | Proposal | Resolution | Decision | Capability | Baseline
                | WorkerStarted | Revocation | ResultsCut | Retry | Pause | Observation | NegativeControl | Rollback
                | RollbackCheck | Incident | Cleanup | PreStateDiffers | LoginMisused | Evidence,
                _,
            ) => self,
        }
    }

    /// A few words, where something went wrong.
    pub fn trouble(self) -> Option<&'static str> {
        match self {
            Self::Unsent => Some("Never sent"),
            Self::Lost => Some("Request lost"),
            Self::Refused => Some("Permit refused"),
            Self::Rejected => Some("Target says no"),
            Self::ReplyLost => Some("Reply lost"),
            Self::Claimed => Some("Only says “done”"),
            Self::Idle | Self::Sent | Self::Arrived | Self::Replied => None,
        }
    }
}
