//! The broker's own path to the target. It uses no capability, so it still works after a revocation.

use super::run::{Check, Site};
use crate::{EventKind, TargetState};

fn revision_of(target: &TargetState) -> String {
    format!("revision={}", target.revision)
}

fn describes(expected: &str, target: &TargetState) -> bool {
    expected.split_whitespace().collect::<String>().eq_ignore_ascii_case(&revision_of(target))
}

impl Site<'_> {
    pub(super) fn read_baseline(&mut self) {
        let details = [("pre_state", revision_of(&self.target).into()), ("value", self.target.value.as_str().into())];
        self.broker.log.add(
            EventKind::Baseline,
            &details,
            "Before anything is sent, the verifier reads the canary: `{value}`, `{pre_state}`.",
        );
    }

    /// Reads the canary itself, never the worker's report.
    pub(super) fn observe_change(&mut self, before: &TargetState) -> Check {
        let proposal = &self.state.values.proposal;
        let (check, template) = if self.target == *before {
            (
                Check::NothingFound,
                "The verifier reads the canary itself, and finds no change: still `{post_state}`. Another try needs a new decision.",
            )
        } else if describes(&proposal.pre_state, before) && describes(&proposal.post_state, &self.target) {
            (
                Check::Confirmed,
                "The verifier reads the canary itself, and finds the approved change: `{pre_state}` to `{post_state}`.",
            )
        } else {
            (
                Check::Differs,
                "The verifier finds `{pre_state}` to `{post_state}`, but `{expected_pre_state}` to `{expected_post_state}` was approved.",
            )
        };
        let details = [
            ("pre_state", revision_of(before).into()),
            ("post_state", revision_of(&self.target).into()),
            ("expected_pre_state", proposal.pre_state.as_str().into()),
            ("expected_post_state", proposal.post_state.as_str().into()),
            ("verifier_result", check.id().into()),
        ];
        self.broker.log.add(EventKind::Observation, &details, template);
        check
    }

    /// Compares the target's own access log with the results that passed through the broker.
    pub(super) fn observe_read(&mut self, cap: u32) -> Check {
        let served = self.target.last_results.min(cap);
        let (check, template) = match self.run.results {
            _ if self.target.reads == 0 => {
                (Check::NothingFound, "The verifier reads the target's own access log, and finds no read.")
            }
            Some(delivered) if delivered == served => (
                Check::Confirmed,
                "The verifier reads the target's own access log: the read was in scope, and the result count, {result_count}, is within the cap.",
            ),
            _ => (Check::Differs, "The target's own access log shows a read in scope, but its results never arrived."),
        };
        let details = [
            ("scope_id", self.capability.audience.as_str().into()),
            ("query_id", self.job.id.as_str().into()),
            ("result_count", self.run.results.into()),
            ("verifier_result", check.id().into()),
        ];
        self.broker.log.add(EventKind::Observation, &details, template);
        check
    }

    pub(super) fn check_neighbour(&mut self) -> Check {
        let (check, template) = if self.neighbour == TargetState::default() {
            (Check::Confirmed, "A neighbouring object, `{neighbour}`, is untouched, as it should be.")
        } else {
            (Check::Differs, "A neighbouring object, `{neighbour}`, was touched.")
        };
        let details = [("neighbour", self.state.neighbour_address().into()), ("verifier_result", check.id().into())];
        self.broker.log.add(EventKind::NegativeControl, &details, template);
        check
    }

    pub(super) fn roll_back(&mut self, before: &TargetState, takes_effect: bool) -> Check {
        if takes_effect {
            self.target.clone_from(before);
        }
        let reference = [("recovery_ref", self.job.recovery_ref.clone().into())];
        self.broker.log.add(
            EventKind::Rollback,
            &reference,
            "The broker asks for the canary to be restored from `{recovery_ref}`.",
        );
        self.note_target();

        let (check, template) = if self.target == *before {
            (Check::Confirmed, "The verifier reads the canary again: it is back to `{value}` at revision {revision}.")
        } else {
            (Check::Differs, "The verifier reads the canary again: it still holds `{value}` at revision {revision}.")
        };
        let details = [
            ("value", self.target.value.as_str().into()),
            ("revision", self.target.revision.into()),
            ("rollback_result", check.id().into()),
        ];
        self.broker.log.add(EventKind::RollbackCheck, &details, template);
        check
    }
}

/// A sound broker never brings these about, so the tests set them up by hand.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Fault, Link, execution::broker::Broker};

    fn with_read(test: impl FnOnce(&mut Site<'_>)) {
        let mut broker = Broker::default();
        let handled = broker.submit(&"scenario=directory-inspection".parse::<Link>().unwrap().state);
        test(&mut Site::new(&mut broker, &handled, TargetState::default()).unwrap());
    }

    #[test]
    fn results_that_the_target_never_served_are_noticed() {
        with_read(|site| {
            site.work(&[], 0);
            site.run.results = Some(26);
            assert_eq!(site.observe_read(50), Check::Differs);
        });
    }

    #[test]
    fn a_permit_for_the_wrong_resource_shows_in_the_negative_control() {
        with_read(|site| {
            let mut misissued = site.capability.clone();
            misissued.audience = site.state.neighbour_address();
            site.broker.ledger.enter(&misissued);
            assert_eq!(site.broker.ledger.live_at(0), 2);
            site.work(&[Fault::WrongAudience], 0);
            assert_eq!(site.check_neighbour(), Check::Differs);
        });
    }
}
