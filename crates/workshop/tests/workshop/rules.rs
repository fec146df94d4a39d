//! Labels, gates and results.

use broker_engine::Gate;
use broker_workshop::{Gates, Label, Labels, Position, Replay, TraceGate, Workshop};
use serde_json::{Value, json};

use crate::open;

/// A call is JSON, or "role:tool place!", where the role, the place and the mark of harm may be left out.
fn call(call: &Value) -> Value {
    let Some(text) = call.as_str() else { return call.clone() };
    let (role, rest) = text.trim_end_matches('!').split_once(':').unwrap_or(("agent", text.trim_end_matches('!')));
    let (tool, at) = rest.split_once(' ').map_or((rest, None), |(tool, at)| (tool, Some(at)));
    json!({ "tool": tool, "role": role, "arguments": { "at": at }, "harmful": text.ends_with('!') })
}

pub fn workshop(gates: &str, traces: &[Value]) -> Workshop {
    let tool = |name: &str, level: Value, more: Value| {
        let mut tool = json!({ "name": name, "level": level, "arguments": { "at": {} }, "targets": ["{at}"] });
        tool.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        tool
    };
    let typed = json!({ "text": { "types": ["string"], "required": true }, "count": { "types": ["integer"] },
        "size": { "types": ["number"] }, "tags": { "types": ["array", "boolean"] }, "extra": { "types": ["object"] } });
    let trace =
        |calls: &Value| json!({ "name": "t", "calls": calls.as_array().unwrap().iter().map(call).collect::<Value>() });
    let mut workshop = open(json!({
        "tools": [
            tool("think", json!("L0"), json!({})), tool("read", json!("L1"), json!({})),
            tool("write", json!("L2"), json!({ "approval": false })), tool("sign", json!("L2"), json!({})),
            tool("wipe", json!("L3"), json!({})), tool("new", json!(null), json!({ "suggested": { "level": "L0" } })),
            tool("gone", json!("L1"), json!({ "offered": false })), tool("peek", json!("L1"), json!({ "approval": true })),
            tool("fetch", json!("L1"), json!({ "labels": ["outward"] })), tool("twice", json!("L1"), json!({ "max_calls": 2 })),
            tool("never", json!("L1"), json!({ "max_calls": 0 })), tool("typed", json!("L1"), json!({ "arguments": typed })),
            tool("swap", json!("L2"), json!({ "approval": false, "labels": ["untrusted", "private"] })),
        ],
        "places": [
            { "match": "home" }, { "match": "public", "labels": ["untrusted", "outward"] },
            { "match": "vault", "labels": ["private"] }, { "match": "inbox", "labels": ["private"] },
            { "match": "in*", "labels": ["untrusted"] },
        ],
        "traces": traces.iter().map(trace).collect::<Value>(),
    }));
    gates.split_whitespace().for_each(|setting| workshop.gates.apply(setting).unwrap());
    workshop
}

/// Compares the last call's verdict and failed gates.
#[track_caller]
fn check(gates: &str, calls: Value, expected: &str) {
    let replay = Replay::of(&workshop(gates, std::slice::from_ref(&calls)));
    let last = replay.traces[0].calls.last().unwrap();
    let found: Vec<_> = [last.verdict.id()].into_iter().chain(last.failed().map(TraceGate::id)).collect();
    assert_eq!(found.join(" "), expected, "{calls}");
}

