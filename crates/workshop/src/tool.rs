//! A tool: what its server says of it, and what a person has decided.

use std::cmp::Ordering;

use broker_engine::{Gate, Level, Sentence, counted, impl_named, visible};
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Number, Value};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::{
    gates::{Gates, Position, TraceGate},
    hidden::say,
    labels::Labels,
    reading,
    scope::kind::TargetKind,
    targets::{TargetRule, is_whole},
};

/// One thing that an agent can call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    /// What a call must name, exactly.
    pub name: String,
    /// What it does, as its server claims.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// None until somebody classifies it.
    pub level: Option<Level>,
    /// Whether it is in the catalog.
    #[serde(default = "reading::yes", deserialize_with = "reading::or_true")]
    pub offered: bool,
    /// Which arguments name what a call acts on.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub targets: Vec<TargetRule>,
    /// The labels of every call to it.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub labels: Labels,
    /// Whether a person must sign each call. None leaves it to the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<bool>,
    /// The most calls to it in one trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_calls: Option<u32>,
    /// Whether a draft guessed at its level, labels or targets, and nobody has confirmed them.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "std::ops::Not::not")]
    pub guessed: bool,
    /// What it accepts.
    #[serde(default, serialize_with = "write_by_name", deserialize_with = "read_by_name")]
    pub arguments: Vec<Argument>,
    /// Whether its list does not tell what its arguments are, so that any others pass too.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "std::ops::Not::not")]
    pub any_arguments: bool,
    /// MCP's annotations, such as `readOnlyHint`. They are claims too.
    #[serde(default, deserialize_with = "reading::shallow_map", skip_serializing_if = "Map::is_empty")]
    pub hints: Map<String, Value>,
    /// What an import proposes. No gate reads it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggested: Option<Suggestion>,
    /// The list that it was imported from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listing: Option<Listing>,
    /// Whether only a log names it.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "std::ops::Not::not")]
    pub from_log: bool,
    /// How it differed when its list was last imported, a line for each difference.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
}

/// One argument that a tool accepts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Argument {
    /// Its key in a call.
    #[serde(skip)]
    pub name: String,
    /// The types that it may have. None means any.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub types: Vec<JsonType>,
    /// Whether every call must give it.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub required: bool,
    /// The only values that it may have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub one_of: Option<Vec<Value>>,
    /// The largest number that it may be. A person sets it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<Number>,
}

fn write_by_name<S: Serializer>(arguments: &[Argument], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(arguments.iter().map(|argument| (&argument.name, argument)))
}

fn read_by_name<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Argument>, D::Error> {
    let by_name: IndexMap<String, Argument> = reading::or_default(input)?;
    Ok(by_name.into_iter().map(|(name, argument)| Argument { name, ..argument }).collect())
}

/// The level and labels that a server's hints point to, and the targets that its arguments do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suggestion {
    /// The proposed level.
    pub level: Level,
    /// The proposed labels.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub labels: Labels,
    /// The proposed targets.
    #[serde(default, deserialize_with = "reading::or_default", skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<TargetRule>,
}

/// A tool as its list gave it, kept so that a later import can tell what changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    /// The list's name.
    pub list: String,
    /// The tool's name there. It differs from the tool's own only after a clash.
    pub name: String,
    /// The JSON Schema of its arguments.
    #[serde(default, deserialize_with = "reading::shallow", skip_serializing_if = "Value::is_null")]
    pub schema: Value,
}

/// A type, as JSON Schema names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum JsonType {
    #[strum(message = "text")]
    String,
    #[strum(message = "a whole number")]
    Integer,
    #[strum(message = "a number")]
    Number,
    #[strum(message = "true or false")]
    Boolean,
    #[strum(message = "a list")]
    Array,
    #[strum(message = "names with values")]
    Object,
    #[strum(message = "nothing")]
    Null,
}

impl_named!(JsonType, "type");

impl JsonType {
    /// The narrowest type that a value has.
    pub(crate) fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(_) => Self::Boolean,
            Value::Number(number) if is_whole(number) => Self::Integer,
            Value::Number(_) => Self::Number,
            Value::String(_) => Self::String,
            Value::Array(_) => Self::Array,
            Value::Object(_) => Self::Object,
        }
    }
}

impl Argument {
    pub(crate) fn allows(&self, value: &Value) -> bool {
        let is_same = |listed: &Value| {
            listed == value || listed.as_number().zip(value.as_number()).and_then(compare) == Some(Ordering::Equal)
        };
        self.one_of.as_ref().is_none_or(|listed| listed.iter().any(is_same))
    }

    pub(crate) fn is_within_max(&self, value: Option<&Value>) -> bool {
        self.max.as_ref().is_none_or(|max| {
            value.and_then(Value::as_number).and_then(|number| compare((number, max))).is_some_and(Ordering::is_le)
        })
    }

    /// Whether it makes sense to give it a largest value.
    pub fn can_be_a_number(&self) -> bool {
        self.accepts(JsonType::Integer) || self.max.is_some()
    }

    pub(crate) fn accepts(&self, found: JsonType) -> bool {
        let is_wanted = |wanted| self.types.contains(&wanted);
        self.types.is_empty() || is_wanted(found) || (found == JsonType::Integer && is_wanted(JsonType::Number))
    }
}

/// Whole numbers are compared by every digit, where they fit.
pub(crate) fn compare((one, other): (&Number, &Number)) -> Option<Ordering> {
    match one.as_i128().zip(other.as_i128()) {
        Some((one, other)) => Some(one.cmp(&other)),
        None => one.as_f64()?.partial_cmp(&other.as_f64()?),
    }
}

