//! The engine's behaviour, through its public items. Expected values come from the specification.
#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic)]

mod approval;
#[path = "../../../../tests/cases/mod.rs"]
mod cases;
mod evidence;
mod fix;
mod gates;
mod harm;
mod input;
mod kit;
mod limits;
mod links;
mod numbers;
mod properties;
mod quarantine;
mod random;
mod record;
mod run;
mod scenario;
mod sensitive_read;
mod typed;
mod users_text;
mod wording;

use broker_engine::{Edit, InputError, Link, Scenario, State, json};
use serde_json::Value;

/// The state behind a link without its `scenario=`: `lab-canary&minute=15`.
fn state(link: &str) -> State {
    format!("scenario={link}").parse::<Link>().unwrap().state
}

fn edits(texts: &[&str]) -> Vec<Edit> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn failed(state: &State) -> Vec<&'static str> {
    state.decide().failures().map(|result| result.gate.id()).collect()
}

/// The canary scenario with the built-in world written out, then changed.
fn custom(change: impl FnOnce(&mut Value)) -> Result<Scenario, InputError> {
    let mut file = state("lab-canary").to_scenario_json(broker_engine::Story { title: "Mine", ..Default::default() });
    change(&mut file);
    Scenario::from_json(&json::read(file.to_string().as_bytes())?)
}

#[track_caller]
fn assert_says(error: &impl ToString, words: &str) {
    assert!(error.to_string().contains(words), "expected “{words}” in: {}", error.to_string());
}

#[test]
fn every_expected_decision_is_reached() {
    cases::check_all();
}