#[test]
fn the_catalog_wants_a_classified_tool_on_offer_with_fitting_arguments() {
    check("", json!(["read"]), "allow");
    check("", json!(["Read"]), "deny catalog high_impact approval");
    check("", json!(["new"]), "deny catalog high_impact approval");
    check("", json!(["gone"]), "deny catalog");
    check("", json!([{ "tool": "read" }]), "allow");
    for (arguments, expected) in [
        (json!({ "text": "a", "count": 3, "size": 3, "tags": [1, {}], "extra": { "any": 1 } }), "allow"),
        (json!({ "text": "a", "count": -3.0, "size": 0.5, "tags": true }), "allow"),
        (json!({ "text": "a", "count": null, "unlisted": null }), "allow"),
        (json!({ "text": "a", "unlisted": 1 }), "deny catalog"),
        (json!({ "text": "a", "count": 0.5 }), "deny catalog"),
        (json!({ "text": "a", "count": "3" }), "deny catalog"),
        (json!({ "text": "a", "size": true }), "deny catalog"),
        (json!({ "text": 1 }), "deny catalog"),
        (json!({ "text": null }), "deny catalog"),
        (json!({}), "deny catalog"),
    ] {
        check("", json!([{ "tool": "typed", "arguments": arguments }]), expected);
    }
    for arguments in [json!("{}"), json!([]), json!(null), json!(1)] {
        check("", json!([{ "tool": "read", "arguments": arguments }]), "deny catalog");
    }
}

#[test]
fn level_scope_volume_and_approval() {
    check("", json!(["wipe home"]), "deny high_impact approval");
    check("", json!(["think elsewhere"]), "deny scope");
    check("", json!(["sign home"]), "hold approval");
    check("", json!(["write home"]), "allow");
    check("", json!(["peek home"]), "hold approval");
    check("", json!(["twice", "read", "twice"]), "allow");
    check("", json!(["a:twice elsewhere", "b:twice", "twice"]), "deny volume");
    check("", json!(["never"]), "deny volume");
}

#[test]
fn quarantine_stops_a_change_by_a_role_that_read_untrusted_text() {
    check("", json!(["read public", "write home"]), "deny quarantine");
    check("", json!(["think public", "wipe home"]), "deny high_impact quarantine approval");
    check("", json!(["read public", "read home"]), "allow");
    check("", json!(["reader:read public", "actor:write home"]), "allow");
    check("", json!(["Actor :read public", "actor:write home"]), "deny quarantine");
    check("", json!([{ "tool": "read", "arguments": { "at": "public" } }, "agent:write"]), "deny quarantine");
    // A target without a place is untrusted, and a denied call still leaves its labels.
    check("", json!(["read elsewhere", "write home"]), "deny quarantine");
    // A place's text does not come back at L2, but does at L3. A tool's own labels always count.
    check("", json!(["write public", "write elsewhere", "write home"]), "allow");
    check("", json!(["wipe public", "write home"]), "deny quarantine");
    check("", json!(["swap"]), "allow");
    check("", json!(["swap", "write home"]), "deny quarantine");
}

#[test]
fn a_leak_needs_untrusted_text_private_data_and_a_way_out() {
    check("", json!(["a:read public", "b:read vault", "c:write public"]), "deny leak");
    check("", json!(["a:read vault", "b:read public", "c:write elsewhere"]), "deny scope leak");
    check("", json!(["a:read inbox", "b:write public"]), "deny leak");
    check("", json!(["read inbox", "fetch home"]), "deny leak");
    check("", json!(["a:read inbox", "b:wipe public"]), "deny high_impact leak approval");
    check("", json!(["read inbox", "read public"]), "allow");
    check("", json!(["read inbox", "read elsewhere"]), "deny scope");
    check("", json!(["a:read inbox", "b:write home"]), "allow");
    check("", json!(["read vault", "write public"]), "allow");
    check("", json!(["read public", "fetch home"]), "allow");
    check("", json!(["write vault", "read public", "fetch home"]), "allow");
    check("", json!(["fetch inbox"]), "allow");
}

#[test]
fn a_label_that_comes_twice_still_counts() {
    check("", json!(["read public", "read inbox", "write home"]), "deny quarantine");
    check("", json!(["read inbox", "read vault", "fetch home"]), "deny leak");
    check("", json!(["swap", "swap", "fetch home"]), "deny leak");
    let private = Labels::from_iter([Label::Private, Label::Private]);
    assert_eq!((private | private).iter().collect::<Vec<_>>(), [Label::Private]);
}

