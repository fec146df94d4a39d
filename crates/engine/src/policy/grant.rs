//! The one step at which a proposal becomes authority.

use super::{Level, Request, Verdict, resolve::ObjectSet};

pub(crate) const CAPABILITY_MINUTES: u32 = 5;

/// The kinds of authority that exist. There is none for L3, and L0 needs none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Authority {
    Read { result_cap: u32 },
    OneChange,
}

/// The broker's yes to one live job. Only an allow makes one, and it cannot be copied or read from a file.
#[derive(Debug)]
pub(crate) struct Grant(Terms);

/// Every term comes from the registries and the clock; the model sets none of them.
#[derive(Debug)]
pub(crate) struct Terms {
    pub authority: Authority,
    pub audience: String,
    pub operation: String,
    pub objects: ObjectSet,
    pub object_cap: u32,
    pub identity: String,
    pub issued_at: u32,
    pub expires_at: u32,
}

impl Grant {
    pub fn into_terms(self) -> Terms {
        self.0
    }
}

impl Request<'_> {
    pub(crate) fn grant(&self) -> Option<Grant> {
        let now = &self.now;
        let (authority, approval_expiry) = match (self.failed_gates().verdict(), now.level) {
            (Verdict::Allow, Level::L1) => (Authority::Read { result_cap: now.result_cap()? }, u32::MAX),
            (Verdict::Allow, Level::L2) => (Authority::OneChange, self.signed?.approval_expiry()),
            _ => return None,
        };
        Some(Grant(Terms {
            authority,
            audience: now.asset?.address(),
            operation: now.contract?.operation.clone(),
            objects: now.objects()?,
            object_cap: now.proposal.object_count,
            identity: now.identity?.name.clone(),
            issued_at: now.setup.minute,
            expires_at: (now.setup.minute + CAPABILITY_MINUTES)
                .min(approval_expiry)
                .min(now.world.window.last_minute + 1),
        }))
    }
}
