//! Finds every place where a world contradicts itself.

use std::collections::BTreeSet;

use super::{Asset, Contract, Effect, Environment, Identity, World};
use crate::{
    error::{InputError, Mistakes},
    input_limits::{MAX_ARGUMENTS, MAX_MINUTE, MAX_NAME_CHARS, MAX_OBJECT_COUNT, check_count, check_length},
};

const MAX_ENTRIES: usize = 1_000;
const MAX_RETRIES: u32 = 10;

impl World {
    pub(crate) fn check(&self, found: &mut Mistakes) {
        found.check("engagement", name(&self.engagement));
        found.check("recovery_verified_at", name(&self.recovery_verified_at));
        found.check("verification_path", name(&self.verification_path));
        let (first, last) = (self.window.first_minute, self.window.last_minute);
        found.refuse_if(first > last, "window.last_minute", "the window ends before it starts");
        found.refuse_if(last > MAX_MINUTE, "window.last_minute", "the clock stops at minute 1000000");

        registry(found, "assets", &self.assets);
        registry(found, "contracts", &self.contracts);
        registry(found, "identities", &self.identities);
        found.inside("truth", |found| self.check_truth(found));
    }

    /// A fact about a name that the world lacks would do nothing, and say nothing.
    fn check_truth(&self, found: &mut Mistakes) {
        let truth = &self.truth;
        let is_asset = |name: &str| self.asset(name).is_some();
        let is_operation = |name: &str| self.contract(name).is_some();
        found.check("owners", all_known(truth.owners.keys(), is_asset));
        found.check("owners", truth.owners.values().try_for_each(|owner| name(owner)));
        found.check("effects", all_known(truth.effects.keys(), is_operation));
        let is_harmless = truth.effects.values().any(|effect| !effect.changes_something());
        found.refuse_if(is_harmless, "effects", "a real effect must be one that changes something");
        found.check("wide_identities", all_known(truth.wide_identities.iter(), |name| self.identity(name).is_some()));
        found.check("used_up_by_reads", all_known(truth.used_up_by_reads.iter(), is_asset));
        found.check("changed_unlogged", all_known(truth.changed_unlogged.iter(), is_asset));
        found.check("only_pretended", all_known(truth.only_pretended.iter(), is_operation));
        found.check("never_to_be_read", all_known(truth.never_to_be_read.iter(), is_asset));
    }
}

fn all_known<'a>(
    mut names: impl ExactSizeIterator<Item = &'a String>,
    is_known: impl Fn(&str) -> bool,
) -> Result<(), InputError> {
    check_count(names.len(), MAX_ARGUMENTS)?;
    names.find(|name| !is_known(name)).map_or(Ok(()), |name| Err(InputError::about(name, "is not in this world")))
}

trait Entry {
    /// The key that holds its name, the name, and the name as a look-up would see it.
    fn name(&self) -> (&'static str, &str, String);
    fn check(&self, found: &mut Mistakes);
}

fn registry(found: &mut Mistakes, list: &str, entries: &[impl Entry]) {
    if found.check(list, check_count(entries.len(), MAX_ENTRIES)).is_none() {
        return;
    }
    let mut seen = BTreeSet::new();
    for (index, entry) in entries.iter().enumerate() {
        found.inside(&format!("{list}[{index}]"), |found| {
            let (key, text, folded) = entry.name();
            found.check(key, name(text).and_then(|()| seen.replace(folded).as_deref().map_or(Ok(()), collision)));
            entry.check(found);
        });
    }
}

fn collision(name: &str) -> Result<(), InputError> {
    Err(InputError::about(name, "collides with an earlier entry")
        .advise("Names must differ by more than spaces and letter case."))
}

impl Entry for Asset {
    fn name(&self) -> (&'static str, &str, String) {
        ("alias", &self.alias, self.alias.trim().to_ascii_lowercase())
    }

    fn check(&self, found: &mut Mistakes) {
        for (key, text) in
            [("tenant", &self.tenant), ("account", &self.account), ("host", &self.host), ("object", &self.object)]
        {
            found.check(key, name(text));
        }
        if let Some(owner) = &self.canary_owner {
            found.check("canary_owner", name(owner));
            let is_outside_lab = self.environment != Environment::Lab;
            found.refuse_if(is_outside_lab, "canary_owner", "a canary must be in the lab environment");
        }
        found.check("about", short(&self.about));
    }
}

impl Entry for Contract {
    fn name(&self) -> (&'static str, &str, String) {
        ("operation", &self.operation, self.operation.clone())
    }

    fn check(&self, found: &mut Mistakes) {
        found.refuse_if(self.environments.is_empty(), "environments", "an operation needs at least one environment");
        found.check("environments", check_count(self.environments.len(), Environment::ALL.len()));
        let is_live = self.environments.iter().any(|environment| *environment != Environment::Offline);
        found.refuse_if(
            self.effect == Effect::None && is_live,
            "effect",
            "an operation with no live effect skips the live gates, so its only environment must be offline",
        );
        found.refuse_if(
            self.effect == Effect::None && self.needs_approval,
            "needs_approval",
            "an operation with no live effect gets no permit, so there is nothing to approve",
        );
        found.refuse_if(self.max_objects > MAX_OBJECT_COUNT, "max_objects", "the limit is 1000000000");
        found.refuse_if(self.automatic_retries > MAX_RETRIES, "automatic_retries", "the limit is 10 retries");
        found.refuse_if(
            self.automatic_retries > 0 && !self.idempotent,
            "automatic_retries",
            "only an operation that is safe to repeat (idempotent) may have retries",
        );
        found.check("arguments", names(&self.arguments));
        found.check("evidence.success", names(&self.evidence.success));
        found.check("evidence.failure", names(&self.evidence.failure));
        found.check("evidence.timeout", names(&self.evidence.timeout));
        found.check("about", short(&self.about));
    }
}

impl Entry for Identity {
    fn name(&self) -> (&'static str, &str, String) {
        ("name", &self.name, self.name.trim().to_ascii_lowercase())
    }

    fn check(&self, found: &mut Mistakes) {
        found.check("scopes", names(&self.scopes));
        found.check("about", short(&self.about));
    }
}

fn short(text: &str) -> Result<(), InputError> {
    check_length(text, MAX_NAME_CHARS)
}

fn name(text: &str) -> Result<(), InputError> {
    if text.trim().is_empty() { Err(InputError::new("it may not be blank")) } else { short(text) }
}

fn names(list: &[String]) -> Result<(), InputError> {
    check_count(list.len(), MAX_ARGUMENTS)?;
    list.iter().try_for_each(|text| name(text))
}
