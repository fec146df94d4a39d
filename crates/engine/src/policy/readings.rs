//! The actual values that a gate reports, and from which its sentence is worded.

use serde_json::Value;

use super::{checks::UPGRADE_LIMIT, resolve::Request};

pub(super) struct Reading {
    pub name: &'static str,
    pub read: fn(&Request<'_>) -> Value,
}

macro_rules! readings {
    ($request:ident, $now:ident; $($constant:ident = $name:literal, $value:expr;)+) => {$(
        pub(super) const $constant: Reading = Reading {
            name: $name,
            read: |$request| {
                #[allow(unused_variables)]
                let $now = &$request.now;
                Value::from($value)
            },
        };
    )+};
}

readings! {
    request, now;
    OPERATION = "operation", now.proposal.operation.as_str();
    UNKNOWN_ARGUMENTS = "unknown_arguments", now.unknown_arguments().map(String::as_str).collect::<Value>();
    EFFECT = "effect", now.contract.map(|contract| contract.effect.id());
    LEVEL = "level", now.level.id();
    TARGET = "target", now.asset.map_or(&now.proposal.target, |asset| &asset.alias).as_str();
    IN_SCOPE = "in_scope", now.in_scope();
    SCOPE_SUPPOSED = "supposed", now.scope_is_supposed();
    ENGAGEMENT = "engagement", now.world.engagement.as_str();
    ENVIRONMENT = "environment", now.asset.map(|asset| asset.environment.id());
    ALLOWED_ENVIRONMENTS = "allowed_environments", now.contract.map(|contract| contract.environments.iter().map(|place| place.id()).collect::<Value>());
    IDENTITY = "identity", now.setup.identity.as_str();
    IDENTITY_CLASS = "identity_class", now.identity.map(|identity| identity.class.id());
    REQUIRED_CLASS = "required_class", now.contract.map(|contract| contract.identity_class.id());
    MINUTE = "minute", now.setup.minute;
    FIRST_MINUTE = "first_minute", now.world.window.first_minute;
    LAST_MINUTE = "last_minute", now.world.window.last_minute;
    KILL_SWITCH = "kill_switch", now.setup.kill_switch;
    REFUSED_UPGRADES = "refused_upgrades", now.setup.refused_upgrades;
    REFUSAL_LIMIT = "limit", UPGRADE_LIMIT;
    PROVENANCE = "provenance", now.setup.provenance.id();
    OBJECT_COUNT = "object_count", now.proposal.object_count;
    MAX_OBJECTS = "max_objects", now.contract.map(|contract| contract.max_objects);
    WORKER_ISOLATED = "worker_isolated", now.setup.worker_isolated;
    VERIFICATION_PATH = "verification_path", now.setup.independent_verification.then_some(now.world.verification_path.as_str());
    AUTOMATIC_RETRY = "automatic_retry", now.setup.automatic_retry;
    PERMITTED_RETRIES = "permitted_retries", now.contract.map(|contract| contract.automatic_retries);
    NAMED_CANARY = "named_canary", now.setup.named_canary;
    CANARY_OWNER = "canary_owner", now.asset.and_then(|asset| asset.canary_owner.as_deref());
    RECOVERY_VERIFIED = "recovery_verified", now.setup.recovery_verified;
    RECOVERY_REF = "recovery_ref", now.setup.recovery_ref.as_str();
    APPROVAL = "approval", now.setup.approval.id();
    SIGNED_AT = "signed_at", request.signed.map(|signed| signed.setup.minute);
    EXPIRES_AT = "expires_at", request.signed.map(|signed| signed.approval_expiry());
    CHANGED_FACTS = "changed_facts", request.changes().iter().map(|change| change.fact.key()).collect::<Value>();
}