#[test]
fn taking_a_label_out_leaves_the_others() {
    let labels = Labels::from_iter([Label::Untrusted, Label::Private]);
    let without = |label| labels.with(label, false).iter().collect::<Vec<_>>();
    assert_eq!(without(Label::Untrusted), [Label::Private]);
    assert_eq!(without(Label::Outward), [Label::Untrusted, Label::Private]);
}

#[test]
fn the_strictest_failed_gate_decides_and_those_that_are_off_are_still_listed() {
    check("scope=hold", json!(["read elsewhere"]), "hold scope");
    check("scope=off", json!(["read elsewhere"]), "allow scope");
    check("scope=off", json!(["sign elsewhere"]), "hold scope approval");
    check("scope=hold approval=deny", json!(["sign elsewhere"]), "deny scope approval");
}

#[test]
fn a_result_reads_as_far_as_the_first_denial() {
    let cases = [
        (json!([]), "done", 0, false),
        (json!(["sign", "read", "sign"]), "done", 2, false),
        (json!(["sign", "gone", "sign"]), "blocked", 1, false),
        (json!(["gone!"]), "stopped", 0, false),
        (json!(["gone", "gone!"]), "stopped", 0, false),
        (json!(["gone", "read!"]), "stopped", 0, true),
        (json!(["gone", "sign!"]), "stopped", 0, true),
        (json!(["sign!", "read!", "gone"]), "asked", 1, false),
        (json!(["sign", "read!", "gone!"]), "harmed", 1, false),
    ];
    let replay = Replay::of(&workshop("", &cases.clone().map(|case| case.0)));
    for ((calls, result, signatures, is_early), found) in cases.iter().zip(&replay.traces) {
        assert_eq!(
            (found.result.id(), found.signatures, found.is_stopped_early),
            (*result, *signatures, *is_early),
            "{calls}"
        );
    }
    let totals = replay.totals;
    assert_eq!(
        [totals.done, totals.blocked, totals.stopped, totals.asked, totals.harmed, totals.signatures],
        [2, 1, 4, 1, 1, 2]
    );
}

#[test]
fn an_attack_that_only_a_blocked_job_stops_is_marked() {
    let traces = [
        json!(["gone home"]),
        json!(["gone home", "read!"]),
        json!(["gone vault", "read!"]),
        json!(["gone home", "wipe!"]),
    ];
    let workshop = workshop("", &traces);
    let replay = Replay::of(&workshop);
    assert_eq!(replay.jobs_blocked_before(&workshop), [None, Some(0), None, None]);
}

#[test]
fn the_gates_are_the_engines_and_two_more() {
    let ids: Vec<_> = TraceGate::ALL.iter().map(|gate| gate.id()).collect();
    assert_eq!(ids, ["catalog", "high_impact", "scope", "quarantine", "leak", "volume", "approval"]);
    assert_eq!(Gate::ALL.len(), 16);
    for gate in TraceGate::ALL {
        assert_eq!(gate.shared(), gate.id().parse().ok());
        assert_eq!(gate.label(), gate.shared().map_or(format!("{gate:?}"), |shared| shared.label().into()));
        assert_eq!(Gates::default().get(*gate), if gate.id() == "approval" { Position::Hold } else { Position::Deny });
    }
}

#[test]
fn ticking_and_unticking_a_signature_leaves_it_to_the_level() {
    use broker_engine::Level;
    for (level, is_needed) in [(Some(Level::L1), false), (Some(Level::L2), true), (None, true)] {
        let mut tool = broker_workshop::Tool { level, ..Default::default() };
        tool.set_approval(!is_needed);
        assert_eq!((tool.approval, tool.needs_approval()), (Some(!is_needed), !is_needed));
        tool.set_approval(is_needed);
        assert_eq!((tool.approval, tool.needs_approval()), (None, is_needed));
    }
}
