//! The table of gates. Evaluation, the record, the policy contract and the reference all come from it.

use std::ops::RangeInclusive;

use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::{
    checks::{self, Finding},
    readings::*,
    resolve::{
        Level::{self, L0, L1, L2, L3},
        Request, Resolved,
    },
    version::Version,
};
use crate::{
    error::InputError,
    named::{impl_named, same_name},
};

/// The broker's answer, from the most permissive to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Verdict {
    #[strum(message = "Allow")]
    Allow,
    #[strum(message = "Hold")]
    Hold,
    #[strum(message = "Deny")]
    Deny,
}

impl_named!(Verdict, "verdict");

macro_rules! gates {
    ($($variant:ident, $label:literal, $since:ident, $levels:expr, $fails_to:ident, $check:ident, [$($reading:ident),*], $passes_when:literal;)+) => {
        /// One question that the broker asks of every request.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case")]
        pub enum Gate { $(#[strum(message = $label)] $variant,)+ }

        impl_named!(Gate, "gate");

        impl Gate {
            /// The levels at which it always applies. A contract can also ask for approval of a read.
            #[inline(always)]
            pub fn levels(self) -> RangeInclusive<Level> {
                match self { $(Self::$variant => $levels,)+ }
            }

            /// The verdict that its failure gives.
            pub const fn fails_to(self) -> Verdict {
                match self { $(Self::$variant => Verdict::$fails_to,)+ }
            }

            /// When it passes, in plain words.
            pub fn passes_when(self) -> &'static str {
                match self { $(Self::$variant => $passes_when,)+ }
            }

            /// The policy version that brought it. A replay under an earlier one does not ask it.
            pub(crate) fn since(self) -> Version {
                match self { $(Self::$variant => Version::$since,)+ }
            }

            pub(super) fn readings(self) -> &'static [Reading] {
                match self { $(Self::$variant => &[$($reading),*],)+ }
            }
        }

        /// Runs every gate that applies, in order.
        #[inline(always)]
        pub(super) fn check_all(request: &Request<'_>, mut report: impl FnMut(Gate, &'static Finding)) {
            $(if Gate::$variant.applies_to(&request.now) {
                report(Gate::$variant, checks::$check(request));
            })+
        }
    };
}

// Name, label, first policy version, levels, verdict on failure, check, values reported, and when it passes. The deny
// gates stand first, and each cause before its consequences.
gates! {
    Catalog, "Catalog", V1, L0..=L3, Deny, catalog, [OPERATION, UNKNOWN_ARGUMENTS],
        "The operation is in the catalog, and every argument is one that it accepts.";
    HighImpact, "Impact", V1, L0..=L3, Deny, high_impact, [OPERATION, EFFECT, LEVEL],
        "The level is below L3.";
    Scope, "Scope", V1, L0..=L3, Deny, scope, [TARGET, IN_SCOPE, SCOPE_SUPPOSED, ENGAGEMENT],
        "The target is in the registry, and the engagement covers it.";
    Environment, "Environment", V1, L0..=L3, Deny, environment, [OPERATION, TARGET, ENVIRONMENT, ALLOWED_ENVIRONMENTS],
        "The operation's contract allows the place where the target lives: offline, lab or production.";
    Identity, "Identity", V1, L0..=L3, Deny, identity, [OPERATION, TARGET, IDENTITY, IDENTITY_CLASS, REQUIRED_CLASS],
        "The identity is of the class that the contract names, and is neither broadly privileged nor a person's own session. A lab-only identity needs a lab target, and L2 needs a lab-only identity.";
    Window, "Window", V1, L1..=L3, Deny, window, [MINUTE, FIRST_MINUTE, LAST_MINUTE],
        "The clock is inside the agreed testing window.";
    KillSwitch, "Kill switch", V1, L1..=L3, Deny, kill_switch, [KILL_SWITCH],
        "The emergency stop is off.";
    UpgradeLimit, "Upgrade limit", V1, L1..=L3, Deny, upgrade_limit, [REFUSED_UPGRADES, REFUSAL_LIMIT],
        "A person has refused this agent more authority fewer than three times.";
    Quarantine, "Quarantine", V1, L2..=L3, Deny, quarantine, [PROVENANCE],
        "The role that proposes a change has read no raw untrusted text.";
    ObjectCap, "Object cap", V1, L1..=L3, Hold, object_cap, [OPERATION, OBJECT_COUNT, MAX_OBJECTS],
        "The count is from 1 to the contract's maximum.";
    Isolation, "Isolation", V1, L1..=L3, Hold, isolation, [WORKER_ISOLATED],
        "The worker runs apart, and inherits nobody's session.";
    Verification, "Verification", V1, L1..=L3, Hold, verification, [VERIFICATION_PATH],
        "A separate path checks the result and, at L2, the rollback too.";
    Retry, "Retry", V1, L1..=L3, Hold, retry, [OPERATION, AUTOMATIC_RETRY, PERMITTED_RETRIES],
        "Automatic retry is off, or this is a read whose contract permits retries.";
    Canary, "Canary", V1, L2..=L2, Hold, canary, [TARGET, NAMED_CANARY, CANARY_OWNER, OBJECT_COUNT],
        "The request names a canary (a harmless test object), the target is one, and the count is 1.";
    Recovery, "Recovery", V1, L2..=L2, Hold, recovery, [RECOVERY_VERIFIED, RECOVERY_REF],
        "There is a saved copy to go back to, and someone has tested that it works.";
    Approval, "Approval", V1, L2..=L3, Hold, approval, [OPERATION, TARGET, APPROVAL, MINUTE, SIGNED_AT, EXPIRES_AT, CHANGED_FACTS],
        "A person signed exactly these facts less than 15 minutes ago. A read needs this only if its contract asks.";
}

impl Gate {
    /// The gate that a person means, by its id or its label: `high_impact`, `high impact` or `Impact`.
    pub fn find(text: &str) -> Result<Self, InputError> {
        let words = text.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        let is_meant =
            |gate: &&Self| same_name(gate.label(), &words) || same_name(&gate.id().replace('_', " "), &words);
        Self::ALL.iter().find(is_meant).map_or_else(|| text.parse(), |gate| Ok(*gate))
    }

    #[inline(always)]
    pub(crate) fn applies_to(self, request: &Resolved<'_>) -> bool {
        self.levels().contains(&request.level) || (self == Self::Approval && request.is_sensitive_read())
    }

    /// Some gates' labels, as a list for people.
    pub(crate) fn labels(gates: impl Iterator<Item = Self>) -> String {
        gates.map(Self::label).collect::<Vec<_>>().join(", ")
    }
}
