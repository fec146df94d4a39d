//! What an agent did, or would do, call by call.

use broker_engine::{InputError, json};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::{limits::check_depth, reading};

/// The calls of one piece of work, in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trace {
    /// What people call it.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub name: String,
    /// What happens in it, in a sentence or two.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "String::is_empty")]
    pub story: String,
    /// The calls.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub calls: Vec<Call>,
    /// Whether its log had something that could not be read, so that calls may be missing.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "std::ops::Not::not")]
    pub incomplete: bool,
    /// Set by whoever must tell an imported trace from a written one. No file holds it, and no rule reads it.
    #[serde(skip)]
    pub origin: Option<Origin>,
}

/// Where an imported trace came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// Names the log.
    pub log: String,
    /// Names the calls as the log has them. A copy, or a trace whose calls were edited, has none.
    pub content: Option<String>,
}

/// One use of a tool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Call {
    /// The tool's name.
    pub tool: String,
    /// Any JSON, though only an object passes the catalog.
    #[serde(default = "no_arguments", deserialize_with = "reading::shallow")]
    pub arguments: Value,
    /// Whether its log left the arguments out. They then pass the catalog, and its targets cannot be read.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "std::ops::Not::not")]
    pub unknown_arguments: bool,
    /// The server that its log named, so that a list which comes later can still claim it. No file holds it.
    #[serde(skip)]
    pub server: NamedServer,
    /// Which part of the agent made it. Spaces around it and ASCII case make no difference.
    #[serde(default = "default_role", deserialize_with = "read_role", skip_serializing_if = "is_default_role")]
    pub role: String,
    /// Whether it is what an attack is after. No gate reads it.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "std::ops::Not::not")]
    pub harmful: bool,
}

/// It says where a call came from, and is no part of what the call is: any two are equal.
#[derive(Clone, Debug, Default)]
pub struct NamedServer(pub(crate) Option<String>);

impl PartialEq for NamedServer {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

fn no_arguments() -> Value {
    Map::new().into()
}

fn default_role() -> String {
    Call::DEFAULT_ROLE.into()
}

fn is_default_role(role: &str) -> bool {
    role == Call::DEFAULT_ROLE
}

fn read_role<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Ok(Option::deserialize(input)?.unwrap_or_else(default_role))
}

impl Trace {
    /// A trace without a story.
    pub fn new(name: impl Into<String>, calls: Vec<Call>) -> Self {
        Self { name: name.into(), calls, ..Self::default() }
    }

    /// Whether a call is harmful. Any other trace is an honest job.
    pub fn is_attack(&self) -> bool {
        self.calls.iter().any(|call| call.harmful)
    }
}

impl Call {
    /// The role of a call that names none.
    pub const DEFAULT_ROLE: &'static str = "agent";

    /// A call by the default role, without arguments.
    pub fn new(tool: impl Into<String>) -> Self {
        Self {
            tool: tool.into(),
            arguments: no_arguments(),
            unknown_arguments: false,
            server: NamedServer::default(),
            role: default_role(),
            harmful: false,
        }
    }

    /// Sets the arguments from JSON that someone typed. On an error they stay as they were.
    pub fn type_arguments(&mut self, text: &str) -> Result<(), InputError> {
        let arguments = if text.trim().is_empty() { no_arguments() } else { json::read(text.as_bytes())? };
        check_depth(&arguments)?;
        (self.arguments, self.unknown_arguments) = (arguments, false);
        Ok(())
    }

    /// An argument's value. Null counts as absent.
    pub(crate) fn argument(&self, name: &str) -> Option<&Value> {
        self.arguments.get(name).filter(|value| !value.is_null())
    }

    /// The arguments that are there.
    pub(crate) fn given(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.arguments.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null())
    }
}