/// What a level means for a tool, in a few words.
pub fn level_meaning(level: Level) -> &'static str {
    match level {
        Level::L0 => "touches nothing live",
        Level::L1 => "reads",
        Level::L2 => "makes a bounded change",
        Level::L3 => Level::L3.label(),
    }
}

impl Tool {
    /// A tool that is offered, and that nobody has classified.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), offered: true, ..Self::default() }
    }

    /// The level that the gates use.
    pub fn counts_as(&self) -> Level {
        self.level.unwrap_or(Level::L3)
    }

    /// Whether a person must sign each call.
    pub fn needs_approval(&self) -> bool {
        self.approval.unwrap_or_else(|| self.level_needs_approval())
    }

    /// Asks for a signature, or for none. Where the level gives that answer already, the tool goes on following it.
    pub fn set_approval(&mut self, is_needed: bool) {
        self.approval = (is_needed != self.level_needs_approval()).then_some(is_needed);
    }

    fn level_needs_approval(&self) -> bool {
        Gate::Approval.levels().contains(&self.counts_as())
    }

    /// The argument of this name.
    pub fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.name == name)
    }

    /// Its required arguments, each with empty text, to start a call from.
    pub fn blank_arguments(&self) -> Value {
        self.arguments
            .iter()
            .filter(|argument| argument.required)
            .map(|argument| (argument.name.as_str(), ""))
            .collect()
    }

    /// The arguments that could name a target.
    pub fn target_choices(&self) -> impl Iterator<Item = &str> {
        let can_name = |argument: &&Argument| {
            [JsonType::String, JsonType::Integer, JsonType::Array].into_iter().any(|found| argument.accepts(found))
        };
        self.arguments.iter().filter(can_name).map(|argument| argument.name.as_str())
    }

    /// A warning for each target that cannot do what its writer meant.
    pub fn target_warnings(&self) -> Vec<Sentence> {
        let warning = |rule: &TargetRule| {
            let names = rule.arguments();
            let command = names
                .iter()
                .find(|name| rule.kind == TargetKind::Text && self.likely_kind(name) == Some(TargetKind::Command));
            match (names.iter().find(|name| !self.any_arguments && self.argument(name).is_none()), command) {
                (Some(name), _) => Some(say("This tool has no argument called `{0}`.", &[name])),
                (None, Some(name)) => Some(say(
                    "`{0}` looks like a command, but is matched as text. A second command could then hide behind an allowed one.",
                    &[name],
                )),
                (None, None) if names.is_empty() => {
                    Some(say("`{0}` names no argument in curly brackets, so it gives no target.", &[&rule.template]))
                }
                (None, None) => None,
            }
        };
        self.targets.iter().filter_map(warning).collect()
    }

    /// Whether it holds anything that the first version of the file cannot.
    pub(crate) fn needs_second_version(&self) -> bool {
        self.any_arguments
            || self.guessed
            || self.targets.iter().any(|rule| rule.kind != TargetKind::Text)
            || self.arguments.iter().any(|argument| argument.one_of.is_some() || argument.max.is_some())
            || self.suggested.as_ref().is_some_and(|suggested| !suggested.targets.is_empty())
    }

    /// Its level, labels, targets and limits, each in a few words.
    pub fn choices_in_words(&self, gates: Gates) -> Vec<String> {
        let mut words = vec![self.level.map_or("no level", Level::id).to_owned()];
        words.extend(self.labels.iter().map(|label| label.id().into()));
        words.extend(
            self.targets.iter().map(|rule| format!("target {} as {}", visible(&rule.template), rule.kind.label())),
        );
        words.extend(self.limits_in_words(gates));
        words
    }

    /// The signature and the limits that it has.
    pub fn limits_in_words(&self, gates: Gates) -> Vec<String> {
        let person = match gates.get(TraceGate::HighImpact) {
            Position::Hold if self.counts_as() == Level::L3 => Some("a person's step"),
            Position::Deny if self.counts_as() == Level::L3 => None,
            Position::Deny | Position::Hold | Position::Off => self.needs_approval().then_some("needs a signature"),
        };
        let mut words = Vec::from_iter(person.map(String::from));
        words.extend(self.max_calls.map(|most| format!("at most {}", counted(most as usize, "call"))));
        words.extend(
            self.arguments.iter().filter_map(|one| Some(format!("{} up to {}", visible(&one.name), one.max.as_ref()?))),
        );
        words
    }

    /// The server's hints, in plain words.
    pub fn claims(&self) -> Vec<&'static str> {
        const CLAIMS: [(&str, &str, &str); 4] = [
            ("readOnlyHint", "only reads", "makes changes"),
            ("destructiveHint", "may destroy things", "destroys nothing"),
            ("idempotentHint", "is safe to repeat", "is not safe to repeat"),
            ("openWorldHint", "reaches the outside world", "stays inside"),
        ];
        let claim = |(key, yes, no)| self.hint(key).map(|is_true| if is_true { yes } else { no });
        CLAIMS.into_iter().filter_map(claim).collect()
    }

    pub(crate) fn hint(&self, key: &str) -> Option<bool> {
        self.hints.get(key)?.as_bool()
    }

    /// Whether a search for this text finds it, by name, description or list.
    pub fn is_found_by(&self, search: &str) -> bool {
        let search = search.trim().to_ascii_lowercase();
        let list = self.listing.as_ref().map_or("", |listing| &listing.list);
        [&self.name, &self.description, list].iter().any(|text| text.to_ascii_lowercase().contains(&search))
    }
}
