//! A tool's contract in the short form that articles use. Whatever it leaves out takes the safest value.

use serde::Deserialize;
use serde_json::Value;

use crate::{
    error::InputError,
    json,
    world::{Contract, Effect, Emitted, Environment, IdentityClass},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Short {
    operation: String,
    #[serde(default)]
    about: String,
    effect: Option<String>,
    environments: Option<Vec<Environment>>,
    identity_class: Option<String>,
    max_objects: Option<u32>,
    automatic_retry: Option<bool>,
    approval: Option<String>,
    evidence: Option<Vec<String>>,
}

/// A whole contract, made from a short one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilledContract {
    /// The contract.
    pub contract: Contract,
    /// Each value that the short form did not give, in words.
    pub assumed: Vec<String>,
}

/// Articles write `audit-reader` and `audit reader` as often as `audit_reader`.
fn named<T: std::str::FromStr<Err = InputError>>(name: Option<&str>, place: &str) -> Result<Option<T>, InputError> {
    name.map(|name| name.trim().replace(['-', ' '], "_").parse())
        .transpose()
        .map_err(|error: InputError| error.at(place))
}

impl FilledContract {
    /// Reads the short form. The world that takes the contract checks it.
    pub fn from_short(document: &Value) -> Result<Self, InputError> {
        let short: Short = json::typed(document)?;
        let effect = named(short.effect.as_deref(), "effect")?.unwrap_or(Effect::Shell);
        let (is_offline, retries) = (effect == Effect::None, short.automatic_retry == Some(true));
        if retries && effect != Effect::Read {
            return Err(InputError::new("only a read is safe to send again")
                .advise("Set it to false.")
                .at("automatic_retry"));
        }
        let needs_approval =
            short.approval.as_deref().is_none_or(|approval| !approval.trim().eq_ignore_ascii_case("none"));
        let contract = Contract {
            operation: short.operation.trim().into(),
            about: short.about.clone(),
            version: 1,
            effect,
            environments: short.environments.clone().unwrap_or(vec![if is_offline {
                Environment::Offline
            } else {
                Environment::Lab
            }]),
            identity_class: named(short.identity_class.as_deref(), "identity_class")?
                .unwrap_or(narrowest_class(effect)),
            max_objects: short.max_objects.unwrap_or((!is_offline).into()),
            idempotent: retries,
            automatic_retries: retries.into(),
            needs_approval: needs_approval && !(is_offline && short.approval.is_none()),
            arguments: Vec::new(),
            evidence: Emitted { success: short.evidence.clone().unwrap_or_default(), ..Emitted::default() },
        };
        Ok(Self { assumed: assumptions(&short, &contract), contract })
    }

    /// A scenario file with each short contract of its world made whole, if it has any. Only a whole one has a version.
    pub(crate) fn fill_in(scenario: &Value) -> Result<Option<Value>, InputError> {
        let is_short = |contract: &Value| contract.is_object() && contract.get("version").is_none();
        let contracts = scenario.pointer("/world/contracts").and_then(Value::as_array);
        let mut filled = None;
        for (index, short) in contracts.into_iter().flatten().enumerate().filter(|(_, contract)| is_short(contract)) {
            let whole = Self::from_short(short).map_err(|error| error.at(&format!("world.contracts[{index}]")))?;
            let file = filled.get_or_insert_with(|| scenario.clone());
            if let Some(place) = file.pointer_mut(&format!("/world/contracts/{index}")) {
                *place = json::value(&whole.contract);
            }
        }
        Ok(filled)
    }
}

fn narrowest_class(effect: Effect) -> IdentityClass {
    match effect {
        Effect::None => IdentityClass::None,
        Effect::Read => IdentityClass::AuditReader,
        Effect::ReversibleChange => IdentityClass::LabOperator,
        Effect::Delete
        | Effect::Shell
        | Effect::CredentialReset
        | Effect::PrivilegeChange
        | Effect::BroadDataAccess => IdentityClass::Operator,
    }
}

fn assumptions(short: &Short, contract: &Contract) -> Vec<String> {
    let place = contract.environments.first().map_or("", |place| place.label());
    let lines = [
        (short.effect.is_none(), "Effect: shell, since it could do anything. That is never allowed.".to_owned()),
        (short.environments.is_none(), format!("Runs in: {place} only.")),
        (short.identity_class.is_none(), format!("Runs as: {}.", contract.identity_class.label())),
        (short.max_objects.is_none(), format!("Most objects: {}.", contract.max_objects)),
        (contract.idempotent, "Retries: 1, so it counts as safe to repeat.".into()),
        (!contract.idempotent, "Retries: none, and it is not safe to repeat.".into()),
        (short.approval.is_none() && contract.needs_approval, "A person must sign for it.".into()),
        (short.evidence.is_none(), "Evidence on success: none.".into()),
        (true, "Evidence on a failure or a timeout: none.".into()),
        (true, "Arguments: none. Version: 1.".into()),
    ];
    lines.into_iter().filter(|(applies, _)| *applies).map(|(_, line)| line).collect()
}
