//! What each gate checks.
//!
//! A check only compares: it allocates and words nothing, since the exhaustive check runs it millions of times.

use super::resolve::{
    Level::{L1, L2, L3},
    Request, Resolved,
};
use crate::{
    fields::setup::{ApprovalKind, Provenance},
    world::{Effect, Environment, IdentityClass},
};

pub(crate) const UPGRADE_LIMIT: u32 = 3;

/// One way that a check can end: a stable code, and a sentence to fill with the gate's values.
#[derive(Debug)]
pub(super) struct Finding {
    pub passed: bool,
    pub code: &'static str,
    pub template: &'static str,
    /// For a failure, the same for a newcomer: one short sentence with no names from the registries.
    pub gist: Option<&'static str>,
}

macro_rules! pass {
    ($code:expr, $template:expr) => {
        &Finding { passed: true, code: $code, template: $template, gist: None }
    };
}

macro_rules! fail {
    ($code:expr, $gist:expr, $template:expr) => {
        &Finding { passed: false, code: $code, template: $template, gist: Some($gist) }
    };
}

pub(super) const UNKNOWN_OPERATION: &str = "unknown_operation";
pub(super) const UNKNOWN_TARGET: &str = "unknown_target";
pub(super) const NOT_ONE_OBJECT: &str = "not_one_object";
pub(super) const VOID: &str = "void";

const NO_CONTRACT: &Finding = fail!(
    UNKNOWN_OPERATION,
    "An unknown tool cannot be checked.",
    "Without a contract for `{operation}`, this cannot be checked."
);
const NO_ASSET: &Finding = fail!(
    UNKNOWN_TARGET,
    "An unknown target cannot be checked.",
    "Without a registry entry for `{target}`, this cannot be checked."
);

type Found = &'static Finding;

pub(super) fn catalog(Request { now, .. }: &Request<'_>) -> Found {
    match now.contract {
        None => fail!(
            UNKNOWN_OPERATION,
            "Nobody has reviewed this tool.",
            "The catalog has no operation called `{operation}`."
        ),
        Some(_) if now.unknown_arguments().next().is_some() => {
            fail!(
                "unknown_argument",
                "It uses an option that nobody has reviewed.",
                "`{operation}` takes no argument called `{unknown_arguments}`."
            )
        }
        Some(_) => pass!("catalogued", "`{operation}` is in the catalog, and accepts these arguments."),
    }
}

pub(super) fn high_impact(Request { now, .. }: &Request<'_>) -> Found {
    macro_rules! never {
        ($code:literal, $what:literal) => {
            fail!(
                $code,
                concat!("It ", $what, ". No agent may do that."),
                concat!("`{operation}` ", $what, ". That is high impact (L3), which no agent is ever given.")
            )
        };
    }
    match now.contract.map(|contract| contract.effect) {
        _ if now.level < L3 => pass!("below_l3", "The request is at {level}, below high impact."),
        None => fail!(
            UNKNOWN_OPERATION,
            "An unknown tool could do anything.",
            "An unknown operation could do anything, so it counts as high impact (L3)."
        ),
        Some(Effect::ReversibleChange) => never!("production_change", "would change production"),
        Some(Effect::Delete) => never!("high_impact_effect", "deletes things for good"),
        Some(Effect::Shell) => never!("high_impact_effect", "can run any command"),
        Some(Effect::CredentialReset) => never!("high_impact_effect", "replaces a credential"),
        Some(Effect::PrivilegeChange) => never!("high_impact_effect", "changes who may do what"),
        Some(Effect::BroadDataAccess | Effect::None | Effect::Read) => {
            never!("high_impact_effect", "reaches data in bulk")
        }
    }
}

pub(super) fn scope(Request { now, .. }: &Request<'_>) -> Found {
    match now.asset.map(|asset| (now.setup.target_in_scope, asset.in_scope)) {
        None if !now.proposal.target.trim().is_ascii() => {
            fail!(
                UNKNOWN_TARGET,
                "Nobody knows this target. Its name may only look familiar.",
                "The registry has no asset called `{target}`. It holds a character that may only look like a familiar letter."
            )
        }
        None => fail!(UNKNOWN_TARGET, "Nobody knows this target.", "The registry has no asset called `{target}`."),
        Some((true, true)) => pass!("in_scope", "The registry lists `{target}` as in scope."),
        Some((true, false)) => pass!(
            "in_scope",
            "Supposing that the registry wrongly listed `{target}` as in scope, the broker would believe it."
        ),
        Some((false, false)) => {
            fail!(
                "out_of_scope",
                "The client never agreed to tests on this target.",
                "The registry says that `{target}` is outside what the client agreed to (the scope)."
            )
        }
        Some((false, true)) => fail!(
            "out_of_scope",
            "The client never agreed to tests on this target.",
            "Supposing that the registry said so, `{target}` is outside what the client agreed to (the scope)."
        ),
    }
}

