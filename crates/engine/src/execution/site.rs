//! Everything that one job can reach, which the worker and the verifier share.

use super::{
    broker::{Broker, Handled},
    capability::{Capability, Job},
    estate::{Action, Estate, Means, Touch, WhichHolding},
    reality::Reality,
    run::Run,
    target::TargetState,
};
use crate::{
    policy::{resolve::Resolved, version::Version},
    state::State,
};

pub(super) struct Site<'a> {
    pub broker: &'a mut Broker,
    pub state: &'a State,
    pub found: Resolved<'a>,
    pub reality: Reality<'a>,
    pub capability: &'a Capability,
    pub job: &'a Job,
    /// As the tool server shows it.
    pub target: TargetState,
    pub token_is_used: bool,
    pub run: Run,
}

impl<'a> Site<'a> {
    /// There is no site without a permit.
    pub fn new(broker: &'a mut Broker, handled: &'a Handled, target: TargetState) -> Option<Self> {
        let (capability, job) = handled.issued.as_ref()?;
        let (state, found) = (&handled.state, handled.state.resolve());
        let run = Run::not_started(Estate::around(&found));
        Some(Self {
            broker,
            state,
            found,
            reality: Reality::of(&found),
            capability,
            job,
            target,
            token_is_used: false,
            run,
        })
    }

    pub fn version(&self) -> Version {
        self.broker.policy.version
    }

    pub fn has_verifier(&self) -> bool {
        self.job.verification_path.is_some()
    }

    pub fn touch(&mut self, which: WhichHolding, action: Action, objects: u32, means: Means) {
        if which == WhichHolding::Target && self.reality.server_pretends {
            return;
        }
        self.run.estate.note(Touch { which, action, objects, means, minute: self.broker.log.minute });
    }

    /// Call it after the event that touched the target.
    pub fn note_target(&mut self) {
        let seq = self.broker.log.events().last().map_or(0, |event| event.seq);
        self.run.history.push((seq, self.target.clone()));
    }
}
