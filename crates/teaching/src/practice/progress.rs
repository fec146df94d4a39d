//! How far one person has got with the built-in challenges.

use broker_engine::{Gate, InputError, json::Format};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{content::Challenges, exercises::submission::Submission, tasks::mark::Mark};

/// Which challenges are solved, and which gates still trip this person.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Whether they have begun "Start here" or a challenge.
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

    /// Stands among the challenges' ids for the first lesson.
    pub const START_HERE: &str = "start-here";

    /// The progress on each challenge by itself. Merged, they are the whole again.
    pub fn by_challenge(&self) -> Vec<(&str, Self)> {
        let part = |challenges| Self { has_seen_offer: self.has_seen_offer, challenges };
        if self.challenges.is_empty() && self.has_seen_offer {
            return vec![(Self::START_HERE, part(Vec::new()))];
        }
        self.challenges.iter().map(|tried| (tried.id.as_str(), part(vec![tried.clone()]))).collect()
    }

    /// Reads saved progress.
    pub fn from_json(document: &Value) -> Result<Self, InputError> {
        Self::FORMAT.open(document.clone())
    }

    /// The progress as it is saved.
    pub fn to_json(&self) -> Value {
        Self::FORMAT.wrap(self)
    }

    /// Notes an answer. A gate stops counting as a trip once its challenge is solved at the first try.
    pub fn note(&mut self, challenge: &str, mark: &Mark, is_first_try: bool) {
        let tripped_on = if is_first_try { &mark.tripped_on[..] } else { &[] };
        self.add(challenge, mark.is_right, tripped_on, is_first_try && mark.is_right);
    }

    /// Adds progress that was made elsewhere: whatever is solved in either, and the trips of both.
    pub fn merge(&mut self, other: &Self) {
        self.has_seen_offer |= other.has_seen_offer;
        for tried in &other.challenges {
            self.add(&tried.id, tried.solved, &tried.tripped_on, false);
        }
    }

    fn add(&mut self, challenge: &str, is_solved: bool, tripped_on: &[Gate], clears_trips: bool) {
        let position = self.challenges.iter().position(|tried| tried.id == challenge);
        let mut tried = position.map_or_else(
            || Tried { id: challenge.into(), ..Tried::default() },
            |position| self.challenges.remove(position),
        );
        tried.solved |= is_solved;
        tried.tripped_on.retain(|gate| !clears_trips && !tripped_on.contains(gate));
        tried.tripped_on.extend(tripped_on);
        self.challenges.push(tried);
    }

    /// Notes that they have reached the end of "Start here".
    pub fn finish_start(&mut self) {
        self.add(Self::START_HERE, true, &[], false);
    }

    /// Whether they have been through "Start here". The first challenges teach the same, so solving them counts too.
    pub fn has_finished_start(&self) -> bool {
        self.has_solved(Self::START_HERE)
            || Challenges::get().first.iter().all(|challenge| self.has_solved(&challenge.id))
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

/// What a trainee takes to another browser.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgressFile {
    /// The built-in challenges.
    pub progress: Progress,
    /// Their answers to exercises.
    pub work: Vec<Submission>,
}

impl ProgressFile {
    /// The format of the file.
    pub const FORMAT: Format = Format { name: "execution-broker-lab/progress-file", version: 1 };

    /// All of one person's progress.
    pub fn new(progress: Progress, work: Vec<Submission>) -> Self {
        Self { progress, work }
    }

    /// Reads the file.
    pub fn from_json(document: &Value) -> Result<Self, InputError> {
        Self::FORMAT.check(document)?;
        let progress = Progress::from_json(document.get("progress").unwrap_or_default());
        let work = document.get("work").and_then(Value::as_array);
        let work = work.ok_or_else(|| InputError::new("it needs a list").at("work"))?;
        let work = work.iter().map(|saved| Submission::FORMAT.open(saved.clone()).map_err(|error| error.at("work")));
        Ok(Self::new(progress.map_err(|error| error.at("progress"))?, work.collect::<Result<_, _>>()?))
    }

    /// The progress as the file holds it.
    pub fn to_json(&self) -> Value {
        let work: Value = self.work.iter().map(Submission::to_draft).collect();
        Self::FORMAT.wrap(&json!({ "progress": self.progress.to_json(), "work": work }))
    }
}
