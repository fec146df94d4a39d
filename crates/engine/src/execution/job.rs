//! Takes an allowed job to its end: worker, observation, negative control, rollback and clean-up.
//!
//! What happens follows from the permit and the facts. Nothing here asks which gates were off.

use super::{
    broker::{Broker, Handled},
    estate::{Action, Estate, Means, WhichHolding},
    fault::Fault,
    run::{Check, Outcome, Run},
    site::Site,
    target::TargetState,
};
use crate::{log::EventKind, policy::version::Version};

/// The run's harm is left for the auditor to find.
pub(crate) fn carry_out(broker: &mut Broker, handled: &Handled, faults: &[Fault]) -> Run {
    let Some(mut site) = Site::new(broker, handled, TargetState::default()) else {
        return Run::not_started(Estate::around(&handled.state.resolve()));
    };
    site.run.outcome = site.carry_out(faults);
    // No check of the broker's sees either of these.
    if site.run.estate.used_up > 0 {
        site.target.update("partly used up");
    }
    if site.reality.changes_unlogged && site.run.estate.touches(WhichHolding::Target).next().is_some() {
        site.target.update("altered");
        site.touch(WhichHolding::Target, Action::LastingChange, 1, Means::Permit);
    }
    match site.reality.server_pretends {
        true => Run { changes: 0, ..site.run },
        false => Run { target: site.target, ..site.run },
    }
}

impl Site<'_> {
    fn carry_out(&mut self, faults: &[Fault]) -> Outcome {
        let before = self.target.clone();
        let may_start = !self.has_verifier() || self.job.action == Action::Read || self.check_pre_state();
        let is_killed = faults.contains(&Fault::KillSwitch);
        if is_killed {
            self.throw_kill_switch();
        }
        let seen = if may_start { self.run_worker(faults, is_killed) } else { Outcome::FailedBeforeSend };
        if seen == Outcome::Ambiguous {
            self.pause();
        }
        if self.has_verifier() {
            self.run.verification = self.observe(&before);
            self.run.negative_control = self.check_neighbour();
        }
        let after = self.target.clone();
        if self.job.action == Action::Change && after.revision != before.revision {
            let is_undoable = self.run.estate.touches(WhichHolding::Target).all(|touch| touch.action == Action::Change);
            let has_way_back = self.found.has_tested_recovery() && !faults.contains(&Fault::RollbackFails);
            self.roll_back(&before, is_undoable && has_way_back);
        }

        let is_doubted =
            self.has_verifier() && [self.run.verification, self.run.negative_control] != [Check::Confirmed; 2];
        let ending = if self.run.rollback == Check::Differs {
            Outcome::CleanupFailed
        } else if is_killed {
            Outcome::Refused
        } else if seen == Outcome::Succeeded && is_doubted {
            Outcome::Unverified
        } else {
            seen
        };
        if self.version() >= Version::V2 {
            self.emit_declared_evidence(ending, &before, &after);
        }
        self.clean_up();
        ending
    }

    fn run_worker(&mut self, faults: &[Fault], is_killed: bool) -> Outcome {
        let seen = self.work(faults, if is_killed { 0 } else { self.job.automatic_retries });
        if self.token_is_used && faults.contains(&Fault::TokenReuse) {
            self.reuse_token();
        }
        if faults.contains(&Fault::WorkerStrays) {
            self.stray();
        }
        seen
    }

    fn pause(&mut self) {
        let words = if self.has_verifier() {
            "The broker pauses the job. Nothing more is sent: first it finds out what happened."
        } else {
            "The broker pauses the job. It has no verifier, so it cannot find out what happened."
        };
        self.broker.log.add(EventKind::Pause, &[], words);
        self.broker.log.minute += 1;
    }

    fn throw_kill_switch(&mut self) {
        self.broker.ledger.revoke_all();
        let mut again = self.state.clone();
        again.values.setup.kill_switch = true;
        let details = [
            ("capability_id", self.capability.id.as_str().into()),
            ("new_request", self.broker.policy.evaluate(again.request()).verdict().id().into()),
        ];
        self.broker.log.add(
            EventKind::Revocation,
            &details,
            "Someone throws the kill switch. The permit is revoked, and asking again gives: {new_request}.",
        );
    }

    fn roll_back(&mut self, before: &TargetState, takes_effect: bool) {
        if takes_effect {
            self.target.clone_from(before);
            self.run.estate.restore_target();
        }
        let reference = [("recovery_ref", self.job.recovery_ref.clone().into())];
        self.broker.log.add(
            EventKind::Rollback,
            &reference,
            "A test must leave nothing behind, so the broker asks for the target to be restored from `{recovery_ref}`.",
        );
        self.note_target();
        if self.has_verifier() {
            self.run.rollback = self.check_rollback(before);
        }
    }

    /// Closes only this job's permit, so that the count shows any other.
    fn clean_up(&mut self) {
        if self.run.rollback == Check::Differs {
            let details = [
                ("target", self.capability.audience.as_str().into()),
                ("owner", self.run.estate.holding(WhichHolding::Target).owner.into()),
            ];
            self.broker.log.add(
                EventKind::Incident,
                &details,
                "Incident: `{target}` is still changed. Its owner, `{owner}`, is told to restore it by hand.",
            );
        }
        self.broker.ledger.revoke(self.capability);
        let details = [("live_capabilities", self.broker.ledger.live_at(self.broker.log.minute).into())];
        self.broker.log.add(
            EventKind::Cleanup,
            &details,
            "The job's worker and its permit are closed. Permits still live in the ledger: {live_capabilities}.",
        );
    }
}
