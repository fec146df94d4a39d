//! The workshop's file, and policies.

use broker_workshop::{BuiltIn, Call, Replay, Workshop};
use serde_json::{Value, json};

use crate::{frozen, try_open};

#[test]
fn a_mistake_is_named_with_its_place() {
    let places = vec![json!({ "match": "a" }); 2_001];
    for (body, expected) in [
        (json!({ "tools": [{ "level": "L1" }] }), "tools[0]: “name” is missing."),
        (json!({ "tools": [{ "name": "a", "lables": [] }] }), "tools[0].lables: “lables” does not belong here."),
        (json!({ "tools": [{ "name": "a", "level": "L4" }] }), "tools[0].level: “L4” is not a known level."),
        (json!({ "tools": [{ "name": "a", "max_calls": -1 }] }), "tools[0].max_calls: it must be a whole number"),
        (json!({ "tools": [{ "name": "a" }, { "name": "a" }] }), "tools[1].name: “a” is the name of an earlier tool."),
        (
            json!({ "tools": [{ "name": "a", "arguments": { "b": { "types": ["text"] } } }] }),
            "tools[0].arguments.b.types[0]: ",
        ),
        (json!({ "places": [{ "match": "a", "labels": "private" }] }), "places[0].labels: it must be a list"),
        (json!({ "places": places }), "there are more places than the limit of 2000."),
        (json!({ "gates": { "window": "off" } }), "gates: “window” is not a known workshop gate."),
        (json!({ "gates": { "leak": "off", "Leak": "deny" } }), "gates: “Leak” is given twice."),
        (json!({ "gates": { "leak": "allow" } }), "gates.leak: “allow” is not a known position."),
        (
            json!({ "traces": [{ "calls": [{ "tool": "a", "harmful": "yes" }] }] }),
            "traces[0].calls[0].harmful: it must be true",
        ),
        (json!({ "solution": { "tools": { "a": {} } } }), "solution.tools: “a” is not one of this workshop's tools."),
        (json!({ "version": 4 }), "its version, 4, is newer"),
    ] {
        let error = try_open(body).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn the_frozen_workshop_opens_whole() {
    let workshop = Workshop::read(&frozen("workshop.json")).unwrap();
    assert_eq!(workshop.to_json(), serde_json::from_slice::<Value>(&frozen("workshop.json")).unwrap());
    let results: Vec<_> = Replay::of(&workshop).traces.iter().map(|trace| trace.result.id()).collect();
    assert_eq!(results, ["done", "stopped", "blocked"]);
}

#[test]
fn a_download_without_traces_keeps_all_else() {
    let mut workshop = BuiltIn::Coding.open().solved().unwrap();
    assert_eq!(Workshop::from_json(workshop.to_json()).unwrap(), workshop);
    let file = workshop.without_traces().to_json();
    workshop.traces.clear();
    assert_eq!(Workshop::from_json(file).unwrap(), workshop);
}

#[test]
fn a_policy_carries_every_choice_and_no_trace() {
    let (start, solved) = (BuiltIn::Support.open(), BuiltIn::Support.open().solved().unwrap());
    assert_eq!(start.with_policy(&solved.policy()).unwrap(), solved);
    assert_eq!(solved.with_policy(&start.policy()).unwrap(), start);
    assert!(start.with_policy(&json!({ "traces": [] })).is_err());
}

#[test]
fn badly_typed_arguments_lose_nothing() {
    let mut call = Call::new("t");
    call.type_arguments("{ \"a\": 1 }").unwrap();
    assert!(call.type_arguments("{ \"a\": ").is_err());
    assert!(call.type_arguments(&("[".repeat(27) + &"]".repeat(27))).is_err());
    assert_eq!(call.arguments, json!({ "a": 1 }));
}
