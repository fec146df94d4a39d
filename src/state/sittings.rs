//! Exercises as they were when they were shared. Hand-ins are scored against these, so no edit changes a score.

use broker_engine::json::Format;
use broker_teaching::Exercise;
use serde_json::{Value, json};

use super::{draft::Draft, saved::Saved, saved_kind::SavedKind};

const FORMAT: Format = Format { name: "execution-broker-lab/sittings", version: 1 };

/// Oldest first.
#[derive(Clone, Default)]
pub struct Sittings(pub Vec<Exercise>);

impl Saved for Sittings {
    const KIND: SavedKind = SavedKind::Sittings;

    fn write(&self) -> Value {
        FORMAT.wrap(&json!({ "exercises": Vec::from_iter(self.0.iter().map(Exercise::to_json)) }))
    }

    fn read(saved: &Value) -> Option<Self> {
        FORMAT.check(saved).ok()?;
        saved.get("exercises")?.as_array()?.iter().map(Exercise::read).collect::<Option<_>>().map(Self)
    }
}

impl Sittings {
    pub fn find(&self, handle: &str) -> Option<&Exercise> {
        self.0.iter().find(|sitting| sitting.handle() == handle)
    }
}

impl Draft<Sittings> {
    pub fn keep(self, exercise: &Exercise) {
        if !leptos::prelude::untrack(|| self.read().0.contains(exercise)) {
            self.edit(|sittings| sittings.0.push(exercise.clone()));
        }
    }
}