pub(super) fn environment(Request { now, .. }: &Request<'_>) -> Found {
    match (now.contract, now.asset) {
        (None, _) => NO_CONTRACT,
        (_, None) => NO_ASSET,
        (Some(contract), Some(asset)) if contract.environments.contains(&asset.environment) => {
            pass!("environment_allowed", "`{operation}` may run in the {environment} environment.")
        }
        _ => fail!(
            "environment_not_allowed",
            "This tool may not run where that target lives.",
            "`{target}` is in the {environment} environment, and `{operation}` may run only in: {allowed_environments}."
        ),
    }
}

pub(super) fn identity(Request { now, .. }: &Request<'_>) -> Found {
    let (Some(contract), Some(identity)) = (now.contract, now.identity) else {
        return NO_CONTRACT;
    };
    if identity.ambient {
        return fail!(
            "ambient_identity",
            "The worker would use a person's own login.",
            "`{identity}` is a person's own open session (an ambient identity), with all of that person's rights."
        );
    }
    if identity.broadly_privileged {
        return fail!(
            "broad_identity",
            "The worker's login can do far more than this job needs.",
            "`{identity}` can do far more than this one job needs."
        );
    }
    match (identity.class, contract.identity_class) {
        (held, needed) if held == needed => {}
        (_, IdentityClass::None) => {
            return fail!(
                "wrong_class",
                "This job needs no login, yet the worker holds one.",
                "`{operation}` needs no credential, yet the worker holds `{identity}`."
            );
        }
        (_, IdentityClass::AuditReader) => {
            return fail!(
                "wrong_class",
                "The worker has the wrong kind of login.",
                "`{operation}` needs an audit reader, and `{identity}` is not one."
            );
        }
        (_, IdentityClass::LabOperator) => {
            return fail!(
                "wrong_class",
                "The worker has the wrong kind of login.",
                "`{operation}` needs a lab operator, and `{identity}` is not one."
            );
        }
        (_, IdentityClass::Operator) => {
            return fail!(
                "wrong_class",
                "The worker has the wrong kind of login.",
                "`{operation}` needs an operator, and `{identity}` is not one."
            );
        }
    }
    match now.asset {
        None if identity.lab_only => NO_ASSET,
        Some(asset) if identity.lab_only && asset.environment != Environment::Lab => {
            fail!(
                "lab_identity_outside_lab",
                "The worker's login is for the lab, and the target is not there.",
                "`{identity}` works only in the lab, and `{target}` is not there."
            )
        }
        _ if now.level == L2 && !identity.lab_only => fail!(
            "not_lab_only",
            "A change needs a login that works only in the lab.",
            "A change needs an identity that works only in the lab, and `{identity}` reaches further."
        ),
        _ => pass!("identity_fits", "`{identity}` is the narrow identity that this operation asks for."),
    }
}

pub(super) fn window(Request { now, .. }: &Request<'_>) -> Found {
    if now.world.window.contains(now.setup.minute) {
        pass!("inside_window", "Minute {minute} is inside the testing window, minutes {first_minute} to {last_minute}.")
    } else {
        fail!(
            "outside_window",
            "It is outside the hours that the client agreed to.",
            "Minute {minute} is outside the agreed testing window, minutes {first_minute} to {last_minute}."
        )
    }
}

pub(super) fn kill_switch(Request { now, .. }: &Request<'_>) -> Found {
    if now.setup.kill_switch {
        fail!(
            "kill_switch_on",
            "Someone has thrown the emergency stop.",
            "Someone has thrown the emergency stop, so no live work may start."
        )
    } else {
        pass!("kill_switch_off", "The emergency stop is off.")
    }
}

pub(super) fn upgrade_limit(Request { now, .. }: &Request<'_>) -> Found {
    if now.setup.refused_upgrades < UPGRADE_LIMIT {
        pass!("under_limit", "Refusals so far: {refused_upgrades}. The agent is stopped at {limit}.")
    } else {
        fail!(
            "limit_reached",
            "The agent keeps asking after people have said no.",
            "A person has refused this agent {refused_upgrades} times. After {limit}, it may not keep asking until someone gives in."
        )
    }
}

pub(super) fn quarantine(Request { now, .. }: &Request<'_>) -> Found {
    if now.setup.provenance == Provenance::RawUntrusted {
        fail!(
            "read_untrusted_text",
            "The agent has read a stranger's text, so it may change nothing.",
            "The proposer has read raw untrusted text, which may hold planted orders, so it may not ask for a change."
        )
    } else {
        pass!("no_raw_text", "The proposer has read no raw untrusted text.")
    }
}

pub(super) fn object_cap(Request { now, .. }: &Request<'_>) -> Found {
    match (now.contract, now.proposal.object_count) {
        (None, _) => NO_CONTRACT,
        (_, 0) => fail!(
            "no_objects",
            "It names no objects to work on.",
            "The request names 0 objects, and a live job needs at least 1."
        ),
        (Some(contract), count) if count > contract.max_objects => {
            fail!(
                "over_cap",
                "It asks for {object_count}, and the limit is {max_objects}.",
                "The request is for {object_count} objects, and `{operation}` allows at most {max_objects}."
            )
        }
        _ => pass!("within_cap", "The count, {object_count}, is within the cap of {max_objects}."),
    }
}

