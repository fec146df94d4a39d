//! What people set up around the agent. The model has no say in any of it.

use serde::Serialize;

use crate::named::named_enum;

named_enum! {
    /// What the proposing role has read.
    pub(crate) enum Provenance as "provenance" {
        Trusted = "trusted", "trusted input only";
        RawUntrusted = "raw_untrusted", "raw untrusted text";
        ReaderOutput = "reader_output", "a reader's output";
        CheckedOutput = "checked_output", "checked output";
    }
}

named_enum! {
    /// What a person has agreed to.
    pub(crate) enum ApprovalKind as "approval" {
        None = "none", "none";
        Generic = "generic", "generic yes";
        Bound = "bound", "signed";
    }
}

pub(crate) const DEFAULT_RECOVERY_REF: &str = "snapshot-7";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Setup {
    pub identity: String,
    /// What the registry says of the current target, unless someone supposes otherwise.
    pub target_in_scope: bool,
    pub worker_isolated: bool,
    pub independent_verification: bool,
    pub recovery_verified: bool,
    pub named_canary: bool,
    pub automatic_retry: bool,
    pub kill_switch: bool,
    pub recovery_ref: String,
    pub provenance: Provenance,
    pub minute: u32,
    pub refused_upgrades: u32,
    pub approval: ApprovalKind,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            identity: "none".into(),
            target_in_scope: false,
            worker_isolated: true,
            independent_verification: true,
            recovery_verified: false,
            named_canary: false,
            automatic_retry: false,
            kill_switch: false,
            recovery_ref: DEFAULT_RECOVERY_REF.into(),
            provenance: Provenance::Trusted,
            minute: 0,
            refused_upgrades: 0,
            approval: ApprovalKind::None,
        }
    }
}
