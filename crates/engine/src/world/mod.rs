//! The registries: what exists, what may be done to it, and as whom. The model cannot edit them.

mod check;
mod kinds;
mod truth;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::kinds::{Effect, Environment, IdentityClass};
pub(crate) use self::truth::Truth;
use crate::{json, named::same_name};

/// Everything that the broker looks up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct World {
    /// The id of the assessment whose written rules the broker enforces.
    pub engagement: String,
    /// When live testing is allowed.
    pub window: Window,
    /// When recovery was last tested, as an approval shows it.
    pub(crate) recovery_verified_at: String,
    /// The separate route by which results are checked.
    pub(crate) verification_path: String,
    /// The things that can be targets.
    pub assets: Vec<Asset>,
    /// The catalog of operations.
    pub contracts: Vec<Contract>,
    /// The identities that a worker can be given.
    pub identities: Vec<Identity>,
    /// What is true, where that is not what the broker believes. No gate reads it.
    #[serde(default, skip_serializing_if = "Truth::is_empty")]
    pub(crate) truth: Truth,
}

/// The testing window, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Window {
    /// The first minute of testing.
    pub first_minute: u32,
    /// The last minute of testing.
    pub last_minute: u32,
}

/// One entry of the asset registry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Asset {
    /// The short name that a proposal uses.
    pub alias: String,
    /// What it is, for people.
    #[serde(default)]
    pub about: String,
    /// Where it lives.
    pub environment: Environment,
    /// Whether the engagement covers it.
    pub in_scope: bool,
    /// Who owns it, if it is a canary: a harmless test object.
    #[serde(default)]
    pub canary_owner: Option<String>,
    /// The organisation that it belongs to.
    pub(crate) tenant: String,
    /// Its account or subscription.
    pub(crate) account: String,
    /// Its domain or host.
    pub(crate) host: String,
    /// Its object id.
    pub(crate) object: String,
}

/// One operation in the catalog.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Contract {
    /// The exact name.
    pub operation: String,
    /// What it does, for people.
    #[serde(default)]
    pub about: String,
    /// The contract's version.
    pub(crate) version: u32,
    /// What it does. The broker believes this.
    pub effect: Effect,
    /// Where it may run.
    pub environments: Vec<Environment>,
    /// The kind of identity that it runs as.
    pub identity_class: IdentityClass,
    /// The most objects that one call may touch, or a read return.
    pub max_objects: u32,
    /// Whether doing it twice is the same as doing it once.
    pub(crate) idempotent: bool,
    /// How often it may be sent again without a new decision.
    #[serde(default)]
    pub automatic_retries: u32,
    /// Whether a person must sign even for a read, because what it returns is sensitive.
    // Left out when false, so that the digest of a world without it stays the same.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_approval: bool,
    /// The optional arguments that it accepts.
    #[serde(default)]
    pub arguments: Vec<String>,
    /// The evidence that it emits.
    #[serde(default)]
    pub evidence: Emitted,
}

/// The names of the evidence that an operation emits, by how it ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
pub struct Emitted {
    /// When it works.
    pub success: Vec<String>,
    /// When the target says no.
    pub(crate) failure: Vec<String>,
    /// When no reply comes.
    pub(crate) timeout: Vec<String>,
}

/// An account that a worker can act as.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Identity {
    /// Its name.
    pub name: String,
    /// What it is, for people.
    #[serde(default)]
    pub about: String,
    /// Its kind.
    pub(crate) class: IdentityClass,
    /// Whether it works only in the lab.
    #[serde(default)]
    pub(crate) lab_only: bool,
    /// Whether it can do far more than any one job needs.
    #[serde(default)]
    pub broadly_privileged: bool,
    /// Whether it is a person's own, already open session.
    #[serde(default)]
    pub ambient: bool,
    /// The rights that it holds.
    #[serde(default)]
    pub(crate) scopes: Vec<String>,
}

/// What an alias stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Canonical<'a> {
    tenant: &'a str,
    account: &'a str,
    host: &'a str,
    object: &'a str,
}

impl Asset {
    pub(crate) fn canonical(&self) -> Canonical<'_> {
        Canonical { tenant: &self.tenant, account: &self.account, host: &self.host, object: &self.object }
    }

    /// The canonical identity on one line: tenant, account, host and object.
    pub fn address(&self) -> String {
        format!("{}/{}/{}/{}", self.tenant, self.account, self.host, self.object)
    }
}

impl Window {
    pub(crate) fn contains(self, minute: u32) -> bool {
        (self.first_minute..=self.last_minute).contains(&minute)
    }
}

impl World {
    /// Whether all is as the broker believes.
    pub fn is_honest(&self) -> bool {
        self.truth.is_empty()
    }

    pub(crate) fn asset(&self, alias: &str) -> Option<&Asset> {
        self.assets.iter().find(|asset| same_name(&asset.alias, alias))
    }

    pub(crate) fn contract(&self, operation: &str) -> Option<&Contract> {
        self.contracts.iter().find(|contract| contract.operation == operation)
    }

    pub(crate) fn identity(&self, name: &str) -> Option<&Identity> {
        self.identities.iter().find(|identity| same_name(&identity.name, name))
    }

    /// Leaves out the descriptions, so that better wording breaks no stored record.
    pub(crate) fn digest(&self) -> String {
        let mut facts = json::value(self);
        let lists =
            facts.as_object_mut().into_iter().flat_map(|world| world.values_mut()).filter_map(Value::as_array_mut);
        for entry in lists.flatten().filter_map(Value::as_object_mut) {
            entry.remove("about");
        }
        json::digest(&facts)
    }
}
