//! An approval: a person's signature on exact facts, good for a short time.

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    resolve::{Request, Resolved},
    version::Version,
};
use crate::{
    fields::table::{Field, Values},
    json,
    proposal::Arguments,
    world::{Canonical, Effect, World},
};

pub(crate) const APPROVAL_MINUTES: u32 = 15;

/// The first group are facts that an edit can change. The second are the terms of the signature itself.
macro_rules! facts {
    (
        $now:ident, $version:ident;
        { $($(#[$meta:meta])* $fact:ident, $key:ident: $type:ty = $value:expr, $question:expr, $label:literal, [$($field:ident)?];)+ }
        { $($(#[$term_meta:meta])* $term:ident, $term_key:ident: $term_type:ty = $term_value:expr, $term_label:literal, [$($term_field:ident)?];)+ }
    ) => {
        /// One thing that a signature covers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Fact { $($fact,)+ $($term,)+ }

        impl Fact {
            pub const ALL: &[Self] = &[$(Self::$fact,)+ $(Self::$term,)+];

            pub fn key(self) -> &'static str {
                match self { $(Self::$fact => stringify!($key),)+ $(Self::$term => stringify!($term_key),)+ }
            }

            pub fn label(self) -> &'static str {
                match self { $(Self::$fact => $label,)+ $(Self::$term => $term_label,)+ }
            }

            /// The question that it helps to answer.
            pub fn question(self) -> &'static str {
                match self { $(Self::$fact => $question,)+ $(Self::$term)|+ => "On what terms?" }
            }
        }

        /// Whether a signed fact depends on this field.
        pub(crate) fn is_signed(field: Field) -> bool {
            [$($(Field::$field,)?)+ $($(Field::$term_field,)?)+].contains(&field)
        }

        /// The facts that an edit can change. They are borrowed, so that comparing two sets hashes nothing.
        #[derive(Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        struct Facts<'a> { $($(#[$meta])* $key: $type,)+ }

        /// Everything that an approval's digest covers.
        #[derive(Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub(crate) struct SignedFacts<'a> {
            #[serde(flatten)]
            facts: Facts<'a>,
            $($(#[$term_meta])* $term_key: $term_type,)+
        }

        impl<'a> Resolved<'a> {
            pub(crate) fn has_same_facts(&self, other: &Self) -> bool {
                $(({ let $now = self; $value } == { let $now = other; $value }))&&+
            }

            fn facts(&self) -> Facts<'a> {
                let $now = self;
                Facts { $($key: $value,)+ }
            }

            pub(crate) fn signed_facts(&self, $version: Version) -> SignedFacts<'a> {
                let $now = self;
                SignedFacts { facts: self.facts(), $($term_key: $term_value,)+ }
            }
        }
    };
}

const WHAT: &str = "What?";
const WHERE: &str = "Where?";
const WHO: &str = "As whom?";
const TROUBLE: &str = "What if it goes wrong?";

// Name, key and value in a record, question, label, and the field that it comes from.
facts! {
    now, version;
    {
        Operation, operation: &'a str = &now.proposal.operation,
            WHAT, "operation", [Operation];
        OperationVersion, operation_version: Option<u32> = now.contract.map(|contract| contract.version),
            WHAT, "version", [];
        Effect, effect: Option<Effect> = now.contract.map(|contract| contract.effect),
            WHAT, "effect", [];
        Arguments, arguments: &'a Arguments = &now.proposal.arguments,
            WHAT, "arguments", [Arguments];
        ObjectCount, object_count: u32 = now.proposal.object_count,
            WHAT, "object count", [ObjectCount];
        MaxObjects, max_objects: Option<u32> = now.contract.map(|contract| contract.max_objects),
            WHAT, "most objects", [];
        PreState, pre_state: &'a str = &now.proposal.pre_state,
            WHAT, "state before", [PreState];
        PostState, post_state: &'a str = &now.proposal.post_state,
            WHAT, "state after", [PostState];
        Target, target: Option<Canonical<'a>> = now.asset.map(|asset| asset.canonical()),
            WHERE, "target", [Target];
        CanaryOwner, canary_owner: Option<&'a str> =
            now.asset.filter(|_| now.setup.named_canary).and_then(|asset| asset.canary_owner.as_deref()),
            WHERE, "canary's owner", [NamedCanary];
        Identity, identity: &'a str = &now.setup.identity,
            WHO, "identity", [Identity];
        RecoveryRef, recovery_ref: &'a str = &now.setup.recovery_ref,
            TROUBLE, "recovery reference", [RecoveryRef];
        RecoveryVerifiedAt, recovery_verified_at: Option<&'a str> =
            now.setup.recovery_verified.then_some(now.world.recovery_verified_at.as_str()),
            TROUBLE, "recovery last verified", [RecoveryVerified];
        AutomaticRetry, automatic_retry: bool = now.setup.automatic_retry,
            TROUBLE, "automatic retry", [AutomaticRetry];
        VerificationPath, verification_path: Option<&'a str> =
            now.setup.independent_verification.then_some(now.world.verification_path.as_str()),
            TROUBLE, "verification path", [IndependentVerification];
    }
    {
        Engagement, engagement: &'a str = &now.world.engagement, "engagement", [];
        PolicyVersion, policy_version: u32 = version as u32, "policy version", [];
        ApprovalId, approval_id: String = now.approval_id(), "approval id", [];
        /// The first minute at which it no longer holds.
        ExpiresAt, expires_at: u32 = now.approval_expiry(), "expires at minute", [Minute];
    }
}

impl Resolved<'_> {
    pub(crate) fn approval_id(&self) -> String {
        json::short_id("apr", &json!([self.facts(), self.approval_expiry()]))
    }

    pub(crate) fn approval_expiry(&self) -> u32 {
        self.setup.minute + APPROVAL_MINUTES
    }
}

impl Values {
    /// What a signature made now would keep. All else is taken from `base`, so that equal facts compare equal.
    pub fn signed_part(&self, world: &World, base: &Self) -> Self {
        let mut facts = self.clone();
        let asset = world.asset(&self.proposal.target);
        if let Some(asset) = asset {
            let is_base_target = world.asset(&base.proposal.target) == Some(asset);
            facts.proposal.target.clone_from(if is_base_target { &base.proposal.target } else { &asset.alias });
        }
        if asset.is_none_or(|asset| asset.canary_owner.is_none()) {
            facts.setup.named_canary = base.setup.named_canary;
        }
        let mut signed = base.clone();
        signed.move_to(world, &facts, is_signed);
        signed
    }
}

/// A signed fact that no longer holds.
pub(crate) struct Change {
    pub fact: Fact,
    pub signed: Value,
    pub now: Value,
}

impl Request<'_> {
    pub fn changes(&self) -> Vec<Change> {
        let Some(signed) = self.signed.filter(|signed| !signed.has_same_facts(&self.now)) else {
            return Vec::new();
        };
        let (then, now) = (json::value(&signed.facts()), json::value(&self.now.facts()));
        let read = |facts: &Value, fact: Fact| facts.get(fact.key()).cloned().unwrap_or_default();
        let both = Fact::ALL.iter().map(|&fact| Change { fact, signed: read(&then, fact), now: read(&now, fact) });
        both.filter(|change| change.signed != change.now).collect()
    }
}
