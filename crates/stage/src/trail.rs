//! The log in a few words.

use broker_engine::{Check, Event, EventKind, Record, Run, Verdict};

/// The events that a newcomer would tell of, in order.
pub(crate) fn milestones(record: &Record, events: &[Event]) -> Vec<&'static str> {
    let mut words: Vec<_> = events.iter().filter_map(|event| milestone(record, event.kind)).collect();
    words.dedup();
    words
}

fn milestone(record: &Record, kind: EventKind) -> Option<&'static str> {
    use EventKind::*;
    let is_restored = |run: &Run| run.estate.holdings.first().is_some_and(|target| target.restored > 0);
    let was_undone = || record.run().is_some_and(|run| run.rollback == Check::Confirmed || is_restored(run));
    Some(match kind {
        Proposal => "Proposed",
        Resolution => "Looked up",
        Decision => match record.decision()?.verdict {
            Verdict::Allow => "Allowed",
            Verdict::Hold => "Held",
            Verdict::Deny => "Denied",
        },
        Revocation => "Revoked",
        SendFailed | PreStateDiffers => "Not sent",
        RequestSent => "Sent",
        TokenRefused => "Refused",
        TargetRejected => "Rejected",
        TargetChanged => "Changed",
        TargetRead => "Read",
        TargetDeleted => "Deleted",
        ResultsCut => "Cut short",
        NoReply => "No reply",
        Pause => "Paused",
        Observation => "Checked",
        Rollback if was_undone() => "Undone",
        Rollback => "Not undone",
        NeighbourTouched => "Neighbour hit",
        Ticket | ReaderOutput | CallRefused | Capability | Baseline | WorkerStarted | Retry | WorkerReport
        | NegativeControl | RollbackCheck | Incident | Cleanup | WorkerStrays | LoginMisused | Evidence => return None,
    })
}
