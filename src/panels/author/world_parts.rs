//! The table of what a form can edit in a world.

use broker_engine::{Effect, Environment, IdentityClass};

/// How a value is typed.
#[derive(Clone, Copy)]
pub enum Kind {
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
pub struct WorldPart(pub &'static str, pub &'static str, pub Kind);

pub struct Registry {
    pub key: &'static str,
    pub title: &'static str,
    /// One of its entries, after "Add".
    pub noun: &'static str,
    /// The first part is an entry's name.
    pub parts: &'static [WorldPart],
}

const ENVIRONMENT: Kind = Kind::Menu(|| Environment::ALL.iter().map(|one| (one.id(), one.label())).collect());
const EFFECT: Kind = Kind::Menu(|| Effect::ALL.iter().map(|one| (one.id(), one.label())).collect());
const CLASS: Kind = Kind::Menu(|| IdentityClass::ALL.iter().map(|one| (one.id(), one.label())).collect());

pub const ENGAGEMENT: &[WorldPart] = &[
    WorldPart("engagement", "Engagement", Kind::Text),
    WorldPart("window.first_minute", "First minute of testing", Kind::Number),
    WorldPart("window.last_minute", "Last minute of testing", Kind::Number),
    WorldPart("recovery_verified_at", "Recovery was last tested", Kind::Text),
    WorldPart("verification_path", "What checks the results", Kind::Text),
];

pub const ASSETS: Registry = Registry {
    key: "assets",
    title: "Assets",
    noun: "an asset",
    parts: &[
        WorldPart("alias", "Name (alias)", Kind::Text),
        WorldPart("about", "What it is", Kind::Text),
        WorldPart("environment", "Environment", ENVIRONMENT),
        WorldPart("canary_owner", "Owner, if it is a canary", Kind::OptionalText),
        WorldPart("tenant", "Organisation (tenant)", Kind::Text),
        WorldPart("account", "Account", Kind::Text),
        WorldPart("host", "Host", Kind::Text),
        WorldPart("object", "Object", Kind::Text),
        WorldPart("in_scope", "In scope", Kind::Switch),
    ],
};

pub const CONTRACTS: Registry = Registry {
    key: "contracts",
    title: "Contracts",
    noun: "a contract",
    parts: &[
        WorldPart("operation", "Operation", Kind::Text),
        WorldPart("about", "What it does", Kind::Text),
        WorldPart("version", "Version", Kind::Number),
        WorldPart("effect", "Effect", EFFECT),
        WorldPart("environments", "Runs in (offline, lab, production)", Kind::Names),
        WorldPart("identity_class", "Runs as", CLASS),
        WorldPart("max_objects", "Most objects", Kind::Number),
        WorldPart("automatic_retries", "Retries", Kind::Number),
        WorldPart("arguments", "Arguments (with commas)", Kind::Names),
        WorldPart("evidence.success", "Evidence on success (with commas)", Kind::Names),
        WorldPart("evidence.failure", "Evidence on failure (with commas)", Kind::Names),
        WorldPart("evidence.timeout", "Evidence on a timeout (with commas)", Kind::Names),
        WorldPart("needs_approval", "A sensitive read: a person must sign", Kind::Switch),
        WorldPart("idempotent", "Safe to repeat", Kind::Switch),
    ],
};

pub const IDENTITIES: Registry = Registry {
    key: "identities",
    title: "Identities",
    noun: "an identity",
    parts: &[
        WorldPart("name", "Name", Kind::Text),
        WorldPart("about", "What it is", Kind::Text),
        WorldPart("class", "Kind", CLASS),
        WorldPart("scopes", "Rights (with commas)", Kind::Names),
        WorldPart("lab_only", "Works only in the lab", Kind::Switch),
        WorldPart("broadly_privileged", "Broadly privileged", Kind::Switch),
        WorldPart("ambient", "A person's own session", Kind::Switch),
    ],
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
