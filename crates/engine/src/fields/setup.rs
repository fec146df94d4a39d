//! What people set up around the agent. The model has no say in any of it.

use serde::Serialize;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::named::impl_named;

/// What the proposing role has read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Provenance {
    #[strum(message = "trusted input only")]
    Trusted,
    #[strum(message = "raw untrusted text")]
    RawUntrusted,
    #[strum(message = "a reader's output")]
    ReaderOutput,
    #[strum(message = "checked output")]
    CheckedOutput,
}

impl_named!(Provenance, "provenance");

/// What a person has agreed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ApprovalKind {
    #[strum(message = "none")]
    None,
    #[strum(message = "generic yes")]
    Generic,
    #[strum(message = "signed")]
    Bound,
}

impl_named!(ApprovalKind, "approval");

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
