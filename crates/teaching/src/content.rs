//! The teaching content in `scenarios/content/`.

use std::collections::BTreeMap;

use broker_engine::{Effect, Field, InputError, Scenario, State, json};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use crate::tasks::task::Task;

#[expect(clippy::expect_used, reason = "the files are compiled in, and the tests read each")]
pub(crate) fn load<T: DeserializeOwned>(bytes: &[u8]) -> T {
    json::read(bytes).and_then(|value| json::typed(&value)).expect("a file in scenarios/content/")
}

macro_rules! built_in {
    ($type:ty, $file:literal) => {{
        static CONTENT: std::sync::LazyLock<$type> = std::sync::LazyLock::new(|| {
            $crate::content::load(include_bytes!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/../../scenarios/content/",
                $file
            )))
        });
        &*CONTENT
    }};
}
pub(crate) use built_in;

/// A built-in task, for practising alone.
#[derive(Debug, PartialEq, Deserialize)]
pub struct Challenge {
    /// Its stable name.
    pub id: String,
    /// What to take from it. It is shown once the task is solved, and never goes into an exercise.
    pub lesson: String,
    /// The task.
    pub task: Task,
}

/// The built-in challenges.
#[derive(Debug, Deserialize)]
pub struct Challenges {
    /// The easiest eight.
    pub first: Vec<Challenge>,
    /// The rest, from easy to hard.
    pub more: Vec<Challenge>,
}

impl Challenges {
    /// The built-in set.
    pub fn get() -> &'static Self {
        built_in!(Challenges, "challenges.json")
    }

    /// Every challenge, in order.
    pub fn all() -> impl Iterator<Item = &'static Challenge> {
        Self::get().first.iter().chain(&Self::get().more)
    }

    /// An entry in a list of tasks, which may name a challenge by its id.
    pub(crate) fn spell_out(entry: &Value) -> Result<Value, InputError> {
        entry.as_str().map_or_else(|| Ok(entry.clone()), |id| Ok(json::value(&Self::find(id)?.task)))
    }

    /// The challenge with this id.
    pub fn find(id: &str) -> Result<&'static Challenge, InputError> {
        Self::all()
            .find(|challenge| challenge.id.eq_ignore_ascii_case(id.trim()))
            .ok_or_else(|| InputError::about(id, "is not a known challenge"))
    }
}

/// The few fields that a scenario's story is about. For someone's own, those that its failed gates ask about.
pub fn story_fields(scenario: &Scenario) -> Vec<Field> {
    let written = built_in!(BTreeMap<String, Vec<Field>>, "story-fields.json")
        .get(scenario.id())
        .filter(|_| !scenario.is_custom());
    written.cloned().unwrap_or_else(|| {
        let decision = State::new(scenario.clone()).decide();
        let has_failed = |field: &&Field| decision.failures().any(|result| field.gates().first() == Some(&result.gate));
        let mut fields: Vec<Field> = Field::ALL.iter().filter(has_failed).copied().collect();
        fields
            .extend([Field::WorkerIsolated, Field::IndependentVerification].iter().filter(|field| !has_failed(field)));
        fields.into_iter().filter(|field| *field != Field::Approval).take(2).collect()
    })
}

/// The written part of the reference. Planes, levels, gates and the catalog come from the engine.
#[derive(Debug, Deserialize)]
pub struct Reference {
    /// Short explanations.
    pub entries: Vec<Entry>,
    /// Links to MITRE ATT&CK.
    pub techniques: Vec<Technique>,
    examples: Vec<(String, String)>,
    /// A checklist for building a real broker: headings, and what to do.
    pub build_order: Vec<(String, String)>,
}

impl Reference {
    /// The built-in reference.
    pub fn get() -> &'static Self {
        built_in!(Reference, "reference.json")
    }

    /// A link to a state that shows the level or the gate with this id.
    pub fn example(&self, id: &str) -> Option<&str> {
        self.examples.iter().find(|(shown, _)| shown == id).map(|(_, link)| link.as_str())
    }
}

/// One short explanation.
#[derive(Debug, Deserialize)]
pub struct Entry {
    /// Its stable name.
    pub id: String,
    /// Its heading.
    pub title: String,
    /// A state that shows it.
    pub link: String,
    /// Its paragraphs.
    pub text: Vec<String>,
    /// Titles and addresses of outside pages.
    #[serde(default)]
    pub sources: Vec<(String, String)>,
}

/// A technique in MITRE ATT&CK, and the broker's answer to it.
#[derive(Debug, Deserialize)]
pub struct Technique {
    /// Such as `T1059`.
    pub id: String,
    /// Its name.
    pub name: String,
    /// The tactic that it stands under.
    pub tactic: String,
    /// What the broker does about it.
    pub answer: String,
    effects: Vec<Effect>,
    #[serde(default)]
    with_broad_identity: bool,
}

impl Technique {
    /// Whether it bears on this request.
    pub fn applies_to(&self, state: &State) -> bool {
        let found = state.resolve();
        found.contract().is_some_and(|contract| self.effects.contains(&contract.effect))
            || self.with_broad_identity
                && found.identity().is_some_and(|identity| identity.ambient || identity.broadly_privileged)
    }
}
