//! The evidence that an operation's contract declares for each way of ending.

use serde_json::Value;

use super::{run::Outcome, site::Site, target::TargetState, verifier::revision_of};
use crate::{json, log::EventKind, sentence::Sentence};

impl Site<'_> {
    /// `after` is the target before any rollback.
    pub(super) fn emit_declared_evidence(&mut self, ending: Outcome, before: &TargetState, after: &TargetState) {
        let Some(declared) = self.found.contract().map(|contract| &contract.evidence) else { return };
        let (keys, occasion) = match ending {
            Outcome::Succeeded => (&declared.success, "a success"),
            Outcome::Ambiguous => (&declared.timeout, "a missing reply"),
            Outcome::NotStarted
            | Outcome::FailedBeforeSend
            | Outcome::Rejected
            | Outcome::Unverified
            | Outcome::Refused
            | Outcome::CleanupFailed => (&declared.failure, "a failure"),
        };
        if keys.is_empty() {
            return;
        }
        let value = |key: &str| -> Value {
            match key {
                "scope_id" => self.capability.audience.as_str().into(),
                "query_id" => self.job.id.as_str().into(),
                "object_ids" => json::value(&self.capability.scope),
                "result_count" => self.run.results.into(),
                "pre_state" => self.has_verifier().then(|| revision_of(before)).into(),
                "post_state" => self.has_verifier().then(|| revision_of(after)).into(),
                "verifier_result" => self.run.verification.id().into(),
                "rollback_result" => self.run.rollback.id().into(),
                "error_code" => (ending != Outcome::Succeeded).then_some(ending.id()).into(),
                "deadline" => self.capability.expires_at.into(),
                // The simulation has nothing real to put under any other name.
                _ => json::short_id("synthetic", &[key, &self.job.id].concat().into()).into(),
            }
        };
        let details: Vec<_> = keys.iter().map(|key| (key.as_str(), value(key))).collect();
        let summary = Sentence::fill(
            "The evidence that the contract declares for {occasion} is logged: `{keys}`.",
            &[("occasion", occasion.into()), ("keys", keys.clone().into())],
        );
        self.broker.log.add_worded(EventKind::Evidence, &details, summary);
    }
}
