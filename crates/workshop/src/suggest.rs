//! Which of a tool's arguments look like targets, and of what kind. It is only ever a suggestion.

use serde_json::Value;

use crate::{
    rules::Rules,
    scope::kind::TargetKind,
    targets::TargetRule,
    tool::{JsonType, Tool},
    words::{has, is_in, words},
};

/// No tool acts on more things than this, whatever its log holds.
const MOST_SUGGESTED: usize = 12;

/// The last word of an argument's name, for each kind.
const ENDINGS: [(&str, TargetKind); 5] = [
    ("command cmd commandline", TargetKind::Command),
    ("url urls uri uris href link endpoint", TargetKind::Url),
    ("email emails", TargetKind::Email),
    ("path paths file files filename filepath dir directory folder cwd workdir", TargetKind::Path),
    ("recipient recipients to cc bcc channel repo repository account iban table bucket host domain", TargetKind::Text),
];

impl TargetKind {
    /// The kind that a value looks like.
    pub(crate) fn of_value(value: &Value) -> Self {
        let text = value.as_str().filter(|text| !text.contains(char::is_whitespace)).unwrap_or_default();
        let starts = |starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
        if starts(&["https://", "http://", "www."]) {
            Self::Url
        } else if starts(&["/", "./", "~/"]) {
            Self::Path
        } else if text.contains('@') && Self::Email.read(text, Rules::NEWEST).is_some() {
            Self::Email
        } else {
            Self::Text
        }
    }
}

impl Tool {
    /// What its list says of one argument.
    pub(crate) fn schema_of(&self, argument: &str) -> &Value {
        self.listing.as_ref().and_then(|listing| listing.schema.get("properties")?.get(argument)).unwrap_or_default()
    }

    /// The kind of target that an argument's format or name points to, if it points to any.
    pub fn likely_kind(&self, argument: &str) -> Option<TargetKind> {
        let (schema, name) = (self.schema_of(argument), words(argument));
        let format = schema.get("format").or(schema.pointer("/items/format")).and_then(Value::as_str);
        let last = name.iter().rfind(|word| !is_in("name names address addresses list", word))?.as_str();
        let about = schema.get("description").and_then(Value::as_str).unwrap_or_default();
        let is_about = |list| has(&self.name, list) || has(about, list);
        match (format.unwrap_or_default(), last) {
            ("uri" | "url" | "iri", _) => Some(TargetKind::Url),
            ("email" | "idn-email", _) => Some(TargetKind::Email),
            ("path" | "file-path" | "directory-path", _) => Some(TargetKind::Path),
            (_, "to" | "cc" | "bcc" | "recipient" | "recipients") if is_about("mail email emails gmail") => {
                Some(TargetKind::Email)
            }
            (_, "source" | "destination" | "src" | "dest") if is_about("file files path directory") => {
                Some(TargetKind::Path)
            }
            // Neither a date to search up to, nor a mode such as "view".
            (_, "to") if name.len() > 1 || is_about("date time") => None,
            _ if schema.get("enum").is_some() => None,
            _ => ENDINGS.iter().find(|(endings, _)| is_in(endings, last)).map(|(_, kind)| *kind),
        }
    }

    pub(crate) fn likely_targets(&self) -> Vec<TargetRule> {
        let holds_text = |types: &[JsonType]| {
            types.is_empty() || types.contains(&JsonType::String) || types.contains(&JsonType::Array)
        };
        let is_of_objects =
            |name: &str| self.schema_of(name).pointer("/items/type").is_some_and(|kind| kind == "object");
        let has_owner = self.argument("owner").is_some() && self.argument("repo").is_some();
        let rule = |name: &str| match name {
            "repo" if has_owner => Some(TargetRule { template: "{owner}/{repo}".into(), kind: TargetKind::Text }),
            // A path inside a repository says nothing of which repository.
            _ if has_owner => None,
            _ => Some(TargetRule::of_argument(name, self.likely_kind(name).filter(|_| !is_of_objects(name))?)),
        };
        let candidates =
            self.arguments.iter().filter(|argument| holds_text(&argument.types) && !argument.name.contains(['{', '}']));
        candidates.filter_map(|argument| rule(&argument.name)).take(MOST_SUGGESTED).collect()
    }
}
