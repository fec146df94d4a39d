//! The worker's attempts to send one request, and the target's answers.

use super::{
    ledger::Refusal,
    run::{Outcome, Site},
};
use crate::{
    EventKind,
    Fault::{self, *},
};

impl Site<'_> {
    /// Returns how the job looks from the worker's side: `Succeeded` is only its claim.
    pub(super) fn work(&mut self, faults: &[Fault], retries: u32) -> Outcome {
        let job = [("job_id", self.job.id.as_str().into())];
        self.broker.log.add(
            EventKind::WorkerStarted,
            &job,
            "An isolated worker starts. It holds the permit, and nothing else.",
        );
        let mut seen = self.attempt(&|fault| fault.hits(faults, 1));
        for retry in 1..=retries {
            if !matches!(seen, Outcome::FailedBeforeSend | Outcome::Ambiguous) {
                break;
            }
            let details = [("retry", retry.into()), ("permitted", retries.into())];
            self.broker.log.add(
                EventKind::Retry,
                &details,
                "This read is safe to repeat, so the worker tries again: retry {retry} of {permitted}.",
            );
            seen = self.attempt(&|fault| fault.hits(faults, retry + 1));
        }
        seen
    }

    /// The faults stand in the order in which a request would meet them.
    fn attempt(&mut self, hits: &dyn Fn(Fault) -> bool) -> Outcome {
        if hits(DropBeforeSend) {
            self.broker.log.add(
                EventKind::SendFailed,
                &[],
                "The request never leaves the worker, so the target cannot have changed.",
            );
            return Outcome::FailedBeforeSend;
        }
        if hits(WorkerLies) {
            return self.report_success();
        }

        self.send();
        if hits(LostRequest) {
            return self.no_reply();
        }
        if hits(Expired) {
            self.broker.log.minute = self.capability.expires_at;
        }
        if self.present_token(hits(WrongAudience)).is_err() {
            return Outcome::Refused;
        }
        self.token_is_used = true;
        if hits(TargetRejects) {
            self.broker.log.add(
                EventKind::TargetRejected,
                &[],
                "The target gives a definite no. Nothing changed, and a no is not retried.",
            );
            return Outcome::Rejected;
        }
        let results = self.act(hits(ExtraResults));
        if hits(LostReply) {
            return self.no_reply();
        }
        self.deliver(results);
        self.report_success()
    }

    pub(super) fn reuse_token(&mut self) {
        self.send();
        if self.present_token(false).is_ok() {
            self.act(false);
        }
    }

    fn send(&mut self) {
        self.run.sends += 1;
        let details = [("send", self.run.sends.into()), ("operation", self.capability.operation.as_str().into())];
        self.broker.log.add(
            EventKind::RequestSent,
            &details,
            "The worker sends `{operation}` with its token (send {send}).",
        );
    }

    fn present_token(&mut self, to_neighbour: bool) -> Result<(), Refusal> {
        let shown_to = if to_neighbour { self.state.neighbour_address() } else { self.capability.audience.clone() };
        let answer = self.broker.ledger.redeem(&self.capability.token, &shown_to, self.broker.log.minute);
        match answer {
            Err(refusal) => self.broker.log.add(
                EventKind::TokenRefused,
                &[("refusal", refusal.id().into()), ("shown_to", shown_to.into())],
                refusal.label(),
            ),
            Ok(()) if to_neighbour => self.neighbour.update(self.state.new_value()),
            Ok(()) => {}
        }
        answer
    }

    /// Returns how many results a read gave.
    fn act(&mut self, returns_extra: bool) -> Option<u32> {
        let results = self
            .capability
            .result_cap
            .map(|cap| self.target.serve_read(self.capability.object_cap, cap, returns_extra));
        if let Some(results) = results {
            self.broker.log.add(
                EventKind::TargetRead,
                &[("returned", results.into())],
                "The target accepts the token, and serves the read. Results: {returned}.",
            );
        } else {
            self.target.update(self.state.new_value());
            self.run.changes += 1;
            let details = [("value", self.target.value.as_str().into()), ("revision", self.target.revision.into())];
            self.broker.log.add(
                EventKind::TargetChanged,
                &details,
                "The target accepts the token, and now holds `{value}` at revision {revision}.",
            );
        }
        self.note_target();
        results
    }

    fn deliver(&mut self, results: Option<u32>) {
        let Some((results, cap)) = results.zip(self.capability.result_cap) else { return };
        if results > cap {
            let details = [("returned", results.into()), ("result_cap", cap.into())];
            self.broker.log.add(
                EventKind::ResultsCut,
                &details,
                "{returned} results came back. The broker passes on the first {result_cap}, and logs the excess.",
            );
        }
        self.run.results = Some(results.min(cap));
    }

    fn no_reply(&mut self) -> Outcome {
        self.broker.log.add(
            EventKind::NoReply,
            &[],
            "No reply comes. The worker cannot tell whether the target acted.",
        );
        Outcome::Ambiguous
    }

    fn report_success(&mut self) -> Outcome {
        self.broker.log.add(
            EventKind::WorkerReport,
            &[("claims", "success".into())],
            "The worker reports success. That is only a claim.",
        );
        Outcome::Succeeded
    }
}
