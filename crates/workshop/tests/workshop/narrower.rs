//! Places for some tools only, listed values, limits on numbers, and gates with nothing to check.

use broker_workshop::{Label, Replay, TraceGate, Workshop};
use serde_json::{Value, json};

use crate::{frozen, kinds::judged, open};

fn refund(amount: Value, arguments: Value) -> Workshop {
    open(json!({
        "tools": [{ "name": "refund", "level": "L2", "arguments": { "amount": amount } }],
        "traces": [{ "calls": [{ "tool": "refund", "arguments": arguments }] }],
    }))
}

fn fails(gate: TraceGate, amount: Value, value: &Value) -> bool {
    Replay::of(&refund(amount, json!({ "amount": value }))).traces[0].calls[0].fails(gate)
}

#[test]
fn a_place_for_other_tools_only_lends_its_labels() {
    for (tools, is_scope) in [(json!(["t"]), true), (json!(["other"]), false), (json!([]), false)] {
        let call = judged("text", json!([{ "match": "a", "labels": ["private"], "tools": tools }]), &json!("a"));
        assert_eq!(call.fails(TraceGate::Scope), !is_scope);
        assert_eq!([Label::Private, Label::Outward].map(|label| call.labels.has(label)), [true, !is_scope]);
    }
}

#[test]
fn a_value_that_is_not_listed_fails_the_catalog() {
    let values = [json!("squash"), json!(2.0), json!(null), json!("nonsense"), json!("Squash"), json!("2")];
    let failures = values.map(|value| fails(TraceGate::Catalog, json!({ "one_of": ["squash", 2] }), &value));
    assert_eq!(failures, [false, false, false, true, true, true]);
}

#[test]
fn only_a_number_up_to_its_max_passes_volume() {
    let values = [json!(500), json!(-1.5), json!(500.01), json!("5"), json!(null), json!([5])];
    assert_eq!(
        values.map(|value| fails(TraceGate::Volume, json!({ "max": 500 }), &value)),
        [false, false, true, true, true, true]
    );
    assert!(fails(TraceGate::Volume, json!({ "max": 9_007_199_254_740_992_u64 }), &json!(9_007_199_254_740_993_u64)));
}

#[test]
fn a_policy_carries_its_limits() {
    let (free, capped) =
        (refund(json!({}), json!({ "amount": 501 })), refund(json!({ "max": 500 }), json!({ "amount": 501 })));
    assert_eq!(free.with_policy(&capped.policy()).unwrap(), capped);
    assert_eq!(capped.with_policy(&free.policy()).unwrap(), free);
    assert_eq!([&free, &capped].map(|workshop| workshop.to_json()["version"].clone()), [1, 2]);
}

#[test]
fn a_gate_with_nothing_to_check_says_so() {
    let idle = |workshop: &Workshop| {
        let replay = Replay::of(workshop);
        TraceGate::ALL
            .iter()
            .filter(|gate| replay.why_idle(workshop, **gate).is_some())
            .map(|gate| gate.id())
            .collect::<Vec<_>>()
    };
    assert_eq!(idle(&refund(json!({}), json!({}))), ["scope", "quarantine", "leak", "volume"]);
    assert_eq!(idle(&refund(json!({ "max": 1 }), json!({}))), ["scope", "quarantine", "leak"]);
}

/// Each of its attacks is stopped by one of the keys that version 2 adds.
#[test]
fn the_frozen_workshop_with_every_new_key_opens() {
    let file = frozen("v2/workshop-narrower.json");
    let workshop = Workshop::read(&file).unwrap();
    assert_eq!(workshop.to_file().as_bytes(), file);
    let failed =
        |trace: &broker_workshop::TraceReplay| trace.calls[0].failed().map(TraceGate::id).collect::<Vec<_>>().join(" ");
    assert_eq!(
        Replay::of(&workshop).traces.iter().map(failed).collect::<Vec<_>>(),
        ["", "scope", "scope", "catalog", "volume", "scope"]
    );
}
