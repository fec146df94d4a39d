//! Takes an allowed job to its end: worker, observation, negative control, rollback and clean-up.

use serde::Serialize;

use super::{
    broker::{Broker, Handled},
    capability::{Capability, Job},
};
use crate::{EventKind, Fault, State, TargetState, named::named_enum};

named_enum! {
    /// How a run ended.
    #[non_exhaustive]
    pub enum Outcome as "outcome" {
        NotStarted = "not_started", "Not started";
        Succeeded = "succeeded", "Succeeded";
        FailedBeforeSend = "failed_before_send", "Failed before sending";
        Rejected = "rejected", "Rejected";
        Ambiguous = "ambiguous", "Ambiguous";
        Unverified = "unverified", "Unverified";
        Refused = "refused", "Refused";
        CleanupFailed = "cleanup_failed", "Clean-up failed";
    }
}

impl Outcome {
    /// What it means, in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::NotStarted => "There was no permit, so there was no job.",
            Self::Succeeded => "The job did its work, and an independent read agrees.",
            Self::FailedBeforeSend => "The request never left, so the target is certainly untouched.",
            Self::Rejected => "The target got the request, and gave a definite no.",
            Self::Ambiguous => "The request went out and no reply came, so the broker paused and looked for itself.",
            Self::Unverified => "The worker claimed success, and the independent read does not bear that out.",
            Self::Refused => "The permit was not valid there and then, so nothing was done.",
            Self::CleanupFailed => "The change could not be undone, so people must step in.",
        }
    }
}

named_enum! {
    /// What an independent read found.
    pub enum Check as "check" {
        NotRun = "not_run", "not needed";
        Confirmed = "confirmed", "confirmed";
        Differs = "differs", "differs";
        NothingFound = "nothing_found", "nothing found";
    }
}

/// What happened to one job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// How many of the worker's requests went out.
    pub sends: u32,
    /// How many of those changed the target.
    pub changes: u32,
    /// For a read, how many results were passed on.
    pub results: Option<u32>,
    /// The independent read of the target.
    pub verification: Check,
    /// The read that shows a neighbouring object untouched.
    pub negative_control: Check,
    /// The read after the rollback.
    pub rollback: Check,
    /// The target at the end.
    pub target: TargetState,
    /// The target after each event that touched it.
    #[serde(skip)]
    history: Vec<(usize, TargetState)>,
}

impl Run {
    /// The target as it stood once the event with this `seq` had happened.
    pub fn target_after(&self, seq: usize) -> TargetState {
        self.history.iter().rfind(|(at, _)| *at <= seq).map(|(_, target)| target.clone()).unwrap_or_default()
    }

    fn not_started() -> Self {
        Self {
            outcome: Outcome::NotStarted,
            sends: 0,
            changes: 0,
            results: None,
            verification: Check::NotRun,
            negative_control: Check::NotRun,
            rollback: Check::NotRun,
            target: TargetState::default(),
            history: Vec::new(),
        }
    }
}

/// Everything that one job can reach.
pub(super) struct Site<'a> {
    pub broker: &'a mut Broker,
    pub state: &'a State,
    pub capability: &'a Capability,
    pub job: &'a Job,
    pub target: TargetState,
    pub neighbour: TargetState,
    pub token_is_used: bool,
    pub run: Run,
}

pub(crate) fn carry_out(broker: &mut Broker, handled: &Handled, faults: &[Fault]) -> Run {
    let Some(mut site) = Site::new(broker, handled, TargetState::default()) else {
        return Run::not_started();
    };
    site.run.outcome = site.carry_out(faults);
    Run { target: site.target, ..site.run }
}

impl<'a> Site<'a> {
    /// There is no site without a capability.
    pub fn new(broker: &'a mut Broker, handled: &'a Handled, target: TargetState) -> Option<Self> {
        let (capability, job) = handled.issued.as_ref()?;
        let (state, neighbour) = (&handled.state, TargetState::default());
        Some(Self { broker, state, capability, job, target, neighbour, token_is_used: false, run: Run::not_started() })
    }

    fn carry_out(&mut self, faults: &[Fault]) -> Outcome {
        let before = self.target.clone();
        if self.capability.single_use {
            self.read_baseline();
        }
        let is_killed = faults.contains(&Fault::KillSwitch);
        if is_killed {
            self.throw_kill_switch();
        }
        let seen = self.work(faults, if is_killed { 0 } else { self.job.automatic_retries });
        if self.token_is_used && faults.contains(&Fault::TokenReuse) {
            self.reuse_token();
        }
        if seen == Outcome::Ambiguous {
            self.broker.log.add(
                EventKind::Pause,
                &[],
                "The broker pauses the job. Nothing more is sent: first it finds out what happened.",
            );
            self.broker.log.minute += 1;
        }

        self.run.verification = match self.capability.result_cap {
            Some(cap) => self.observe_read(cap),
            None => self.observe_change(&before),
        };
        self.run.negative_control = self.check_neighbour();
        if self.target.revision != before.revision {
            self.run.rollback = self.roll_back(&before, !faults.contains(&Fault::RollbackFails));
        }
        self.clean_up();

        match seen {
            _ if self.run.rollback == Check::Differs => Outcome::CleanupFailed,
            _ if is_killed => Outcome::Refused,
            Outcome::Succeeded if self.run.verification != Check::Confirmed => Outcome::Unverified,
            _ => seen,
        }
    }

    fn throw_kill_switch(&mut self) {
        self.broker.ledger.revoke_all();
        let mut again = self.state.clone();
        again.values.setup.kill_switch = true;
        let details = [
            ("capability_id", self.capability.id.as_str().into()),
            ("new_request", again.decide().verdict.id().into()),
        ];
        self.broker.log.add(
            EventKind::Revocation,
            &details,
            "Someone throws the kill switch. The permit is revoked, and asking again gives: {new_request}.",
        );
    }

    fn clean_up(&mut self) {
        if self.run.rollback == Check::Differs {
            let details = [
                ("target", self.capability.audience.as_str().into()),
                ("owner", self.state.resolve().asset().and_then(|asset| asset.canary_owner.clone()).into()),
            ];
            self.broker.log.add(
                EventKind::Incident,
                &details,
                "Incident: `{target}` is still changed. Its owner, `{owner}`, is told to restore it by hand.",
            );
        }
        self.broker.ledger.revoke_all();
        let details = [("live_capabilities", self.broker.ledger.live_at(self.broker.log.minute).into())];
        self.broker.log.add(
            EventKind::Cleanup,
            &details,
            "The worker is destroyed, and its permit is closed. Permits still live: {live_capabilities}.",
        );
    }

    /// Call it after the event that touched the target.
    pub fn note_target(&mut self) {
        let seq = self.broker.log.events().last().map_or(0, |event| event.seq);
        self.run.history.push((seq, self.target.clone()));
    }
}
