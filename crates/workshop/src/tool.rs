//! A tool: what its server says of it, and what a person has decided.

use broker_engine::{Gate, Level, Sentence, named_enum};
use serde_json::{Map, Number, Value};

use crate::{Labels, hidden::say, targets::Template};

/// One thing that an agent can call.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tool {
    /// What a call must name, exactly.
    pub name: String,
    /// What it does, as its server claims.
    pub description: String,
    /// MCP's annotations, such as `readOnlyHint`. They are claims too.
    pub hints: Map<String, Value>,
    /// What it accepts.
    pub arguments: Vec<Argument>,
    /// None until somebody classifies it.
    pub level: Option<Level>,
    /// Whether it is in the catalog.
    pub offered: bool,
    /// Templates, such as `{owner}/{repo}`, that say which arguments name what a call acts on.
    pub targets: Vec<String>,
    /// The labels of every call to it.
    pub labels: Labels,
    /// Whether a person must sign each call. None leaves it to the level.
    pub approval: Option<bool>,
    /// The most calls to it in one trace.
    pub max_calls: Option<u32>,
    /// What an import proposes. No gate reads it.
    pub suggested: Option<Suggestion>,
    /// The list that it was imported from.
    pub listing: Option<Listing>,
    /// Whether only a log names it.
    pub from_log: bool,
    /// How it differed when its list was last imported, a line for each difference.
    pub changes: Vec<String>,
}

/// One argument that a tool accepts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Argument {
    /// Its key in a call.
    pub name: String,
    /// The types that it may have. None means any.
    pub types: Vec<JsonType>,
    /// Whether every call must give it.
    pub required: bool,
}

/// The level and labels that a server's hints point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The proposed level.
    pub level: Level,
    /// The proposed labels.
    pub labels: Labels,
}

/// A tool as its list gave it, kept so that a later import can tell what changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// The list's name.
    pub list: String,
    /// The tool's name there. It differs from the tool's own only after a clash.
    pub name: String,
    /// The JSON Schema of its arguments.
    pub schema: Value,
}

named_enum! {
    /// A type, as JSON Schema names it.
    pub enum JsonType as "type" {
        String = "string", "text";
        Integer = "integer", "a whole number";
        Number = "number", "a number";
        Boolean = "boolean", "true or false";
        Array = "array", "a list";
        Object = "object", "names with values";
        Null = "null", "nothing";
    }
}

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

pub(crate) fn is_whole(number: &Number) -> bool {
    number.as_f64().is_some_and(|number| number.fract() == 0.0)
}

impl Argument {
    pub(crate) fn accepts(&self, found: JsonType) -> bool {
        let is_wanted = |wanted| self.types.contains(&wanted);
        self.types.is_empty() || is_wanted(found) || (found == JsonType::Integer && is_wanted(JsonType::Number))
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
        self.approval.unwrap_or_else(|| Gate::Approval.levels().contains(&self.counts_as()))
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

    /// A template for each argument that could name a target.
    pub fn target_choices(&self) -> Vec<String> {
        let can_name = |argument: &&Argument| {
            [JsonType::String, JsonType::Integer, JsonType::Array].into_iter().any(|found| argument.accepts(found))
        };
        self.arguments.iter().filter(can_name).map(|argument| format!("{{{}}}", argument.name)).collect()
    }

    /// A warning for each template that cannot do what its writer meant.
    pub fn target_warnings(&self) -> Vec<Sentence> {
        let warning = |text: &String| {
            let names = Template::new(text).names;
            match names.iter().find(|name| self.argument(name).is_none()) {
                Some(name) => Some(say("This tool has no argument called `{0}`.", &[name])),
                None if names.is_empty() => {
                    Some(say("`{0}` names no argument in curly brackets, so it gives no target.", &[text]))
                }
                None => None,
            }
        };
        self.targets.iter().filter_map(warning).collect()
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
