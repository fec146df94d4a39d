//! Which suggestions deserve a second look before anyone accepts them.

use broker_engine::{Level, Sentence};
use serde_json::Value;

use crate::{
    hidden::{is_hidden, say},
    scope::kind::TargetKind,
    tool::Tool,
    words::{has, is_in, words},
    workshop::Workshop,
};

const CHANGES: &str = "add append apply approve cancel clear click close create delete deploy destroy disable drop \
    edit enable erase eval evaluate exec execute grant insert install invite kill mark modify move overwrite pay prune \
    publish purge put remove rename replace reset restart revoke save send set stop submit truncate upload wipe write";
/// These name a change, unless a word for reading comes first, as in `get_commit`.
const CHANGES_OR_THINGS: &str = "archive checkout commit merge post push refund run transfer update";
pub(crate) const READS: &str = "describe fetch find get list look read search show view";
const PROGRAMS: &str = "cmd command commands expression function javascript js program script shell statement";
const QUERY_LANGUAGES: &str = "cypher graphql jql kql promql soql sparql sql";

/// What one press on "accept the suggestions" did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Accepted {
    /// How many tools now have their suggested level and labels.
    pub count: usize,
    /// The tools that stay unclassified because of [cautions](Tool::cautions), by their position.
    pub set_aside: Vec<usize>,
}

impl Workshop {
    /// Accepts the suggestion for every unclassified tool, but for those with a caution.
    pub fn accept_suggestions(&mut self) -> Accepted {
        let mut accepted = Accepted::default();
        let waiting = |(_, tool): &(usize, &mut Tool)| tool.level.is_none() && tool.suggested.is_some();
        for (index, tool) in self.tools.iter_mut().enumerate().filter(waiting) {
            if tool.cautions().is_empty() {
                tool.accept_suggestion();
                accepted.count += 1;
            } else {
                accepted.set_aside.push(index);
            }
        }
        accepted
    }
}

impl Tool {
    /// Takes the suggested level and labels, whatever the cautions. It takes the targets too, unless some are chosen.
    pub fn accept_suggestion(&mut self) {
        if let Some(suggested) = &self.suggested {
            self.level = Some(suggested.level);
            self.labels |= suggested.labels;
            if self.targets.is_empty() {
                self.targets.clone_from(&suggested.targets);
            }
        }
    }

    /// Reasons not to take the server's word for it. Having none does not make its word true.
    pub fn cautions(&self) -> Vec<Sentence> {
        let claims_to_read = self.suggested.as_ref().is_some_and(|suggested| suggested.level <= Level::L1);
        let mut cautions = if claims_to_read { self.signs_of_more_than_reading() } else { Vec::new() };
        if hides(&self.name)
            || hides(&self.description)
            || self.listing.as_ref().is_some_and(|listing| holds_hidden(&listing.schema))
        {
            cautions.push("Its text holds hidden characters, which a model reads and a person does not see.".into());
        }
        if self.level.is_none() && !self.changes.is_empty() {
            cautions.push("It has changed since its list was first imported.".into());
        }
        cautions
    }

    /// Signs that it can do more than read.
    pub(crate) fn signs_of_more_than_reading(&self) -> Vec<Sentence> {
        let mut cautions = Vec::new();
        if let Some(word) = word_for_change(&self.name) {
            cautions.push(say("It claims only to read, but its name says `{0}`.", &[&word]));
        }
        if let Some(argument) = self.arguments.iter().find(|argument| self.takes_a_program(&argument.name)) {
            let caution =
                "It claims only to read, but `{0}` takes a command, code or a query, which could do anything.";
            cautions.push(say(caution, &[&argument.name]));
        }
        if let Some(argument) = self.arguments.iter().find(|argument| self.takes_a_file_to_write(&argument.name)) {
            cautions.push(say("It claims only to read, but `{0}` names a file that it writes.", &[&argument.name]));
        }
        cautions
    }

    pub(crate) fn runs_a_program(&self) -> bool {
        self.arguments.iter().any(|argument| self.takes_a_program(&argument.name))
    }

    fn takes_a_file_to_write(&self, argument: &str) -> bool {
        let about = self.schema_of(argument).get("description").and_then(Value::as_str).unwrap_or_default();
        let makes_a_file =
            has(&self.name, "screenshot snapshot capture export download pdf record") && !has(&self.name, READS);
        self.likely_kind(argument) == Some(TargetKind::Path)
            && (makes_a_file
                || has(argument, "output out save destination dest")
                || has(about, "save saves write writes"))
    }

    fn takes_a_program(&self, argument: &str) -> bool {
        match words(argument).join(" ").as_str() {
            // In `country_code`, the word means something else.
            "code" | "source code" | "python code" => true,
            // A search box is harmless.
            "query" | "q" => {
                has(&self.name, "query database db")
                    || has(&self.name, QUERY_LANGUAGES)
                    || has(&self.description, QUERY_LANGUAGES)
            }
            _ => has(argument, PROGRAMS) || has(argument, QUERY_LANGUAGES),
        }
    }
}

pub(crate) fn word_for_change(name: &str) -> Option<String> {
    let mut is_reading = false;
    words(name).into_iter().find(|word| {
        is_reading = is_in(READS, word) || (is_reading && !is_in("and or then", word));
        is_in(CHANGES, word) || (!is_reading && is_in(CHANGES_OR_THINGS, word))
    })
}

/// An emoji's variation selector is no message.
fn hides(text: &str) -> bool {
    text.contains(|letter| is_hidden(letter) && letter != '\u{fe0f}')
}

fn holds_hidden(schema: &Value) -> bool {
    match schema {
        Value::String(text) => hides(text),
        Value::Array(items) => items.iter().any(holds_hidden),
        Value::Object(keys) => keys.iter().any(|(key, value)| hides(key) || holds_hidden(value)),
        Value::Null | Value::Bool(_) | Value::Number(_) => false,
    }
}