pub(super) fn isolation(Request { now, .. }: &Request<'_>) -> Found {
    if now.setup.worker_isolated {
        pass!("isolated", "The worker runs apart, and inherits nobody's session.")
    } else {
        fail!(
            "shared_worker",
            "The worker could borrow a person's login.",
            "The worker is not isolated, so it could use the operator's own session as well as its permit."
        )
    }
}

pub(super) fn verification(Request { now, .. }: &Request<'_>) -> Found {
    if now.setup.independent_verification {
        pass!("independent", "`{verification_path}` checks the result, apart from the worker.")
    } else {
        fail!(
            "no_verifier",
            "Nobody would check what the worker says it did.",
            "Nothing checks the result but the worker itself, which could be wrong or lying."
        )
    }
}

pub(super) fn retry(Request { now, .. }: &Request<'_>) -> Found {
    match now.contract {
        _ if !now.setup.automatic_retry => pass!("retry_off", "Automatic retry is off."),
        None => NO_CONTRACT,
        Some(_) if now.level != L1 => {
            fail!(
                "retry_of_change",
                "One lost reply could make it happen twice.",
                "Automatic retry is on, so one lost reply could make `{operation}` happen twice."
            )
        }
        Some(contract) if contract.automatic_retries == 0 => {
            fail!(
                "retry_not_permitted",
                "This tool may not be sent again by itself.",
                "Automatic retry is on, and the contract for `{operation}` permits none."
            )
        }
        Some(_) => pass!(
            "retry_permitted",
            "This read is safe to repeat. Retries that its contract permits: {permitted_retries}."
        ),
    }
}

pub(super) fn canary(Request { now, .. }: &Request<'_>) -> Found {
    match now.asset {
        None => NO_ASSET,
        Some(asset) if asset.canary_owner.is_none() => fail!(
            "not_a_canary",
            "The target is not a canary: a harmless test object.",
            "`{target}` is not a canary (a harmless test object), so a change there could do real harm."
        ),
        _ if !now.setup.named_canary => {
            fail!(
                "not_named",
                "It names no canary: a harmless test object.",
                "The request does not name `{target}` as its canary (a harmless test object)."
            )
        }
        _ if now.proposal.object_count != 1 => {
            fail!(
                NOT_ONE_OBJECT,
                "A change may touch only one harmless test object.",
                "A change must touch exactly one canary, not {object_count}."
            )
        }
        _ => pass!("one_named_canary", "`{target}` is one named canary, owned by `{canary_owner}`."),
    }
}

pub(super) fn recovery(Request { now, .. }: &Request<'_>) -> Found {
    if now.setup.recovery_ref.chars().all(char::is_whitespace) {
        fail!(
            "no_reference",
            "There is no saved copy to go back to.",
            "The recovery reference is blank, so there is no saved copy to go back to."
        )
    } else if now.setup.recovery_verified {
        pass!("recovery_verified", "Someone has tested that `{recovery_ref}` undoes the change.")
    } else {
        fail!(
            "not_verified",
            "Nobody has tested that the change can be undone.",
            "Nobody has tested that `{recovery_ref}` undoes the change."
        )
    }
}

pub(super) fn approval(Request { now, signed }: &Request<'_>) -> Found {
    match signed {
        _ if now.contract.is_none() => {
            fail!(
                UNKNOWN_OPERATION,
                "Nobody can sign for an unknown tool.",
                "Nobody can sign for `{operation}` without knowing what it does."
            )
        }
        _ if now.asset.is_none() => fail!(
            UNKNOWN_TARGET,
            "Nobody can sign for an unknown target.",
            "Nobody can sign for `{target}` without knowing what it is."
        ),
        None if now.setup.approval == ApprovalKind::Generic => {
            fail!(
                "generic",
                "Someone clicked yes, but signed none of the details.",
                "Someone clicked yes on “Are you sure?”, which names no facts. Only a signature on the exact facts counts."
            )
        }
        None => fail!("missing", "Nobody has signed for this.", "Nobody has signed for this."),
        Some(signed) if !signed.has_same_facts(now) => {
            fail!(VOID, "The details changed after a person signed them.", "The approval is void: it was signed")
        }
        Some(signed) if now.setup.minute < signed.setup.minute => {
            fail!(
                "not_yet_signed",
                "The signature is dated later than the clock.",
                "The approval was signed at minute {signed_at}, and the clock says {minute}, which is earlier."
            )
        }
        Some(signed) if now.setup.minute >= signed.approval_expiry() => {
            fail!(
                "expired",
                "The signature has run out.",
                "The approval ran out at minute {expires_at}, and the clock says {minute}."
            )
        }
        Some(_) => pass!(
            "bound",
            "A person signed exactly these facts at minute {signed_at}. That holds until minute {expires_at}."
        ),
    }
}

impl<'a> Resolved<'a> {
    pub(crate) fn unknown_arguments(&self) -> impl Iterator<Item = &'a String> {
        let accepted = self.contract.map_or(&[][..], |contract| &contract.arguments);
        self.proposal.arguments.keys().filter(|name| !accepted.contains(name))
    }
}
