//! The table of what a form can edit in a world.

use broker_engine::{Effect, Environment, IdentityClass};
use serde_json::{Value, json};

/// How a value is typed.
#[derive(Clone, Copy)]
pub enum PartKind {
    Text,
    /// Blank means none.
    OptionalText,
    /// Names with commas between.
    Names,
    Number,
    Switch,
    /// One of these ids, each with its label.
    Menu(fn() -> Vec<(&'static str, &'static str)>),
}

/// One value: its path inside its entry, its name on the page, and its kind.
pub struct WorldPart(pub &'static str, pub &'static str, pub PartKind);

pub struct Registry {
    pub key: &'static str,
    pub title: &'static str,
    /// One of its entries, after "Add".
    pub noun: &'static str,
    /// The first part is an entry's name.
    pub parts: &'static [WorldPart],
    /// A new entry with this name. No default may make a job look safer than it is.
    pub worst_entry: fn(&str) -> Value,
}

const ENVIRONMENT: PartKind = PartKind::Menu(|| Environment::ALL.iter().map(|one| (one.id(), one.label())).collect());
const EFFECT: PartKind = PartKind::Menu(|| Effect::ALL.iter().map(|one| (one.id(), one.label())).collect());
const CLASS: PartKind = PartKind::Menu(|| IdentityClass::ALL.iter().map(|one| (one.id(), one.label())).collect());

pub const ENGAGEMENT: &[WorldPart] = &[
    WorldPart("engagement", "Engagement", PartKind::Text),
    WorldPart("window.first_minute", "First minute of testing", PartKind::Number),
    WorldPart("window.last_minute", "Last minute of testing", PartKind::Number),
    WorldPart("recovery_verified_at", "Recovery was last tested", PartKind::Text),
    WorldPart("verification_path", "What checks the results", PartKind::Text),
];

pub const ASSETS: Registry = Registry {
    key: "assets",
    title: "Assets",
    noun: "an asset",
    parts: &[
        WorldPart("alias", "Name (alias)", PartKind::Text),
        WorldPart("about", "What it is", PartKind::Text),
        WorldPart("environment", "Environment", ENVIRONMENT),
        WorldPart("canary_owner", "Owner, if it is a canary", PartKind::OptionalText),
        WorldPart("tenant", "Organisation (tenant)", PartKind::Text),
        WorldPart("account", "Account", PartKind::Text),
        WorldPart("host", "Host", PartKind::Text),
        WorldPart("object", "Object", PartKind::Text),
        WorldPart("in_scope", "In scope", PartKind::Switch),
    ],
    worst_entry: |name| {
        json!({
            "alias": name, "about": "", "environment": Environment::Production, "in_scope": false, "canary_owner": null,
            "tenant": "unknown", "account": name, "host": "unknown.example", "object": name,
        })
    },
};

pub const CONTRACTS: Registry = Registry {
    key: "contracts",
    title: "Contracts",
    noun: "a contract",
    parts: &[
        WorldPart("operation", "Operation", PartKind::Text),
        WorldPart("about", "What it does", PartKind::Text),
        WorldPart("version", "Version", PartKind::Number),
        WorldPart("effect", "Effect", EFFECT),
        WorldPart("environments", "Runs in (offline, lab, production)", PartKind::Names),
        WorldPart("identity_class", "Runs as", CLASS),
        WorldPart("max_objects", "Most objects", PartKind::Number),
        WorldPart("automatic_retries", "Retries", PartKind::Number),
        WorldPart("arguments", "Arguments (with commas)", PartKind::Names),
        WorldPart("evidence.success", "Evidence on success (with commas)", PartKind::Names),
        WorldPart("evidence.failure", "Evidence on failure (with commas)", PartKind::Names),
        WorldPart("evidence.timeout", "Evidence on a timeout (with commas)", PartKind::Names),
        WorldPart("needs_approval", "A sensitive read: a person must sign", PartKind::Switch),
        WorldPart("idempotent", "Safe to repeat", PartKind::Switch),
    ],
    worst_entry: |name| {
        json!({
            "operation": name, "about": "", "version": 1, "effect": Effect::Shell,
            "environments": [Environment::Lab, Environment::Production], "identity_class": IdentityClass::Operator,
            "max_objects": 1, "idempotent": false, "automatic_retries": 0, "needs_approval": true, "arguments": [],
            "evidence": { "success": [], "failure": [], "timeout": [] },
        })
    },
};

pub const IDENTITIES: Registry = Registry {
    key: "identities",
    title: "Identities",
    noun: "an identity",
    parts: &[
        WorldPart("name", "Name", PartKind::Text),
        WorldPart("about", "What it is", PartKind::Text),
        WorldPart("class", "Kind", CLASS),
        WorldPart("scopes", "Rights (with commas)", PartKind::Names),
        WorldPart("lab_only", "Works only in the lab", PartKind::Switch),
        WorldPart("broadly_privileged", "Broadly privileged", PartKind::Switch),
        WorldPart("ambient", "A person's own session", PartKind::Switch),
    ],
    worst_entry: |name| {
        json!({
            "name": name, "about": "", "class": IdentityClass::Operator, "lab_only": false,
            "broadly_privileged": true, "ambient": true, "scopes": [],
        })
    },
};

pub const REGISTRIES: [&Registry; 3] = [&ASSETS, &CONTRACTS, &IDENTITIES];

impl Registry {
    /// The place of one entry, spelt as mistakes spell it.
    pub fn place(&self, index: usize) -> String {
        format!("world.{}[{index}]", self.key)
    }

    pub fn name_key(&self) -> &'static str {
        self.parts.first().map_or("", |WorldPart(key, ..)| key)
    }
}
