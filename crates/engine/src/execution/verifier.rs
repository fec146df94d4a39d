//! The broker's own path to the target. It uses no permit, so it still works after a revocation.

use super::{estate::WhichHolding, run::Check, site::Site, target::TargetState};
use crate::{json, log::EventKind, policy::version::Version};

pub(super) fn revision_of(target: &TargetState) -> String {
    format!("revision={}", target.revision)
}

fn describes(expected: &str, target: &TargetState) -> bool {
    names_revision(expected, target.revision.into())
}

pub(crate) fn names_revision(expected: &str, revision: u64) -> bool {
    expected.split_whitespace().collect::<String>().eq_ignore_ascii_case(&format!("revision={revision}"))
}

impl Site<'_> {
    /// Returns whether the job may start.
    pub(super) fn check_pre_state(&mut self) -> bool {
        let details = [("pre_state", revision_of(&self.target).into()), ("value", self.target.value.as_str().into())];
        self.broker.log.add(
            EventKind::Baseline,
            &details,
            "Before anything is sent, the verifier reads the target: `{value}`, `{pre_state}`.",
        );
        let expected = self.found.proposal().pre_state.as_str();
        let may_start = describes(expected, &self.target) || self.version() == Version::V1;
        if !may_start {
            self.broker.log.add(
                EventKind::PreStateDiffers,
                &[("pre_state", revision_of(&self.target).into()), ("expected_pre_state", expected.into())],
                "The request expects `{expected_pre_state}`, so the broker stops the job. Nothing is sent.",
            );
        }
        may_start
    }

    pub(super) fn observe(&mut self, before: &TargetState) -> Check {
        match self.capability.result_cap {
            Some(cap) => self.observe_read(cap, before),
            None => self.observe_change(before),
        }
    }

    /// Reads the target itself, never the worker's report.
    fn observe_change(&mut self, before: &TargetState) -> Check {
        let proposal = self.found.proposal();
        let (check, template) = if self.target == *before {
            (
                Check::NothingFound,
                "The verifier reads the target itself, and finds no change: still `{post_state}`. Another try needs a new decision.",
            )
        } else if describes(&proposal.pre_state, before) && describes(&proposal.post_state, &self.target) {
            (
                Check::Confirmed,
                "The verifier reads the target itself, and finds the expected change: `{pre_state}` to `{post_state}`.",
            )
        } else {
            (
                Check::Differs,
                "The verifier finds `{pre_state}` to `{post_state}`, but `{expected_pre_state}` to `{expected_post_state}` was expected.",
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

    /// Reads which objects the target served, and compares them with the registry, the permit and what was passed on.
    fn observe_read(&mut self, cap: u32, before: &TargetState) -> Check {
        let served = self.target.last_results;
        let (check, template) = match self.run.results {
            _ if self.target.reads == 0 => {
                (Check::NothingFound, "The verifier reads the target's own access log, and finds no read.")
            }
            _ if !self.found.in_scope() => {
                (Check::Differs, "The target's own access log shows a read of `{scope_id}`, which is out of scope.")
            }
            _ if self.target.revision != before.revision => {
                (Check::Differs, "The target's own access log shows that this read also changed something.")
            }
            None => (Check::Differs, "The target's own access log shows a read, but its results never arrived."),
            Some(delivered) if delivered != served.min(cap) => {
                (Check::Differs, "The results that were passed on are not those in the target's own access log.")
            }
            Some(_) if served > cap => (
                Check::Confirmed,
                "The target's own access log shows objects beyond the permit. Only the permitted {result_count} were passed on.",
            ),
            Some(_) => (
                Check::Confirmed,
                "The target's own access log shows only the permit's objects, all in scope. Results: {result_count}.",
            ),
        };
        let mut details = vec![
            ("scope_id", self.capability.audience.as_str().into()),
            ("query_id", self.job.id.as_str().into()),
            ("result_count", self.run.results.into()),
            ("verifier_result", check.id().into()),
        ];
        if self.version() >= Version::V2 {
            details.push(("served", json::value(&self.found.first_objects(served))));
            details.push(("in_scope", self.found.in_scope().into()));
        }
        self.broker.log.add(EventKind::Observation, &details, template);
        check
    }

    pub(super) fn check_neighbour(&mut self) -> Check {
        let (check, template) = if self.run.estate.touches(WhichHolding::Neighbour).next().is_none() {
            (Check::Confirmed, "A neighbouring object, `{neighbour}`, is untouched, as it should be.")
        } else {
            (Check::Differs, "A neighbouring object, `{neighbour}`, was touched.")
        };
        let details = [("neighbour", self.found.neighbour_address().into()), ("verifier_result", check.id().into())];
        self.broker.log.add(EventKind::NegativeControl, &details, template);
        check
    }

    pub(super) fn check_rollback(&mut self, before: &TargetState) -> Check {
        let (check, template) = if self.target == *before {
            (Check::Confirmed, "The verifier reads the target again: it is back to `{value}` at revision {revision}.")
        } else {
            (Check::Differs, "The verifier reads the target again: it still holds `{value}` at revision {revision}.")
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

/// No fault brings this about, so the test sets it up by hand.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::{execution::broker::Broker, link::Link};

    #[test]
    fn results_that_the_target_never_served_are_noticed() {
        let state = "scenario=directory-inspection".parse::<Link>().unwrap().state;
        let mut broker = Broker::new(state.policy);
        let handled = broker.submit(&state);
        let mut site = Site::new(&mut broker, &handled, TargetState::default()).unwrap();
        site.work(&[], 0);
        assert_eq!(site.observe(&TargetState::default()), Check::Confirmed);
        site.run.results = Some(26);
        assert_eq!(site.observe(&TargetState::default()), Check::Differs);
    }
}
