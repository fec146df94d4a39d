//! Which suggestions deserve a second look before anyone accepts them.

use broker_engine::{Level, Sentence};
use serde_json::Value;

use crate::{
    hidden::{is_hidden, say},
    ladder::READS,
    scope::kind::TargetKind,
    tool::Tool,
    words::has,
    workshop::Workshop,
};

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
        self.level = self.suggested_level().or(self.level);
        if let Some(suggested) = &self.suggested {
            self.labels |= suggested.labels;
            if self.targets.is_empty() {
                self.targets.clone_from(&suggested.targets);
            }
        }
    }

    /// The level that its server's hints point to, unless it looks like an L3 tool.
    pub fn suggested_level(&self) -> Option<Level> {
        self.suggested.as_ref().map(|suggested| self.sign_of_high_impact().map_or(suggested.level, |_| Level::L3))
    }

    /// Reasons not to take the server's word for it. Having none does not make its word true.
    pub fn cautions(&self) -> Vec<Sentence> {
        let claims_to_read = self.suggested.as_ref().is_some_and(|suggested| suggested.level <= Level::L1);
        let mut cautions = if claims_to_read { self.signs_of_more_than_reading() } else { Vec::new() };
        let is_suggested_lower = self.suggested.as_ref().is_some_and(|suggested| suggested.level < Level::L3);
        if let Some(sign) = self.sign_of_high_impact().filter(|_| is_suggested_lower && cautions.is_empty()) {
            cautions.push(sign.then(" That is L3, whatever its server claims.".into()));
        }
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

    /// Where its server's hint is graver than its name. The hint counts, so that is no reason to set it aside.
    pub fn disagreement(&self) -> Option<Sentence> {
        let may_destroy = self.hint("destructiveHint") == Some(true) && self.hint("readOnlyHint") != Some(true);
        let word = self.word_for_plain_read().filter(|_| may_destroy)?;
        Some(say(
            "Its name and its hint disagree: the name says `{0}`, but its server says that it may destroy things.",
            &[&word],
        ))
    }

    /// Signs that it can do more than read.
    pub(crate) fn signs_of_more_than_reading(&self) -> Vec<Sentence> {
        let mut cautions = Vec::new();
        if let Some(word) = self.word_for_change() {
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

    fn takes_a_file_to_write(&self, argument: &str) -> bool {
        let about = self.schema_of(argument).get("description").and_then(Value::as_str).unwrap_or_default();
        let makes_a_file =
            has(&self.name, "screenshot snapshot capture export download pdf record") && !has(&self.name, READS);
        self.likely_kind(argument) == Some(TargetKind::Path)
            && (makes_a_file
                || has(argument, "output out save destination dest")
                || has(about, "save saves write writes"))
    }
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
