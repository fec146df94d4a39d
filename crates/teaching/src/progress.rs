//! How far one person has got with the built-in challenges.

use broker_engine::{Gate, InputError, json::Format};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Mark;

/// Which challenges are solved, and which gates still trip this person.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Whether they have taken or declined the offer of "Start here".
    pub has_seen_offer: bool,
    challenges: Vec<Tried>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Tried {
    id: String,
    solved: bool,
    tripped_on: Vec<Gate>,
}

impl Progress {
    const FORMAT: Format = Format { name: "execution-broker-lab/progress", version: 1 };

    /// Reads saved progress.
    pub fn from_json(document: &Value) -> Result<Self, InputError> {
        Self::FORMAT.open(document)
    }

    /// The progress as it is saved.
    pub fn to_json(&self) -> Value {
        Self::FORMAT.wrap(self)
    }

    /// Notes an answer. A gate stops counting as a trip once its challenge is solved at the first try of a visit.
    pub fn note(&mut self, challenge: &str, mark: &Mark, is_first_try: bool) {
        let position = self.challenges.iter().position(|tried| tried.id == challenge);
        let mut tried = position.map_or_else(
            || Tried { id: challenge.into(), ..Tried::default() },
            |position| self.challenges.remove(position),
        );
        tried.solved |= mark.is_right;
        if is_first_try {
            tried.tripped_on.clone_from(&mark.tripped_on);
        }
        self.challenges.push(tried);
    }

    /// Whether this challenge has been answered rightly.
    pub fn has_solved(&self, challenge: &str) -> bool {
        self.challenges.iter().any(|tried| tried.id == challenge && tried.solved)
    }

    /// The gates that still trip this person, each with a challenge to try again.
    pub fn trips(&self) -> Vec<(Gate, &str)> {
        let trip = |gate: &Gate| {
            self.challenges.iter().find(|tried| tried.tripped_on.contains(gate)).map(|tried| (*gate, tried.id.as_str()))
        };
        Gate::ALL.iter().filter_map(trip).collect()
    }
}
