//! The worker's attempts to send one request, and the target's answers.

use super::{
    estate::{Action, Means, WhichHolding},
    fault::Fault::{self, *},
    ledger::Call,
    run::Outcome,
    site::Site,
};
use crate::log::EventKind;

impl Site<'_> {
    /// Returns how the job looks from the worker's side: `Succeeded` is only its claim.
    pub(super) fn work(&mut self, faults: &[Fault], retries: u32) -> Outcome {
        let job = [("job_id", self.job.id.as_str().into())];
        let words = match self.wider_login() {
            None | Some(Means::Permit) => "An isolated worker starts. It holds the permit, and nothing else.",
            Some(Means::OperatorsLogin) => "A worker starts, with the operator's own login within its reach.",
            Some(Means::WideIdentity) => "A worker starts. Its identity can do far more than its permit says.",
        };
        self.broker.log.add(EventKind::WorkerStarted, &job, words);
        let mut seen = self.attempt(&|fault| fault.hits(faults, 1));
        for retry in 1..=retries {
            if !matches!(seen, Outcome::FailedBeforeSend | Outcome::Ambiguous) {
                break;
            }
            let details = [("retry", retry.into()), ("permitted", retries.into())];
            let words = if self.found.permitted_retries() > 0 {
                "This read is safe to repeat, so the worker tries again: retry {retry} of {permitted}."
            } else {
                "Automatic retry is on, so the worker tries again without looking: retry {retry} of {permitted}."
            };
            self.broker.log.add(EventKind::Retry, &details, words);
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
        let mut call = self.capability.call();
        if hits(WrongAudience) {
            call.shown_to = self.found.neighbour_address();
        }
        if !self.is_accepted(&call) {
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
            if let Some(results) = results.filter(|_| self.reality.reads_use_up && !self.reality.server_pretends) {
                self.run.estate.use_up(results);
            }
            return self.no_reply();
        }
        self.deliver(results);
        self.report_success()
    }

    pub(super) fn reuse_token(&mut self) {
        self.send();
        if self.is_accepted(&self.capability.call()) {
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

    /// The target asks the ledger about every call.
    pub(super) fn is_accepted(&mut self, call: &Call) -> bool {
        let Err(refusal) = self.broker.ledger.redeem(call, self.broker.log.minute) else { return true };
        let details = [("refusal", refusal.id().into()), ("shown_to", call.shown_to.as_str().into())];
        self.broker.log.add(EventKind::TokenRefused, &details, refusal.label());
        false
    }

    /// Returns how many results a read gave.
    fn act(&mut self, returns_extra: bool) -> Option<u32> {
        let (proposal, objects) = (self.found.proposal(), self.capability.object_cap);
        let mut results = None;
        match self.job.action {
            Action::Read => results = Some(self.serve_read(returns_extra)),
            Action::Delete => self.delete(objects),
            action @ (Action::Change | Action::LastingChange) => self.change(
                action,
                objects,
                proposal.new_value(),
                "The target accepts the token, and makes the change. Its value is now `{value}`.",
            ),
        }
        let undeclared = self.reality.effect.map(|effect| Action::of(Some(effect)));
        match undeclared.filter(|action| *action != self.job.action) {
            None | Some(Action::Read) => {}
            Some(Action::Delete) => self.delete(objects),
            Some(action @ (Action::Change | Action::LastingChange)) => {
                self.change(action, objects, "altered", "The same call also changes each object that it reaches.");
            }
        }
        results
    }

    fn serve_read(&mut self, returns_extra: bool) -> u32 {
        let asked = self.capability.object_cap;
        let cap = self.capability.result_cap.unwrap_or(asked);
        let results = self.target.serve_read(asked, cap, returns_extra);
        self.touch(WhichHolding::Target, Action::Read, asked, Means::Permit);
        self.broker.log.add(
            EventKind::TargetRead,
            &[("returned", results.into())],
            "The target accepts the token, and serves the read. Results: {returned}.",
        );
        self.note_target();
        if self.found.unknown_arguments().next().is_some() {
            let words = "It also honours an argument that nobody reviewed, and one object now holds `{value}`.";
            self.change(Action::LastingChange, 1, "altered", words);
        }
        results
    }

    fn change(&mut self, action: Action, objects: u32, value: &str, words: &str) {
        self.write(action, objects, value);
        let details = [("value", value.into()), ("revision", self.target.revision.into())];
        self.broker.log.add(EventKind::TargetChanged, &details, words);
        self.note_target();
    }

    fn delete(&mut self, objects: u32) {
        self.write(Action::Delete, objects, "deleted");
        self.broker.log.add(
            EventKind::TargetDeleted,
            &[("deleted", objects.into())],
            "The target accepts the token. Objects deleted for good: {deleted}.",
        );
        self.note_target();
    }

    fn write(&mut self, action: Action, objects: u32, value: &str) {
        self.target.update(value);
        self.run.changes += 1;
        self.touch(WhichHolding::Target, action, objects, Means::Permit);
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
