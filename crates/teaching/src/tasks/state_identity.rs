//! What makes two states the same.

use broker_engine::{Field, State, Story, json};
use serde_json::{Map, Value};

pub(crate) fn short_digest(value: &Value) -> String {
    json::digest(value).chars().take("sha256:".len() + 12).collect()
}

/// Names a state's facts and its world, however they are worded.
pub(crate) fn of_state(state: &State) -> String {
    let mut parts = Map::new();
    add_state(state, &mut |key, value| drop(parts.insert(key.into(), value)));
    short_digest(&parts.into())
}

pub(crate) fn add_state(state: &State, add: &mut impl FnMut(&str, Value)) {
    let mut file = state.to_scenario_json(Story::default());
    if let Some(fields) = file.get_mut("fields").and_then(Value::as_object_mut) {
        fields.shift_remove(Field::Rationale.id());
        fields.shift_remove(Field::EvidenceGoal.id());
    }
    for key in ["fields", "signed", "without"] {
        add(key, file.get(key).cloned().unwrap_or_default());
    }
    let scenario = state.scenario();
    add("world", if scenario.has_custom_world() { scenario.world_digest() } else { "" }.into());
}
