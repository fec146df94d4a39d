//! Which suggestions deserve a second look before anyone accepts them.

use broker_engine::{Level, Sentence};

use crate::{
    hidden::{is_hidden, say},
    tool::Tool,
    workshop::Workshop,
};

const CHANGES: &str = "add append apply approve cancel clear click close create delete deploy destroy disable drop \
    edit enable erase eval evaluate exec execute grant insert install invite kill modify move overwrite pay prune \
    publish purge put remove rename replace reset restart revoke save send set stop submit truncate upload wipe write";
/// These name a change, unless a word for reading comes first, as in `get_commit`.
const CHANGES_OR_THINGS: &str = "archive checkout commit merge post push refund run transfer update";
const READS: &str = "describe fetch find get list look read search show view";
const PROGRAMS: &str = "cmd command commands expression function javascript js program script shell statement";
const QUERY_LANGUAGES: &str = "cypher graphql jql kql promql soql sparql sql";

/// What one press on "accept the suggestions" did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Accepted {
    /// How many tools now have their suggested level and labels.
    pub count: usize,
    /// The tools that stay unclassified because of [doubts](Tool::doubts), by their position.
    pub set_aside: Vec<usize>,
}

impl Workshop {
    /// Accepts the suggestion for every unclassified tool, but for those that deserve doubt.
    pub fn accept_suggestions(&mut self) -> Accepted {
        let mut accepted = Accepted::default();
        let waiting = |(_, tool): &(usize, &mut Tool)| tool.level.is_none() && tool.suggested.is_some();
        for (index, tool) in self.tools.iter_mut().enumerate().filter(waiting) {
            if tool.doubts().is_empty() {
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
    /// Takes the suggested level and adds the suggested labels, whatever the doubts.
    pub fn accept_suggestion(&mut self) {
        if let Some(suggested) = self.suggested {
            self.level = Some(suggested.level);
            self.labels |= suggested.labels;
        }
    }

    /// Reasons not to take the server's word for it. Having none does not make its word true.
    pub fn doubts(&self) -> Vec<Sentence> {
        let mut doubts = Vec::new();
        if self.suggested.is_some_and(|suggested| suggested.level <= Level::L1) {
            if let Some(word) = word_for_change(&self.name) {
                doubts.push(say("It claims only to read, but its name says `{0}`.", &[&word]));
            }
            if let Some(argument) = self.arguments.iter().find(|argument| self.takes_a_program(&argument.name)) {
                let doubt =
                    "It claims only to read, but `{0}` takes a command, code or a query, which could do anything.";
                doubts.push(say(doubt, &[&argument.name]));
            }
        }
        let schema = self.listing.as_ref().map(|listing| listing.schema.to_string()).unwrap_or_default();
        // An emoji's variation selector is no message.
        let hides = |text: &&String| text.contains(|letter| is_hidden(letter) && letter != '\u{fe0f}');
        if [&self.name, &self.description, &schema].iter().any(hides) {
            doubts.push("Its text holds hidden characters, which a model reads and a person does not see.".into());
        }
        if self.level.is_none() && !self.changes.is_empty() {
            doubts.push("It has changed since its list was first imported.".into());
        }
        doubts
    }

    fn takes_a_program(&self, argument: &str) -> bool {
        let has = |text: &str, list| words(text).iter().any(|word| is_in(list, word));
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

fn word_for_change(name: &str) -> Option<String> {
    let mut is_reading = false;
    words(name).into_iter().find(|word| {
        is_reading = is_in(READS, word) || (is_reading && !is_in("and or then", word));
        is_in(CHANGES, word) || (!is_reading && is_in(CHANGES_OR_THINGS, word))
    })
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The words of `snake_case`, `camelCase` or prose, in lower case.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in text.chars() {
        if follows_lower_case && letter.is_ascii_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        follows_lower_case = letter.is_ascii_lowercase();
    }
    // These two names have a capital inside.
    spaced.replace("graph ql", "graphql").replace("prom ql", "promql").split_whitespace().map(Into::into).collect()
}
