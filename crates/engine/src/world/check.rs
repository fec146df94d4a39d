//! Refuses a world that contradicts itself, and names the place.

use std::collections::BTreeSet;

use super::{Asset, Contract, Effect, Environment, Identity, World};
use crate::{
    InputError,
    limits::{MAX_ARGUMENTS, MAX_NAME_CHARS, check_count, check_length},
    state::{MAX_MINUTE, MAX_OBJECT_COUNT},
};

const MAX_ENTRIES: usize = 1_000;
const MAX_RETRIES: u32 = 10;

type Checked = Result<(), InputError>;

impl World {
    pub(crate) fn check(&self) -> Checked {
        name("engagement", &self.engagement)?;
        name("recovery_verified_at", &self.recovery_verified_at)?;
        name("verification_path", &self.verification_path)?;
        refuse_if(
            self.window.first_minute > self.window.last_minute,
            "window.last_minute",
            "the window ends before it starts",
        )?;
        refuse_if(self.window.last_minute > MAX_MINUTE, "window.last_minute", "the clock stops at minute 1000000")?;

        let folded = |name: &str| name.trim().to_ascii_lowercase();
        registry("assets", "alias", &mut self.assets.iter().map(|asset| (folded(&asset.alias), asset.check())))?;
        registry(
            "contracts",
            "operation",
            &mut self.contracts.iter().map(|contract| (contract.operation.clone(), contract.check())),
        )?;
        registry(
            "identities",
            "name",
            &mut self.identities.iter().map(|identity| (folded(&identity.name), identity.check())),
        )
    }
}

/// Takes each entry's name, as a look-up would see it, and the result of its own check.
fn registry(list: &str, key: &str, entries: &mut dyn ExactSizeIterator<Item = (String, Checked)>) -> Checked {
    check_count(entries.len(), MAX_ENTRIES).map_err(|error| error.at(list))?;
    let mut seen = BTreeSet::new();
    for (index, (name, checked)) in entries.enumerate() {
        let place = |error: InputError| error.at(&format!("{list}[{index}]"));
        checked.map_err(place)?;
        if let Some(name) = seen.replace(name) {
            let collision = InputError::about(&name, "collides with an earlier entry");
            return Err(place(collision.advise("Names must differ by more than spaces and letter case.").at(key)));
        }
    }
    Ok(())
}

impl Asset {
    fn check(&self) -> Checked {
        for (key, text) in [
            ("alias", &self.alias),
            ("tenant", &self.tenant),
            ("account", &self.account),
            ("host", &self.host),
            ("object", &self.object),
        ] {
            name(key, text)?;
        }
        if let Some(owner) = &self.canary_owner {
            name("canary_owner", owner)?;
            refuse_if(self.environment != Environment::Lab, "canary_owner", "a canary must be in the lab environment")?;
        }
        short("about", &self.about)
    }
}

impl Contract {
    fn check(&self) -> Checked {
        name("operation", &self.operation)?;
        refuse_if(self.environments.is_empty(), "environments", "an operation needs at least one environment")?;
        check_count(self.environments.len(), Environment::ALL.len()).map_err(|error| error.at("environments"))?;
        let is_live = self.environments.iter().any(|environment| *environment != Environment::Offline);
        refuse_if(
            self.effect == Effect::None && is_live,
            "effect",
            "effect “none” skips the live gates, so its only environment must be offline",
        )?;
        refuse_if(self.max_objects > MAX_OBJECT_COUNT, "max_objects", "the limit is 1000000000")?;
        refuse_if(self.automatic_retries > MAX_RETRIES, "automatic_retries", "the limit is 10 retries")?;
        refuse_if(
            self.automatic_retries > 0 && !self.idempotent,
            "automatic_retries",
            "only an operation that is safe to repeat (idempotent) may have retries",
        )?;
        names("arguments", &self.arguments)?;
        names("evidence.success", &self.evidence.success)?;
        names("evidence.failure", &self.evidence.failure)?;
        names("evidence.timeout", &self.evidence.timeout)?;
        short("about", &self.about)
    }
}

impl Identity {
    fn check(&self) -> Checked {
        name("name", &self.name)?;
        names("scopes", &self.scopes)?;
        short("about", &self.about)
    }
}

fn refuse_if(is_wrong: bool, key: &str, cause: &str) -> Checked {
    if is_wrong { Err(InputError::new(cause).at(key)) } else { Ok(()) }
}

fn short(key: &str, text: &str) -> Checked {
    check_length(text, MAX_NAME_CHARS).map_err(|error| error.at(key))
}

fn name(key: &str, text: &str) -> Checked {
    refuse_if(text.trim().is_empty(), key, "it may not be blank")?;
    short(key, text)
}

fn names(key: &str, list: &[String]) -> Checked {
    check_count(list.len(), MAX_ARGUMENTS).map_err(|error| error.at(key))?;
    list.iter().try_for_each(|text| name(key, text))
}
