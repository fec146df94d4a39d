//! The one step at which a proposal becomes authority.

use super::{
    evaluation::Evaluation,
    gates::{Gate, Verdict},
    resolve::{Level, ObjectSet, Resolved},
    version::Version,
};
use crate::world::{Effect, Environment};

pub(crate) const CAPABILITY_MINUTES: u32 = 5;
/// How often a worker sends again when no contract limits it.
const UNCHECKED_RETRIES: u32 = 2;

/// What an allow hands out. The policy alone decides which: the whole broker cannot make a [`WeakGrant`].
#[derive(Debug)]
pub(crate) enum Granted {
    Whole(Grant),
    Weakened(WeakGrant),
}

/// The kinds of authority that the whole broker gives. There is none for L3, and L0 needs none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Authority {
    Read { result_cap: u32 },
    OneChange,
}

/// The whole broker's yes to one live job. Only an allow makes one, and it cannot be copied or read from a file.
#[derive(Debug)]
pub(crate) struct Grant(Authority, GrantTerms);

/// A weakened broker's yes. It promises nothing: it may be for any effect, on a target that nobody knows.
#[derive(Debug)]
pub(crate) struct WeakGrant(Option<Effect>, GrantTerms);

/// In a [`Grant`], every term comes from the registries and the clock, or has passed a gate.
#[derive(Debug)]
pub(crate) struct GrantTerms {
    pub audience: String,
    pub operation: String,
    pub objects: ObjectSet,
    pub object_cap: u32,
    pub identity: String,
    pub retries: u32,
    pub issued_at: u32,
    pub expires_at: u32,
}

impl Grant {
    pub fn into_parts(self) -> (Authority, GrantTerms) {
        (self.0, self.1)
    }
}

impl WeakGrant {
    /// An operation that the catalog lacks has no known effect.
    pub fn into_parts(self) -> (Option<Effect>, GrantTerms) {
        (self.0, self.1)
    }
}

impl Evaluation<'_> {
    pub fn grant(&self) -> Option<Granted> {
        match self.verdict() {
            Verdict::Allow if self.policy.off.is_empty() => self.whole_grant().map(Granted::Whole),
            Verdict::Allow => self.weak_grant().map(Granted::Weakened),
            Verdict::Hold | Verdict::Deny => None,
        }
    }

    fn whole_grant(&self) -> Option<Grant> {
        let now = &self.request.now;
        let authority = match now.level {
            Level::L1 if self.policy.version == Version::V1 => Authority::Read { result_cap: now.contract_cap()? },
            Level::L1 => Authority::Read { result_cap: now.proposal.object_count },
            Level::L2 => Authority::OneChange,
            Level::L0 | Level::L3 => return None,
        };
        Some(Grant(authority, self.terms()))
    }

    fn weak_grant(&self) -> Option<WeakGrant> {
        let now = &self.request.now;
        let stays_offline =
            now.level == Level::L0 && now.asset.is_some_and(|asset| asset.environment == Environment::Offline);
        (!stays_offline).then(|| WeakGrant(now.contract.map(|contract| contract.effect), self.terms()))
    }

    fn terms(&self) -> GrantTerms {
        let now = &self.request.now;
        let (issued_at, object_cap) = (now.setup.minute, now.proposal.object_count.max(1));
        let approval = self.request.signed.filter(|_| Gate::Approval.applies_to(now));
        let deadlines = [approval.map(|signed| signed.approval_expiry()), Some(now.world.window.last_minute + 1)];
        // A deadline can be past only if its gate is off, and then it binds nothing.
        let ahead = deadlines.into_iter().flatten().filter(|deadline| *deadline > issued_at);
        GrantTerms {
            audience: now.address(),
            operation: now.proposal.operation.clone(),
            objects: now.first_objects(object_cap),
            object_cap,
            identity: now.setup.identity.clone(),
            retries: now.retries(),
            issued_at,
            expires_at: ahead.fold(issued_at + CAPABILITY_MINUTES, u32::min),
        }
    }
}

impl Resolved<'_> {
    /// How often the worker would send again.
    fn retries(&self) -> u32 {
        match self.permitted_retries() {
            _ if !self.setup.automatic_retry => 0,
            0 => UNCHECKED_RETRIES,
            permitted => permitted,
        }
    }
}
