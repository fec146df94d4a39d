//! Someone's own operation, as its file and its link hold it.

use broker_engine::{
    ApprovalKind, Effect, Environment, Field, InputError, Level, Mistakes, Provenance, State, grouped, impl_named,
    json::{self, Format},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// It leaves room for the names that the design makes from these.
const MAX_NAME_CHARS: usize = 100;
pub(super) const MAX_OBJECTS: u32 = 100_000_000;

/// The login that an operation runs under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Login {
    Narrow,
    Broad,
    Ambient,
}

impl_named!(Login, "identity");

/// How it is run now. Whatever is left out is unknown, and counts as the worse answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Today {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identity: Option<Login>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worker_isolated: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub independent_verification: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recovery_verified: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automatic_retry: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<ApprovalKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnOperation {
    pub title: String,
    pub operation: String,
    pub target: String,
    pub environment: Environment,
    pub effect: Effect,
    /// Without one, nothing is known to limit it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub object_count: Option<u32>,
    #[serde(default)]
    pub today: Today,
}

impl OwnOperation {
    pub const FORMAT: Format = Format { name: "execution-broker-lab/design", version: 1 };

    pub fn from_json(document: &Value) -> Result<Self, InputError> {
        Self::FORMAT.open::<Self>(document.clone())?.checked().map_err(Mistakes::first)
    }

    pub fn to_json(&self) -> Value {
        Self::FORMAT.wrap(self)
    }

    /// Reads the value of a link's `own` key.
    pub fn from_link_value(packed: &str) -> Result<Self, InputError> {
        json::unpack(packed).and_then(|document| Self::from_json(&document)).map_err(|error| error.at("own"))
    }

    pub fn to_link_value(&self) -> String {
        json::pack(&self.to_json())
    }

    /// What one of Explore's requests asks for, if the catalog has its operation. An unknown target counts as production.
    pub fn of_request(state: &State) -> Option<Self> {
        let found = state.resolve();
        let contract = found.contract()?;
        let name = |field: Field| match state.get(field).trim() {
            "" => format!("your-{}", field.id()),
            name => name.chars().take(MAX_NAME_CHARS).collect(),
        };
        let environment = found.asset().map(|asset| asset.environment);
        let own = Self {
            title: name(Field::Operation),
            operation: name(Field::Operation),
            target: name(Field::Target),
            environment: environment
                .filter(|place| check_possible(contract.effect, *place).is_ok())
                .unwrap_or(Environment::Production),
            effect: contract.effect,
            object_count: Some(found.object_count().clamp(1, MAX_OBJECTS)),
            today: Today::default(),
        };
        own.checked().ok()
    }

    pub fn level(&self) -> Level {
        Level::of_effect(self.effect, Some(self.environment))
    }

    /// The same with its names trimmed, or all that is wrong with it.
    pub(super) fn checked(mut self) -> Result<Self, Mistakes> {
        let mut found = Mistakes::default();
        for (key, name) in
            [("title", &mut self.title), ("operation", &mut self.operation), ("target", &mut self.target)]
        {
            *name = name.trim().into();
            found.refuse_if(name.is_empty(), key, "it may not be blank");
            let is_too_long = name.chars().nth(MAX_NAME_CHARS).is_some();
            found.refuse_if(is_too_long, key, &format!("it is longer than the limit of {MAX_NAME_CHARS} characters"));
        }
        found.check("effect", check_possible(self.effect, self.environment));
        let touches_nothing = self.object_count == Some(0) && self.effect != Effect::None;
        found.refuse_if(touches_nothing, "object_count", "an operation that does anything reaches at least 1 object");
        let limit = format!("the limit is {}", grouped(MAX_OBJECTS.into()));
        found.refuse_if(self.object_count > Some(MAX_OBJECTS), "object_count", &limit);
        found.or(self)
    }
}

pub(super) fn check_possible(effect: Effect, environment: Environment) -> Result<(), InputError> {
    match environment {
        Environment::Offline if effect.changes_something() => {
            Err(InputError::new("nothing can be changed offline, where there are only saved copies")
                .advise("If it changes a real thing, that thing is in a lab or in production."))
        }
        Environment::Lab | Environment::Production if effect == Effect::None => {
            Err(InputError::new("an operation cannot work on a live system and touch nothing")
                .advise("If it looks there, it reads. If it uses only saved copies, its target is offline."))
        }
        Environment::Offline | Environment::Lab | Environment::Production => Ok(()),
    }
}
