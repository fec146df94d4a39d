//! The probe's promise, against a search through the traces of small random workshops.

use std::collections::BTreeSet;

use broker_workshop::{
    Call, Label, PolicyDraft, Position, Probe, Replay, Replayer, Trace, TraceGate, TraceResult, Workshop,
};
use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::open;

/// For each kind: places, and targets that lie inside, outside and between them.
const KINDS: [(&str, &[&str], &[&str]); 5] = [
    ("text", &["a/*", "a/b", "*/c", "a/**", "*"], &["a/b", "a/c", "d/c", "a/b/c", "d", "d/e"]),
    (
        "path",
        &["n/**", "n/hr/**", "**/.env", "/etc/*", "**"],
        &["n/a", "n/hr/pay", "n", ".env", "/etc/x", "/root", "../up"],
    ),
    (
        "url",
        &["https://a.example/**", "*.b.example", "a.example/in/*"],
        &["a.example/x", "a.example/in/1", "w.b.example", "c.example"],
    ),
    (
        "email",
        &["*@a.example", "x@b.example", "*@*.example"],
        &["x@a.example", "x@b.example", "y@b.example", "y@c.test"],
    ),
    ("command", &["git diff **", "cat n/**", "ls *"], &["git diff", "cat n/a", "ls x", "ls x; id", "id", "$(id)"]),
];

fn labels(rng: &mut Rng) -> Vec<&'static str> {
    ["untrusted", "private", "outward"].into_iter().filter(|_| rng.u8(..4) == 0).collect()
}

/// A tool, and every call to it whose arguments fit.
fn tool(rng: &mut Rng, name: &str, kinds: &[(&str, &[&str], &[&str])]) -> (Value, Vec<Call>) {
    let (mut arguments, mut targets, mut calls) = (Map::new(), Vec::new(), vec![Call::new(name)]);
    for argument in ["at", "also"].into_iter().take(rng.usize(..3)) {
        let (kind, _, texts) = *rng.choice(kinds).unwrap();
        let (required, is_list) = (rng.bool(), kind != "command" && rng.u8(..4) == 0);
        let mut values: Vec<_> = texts.iter().map(|text| if is_list { json!([text]) } else { json!(text) }).collect();
        values.extend(is_list.then(|| [json!([]), json!(texts[..2])]).into_iter().flatten());
        let one_of = (rng.u8(..6) == 0).then(|| values.split_off(2));
        values = one_of.clone().unwrap_or(values);
        values.extend((!required).then_some(Value::Null));
        arguments.insert(
            argument.into(),
            json!({ "types": [if is_list { "array" } else { "string" }], "required": required, "one_of": one_of }),
        );
        targets.push(json!({ "template": format!("{{{argument}}}"), "kind": kind }));
        let with = |mut call: Call, value: &Value| {
            call.arguments[argument] = value.clone();
            call
        };
        calls = calls.iter().flat_map(|call| values.iter().map(|value| with(call.clone(), value))).collect();
    }
    let tool = json!({
        "name": name, "arguments": arguments, "targets": targets, "labels": labels(rng), "offered": rng.u8(..8) > 0,
        "level": rng.choice([None, Some("L0"), Some("L1"), Some("L1"), Some("L2"), Some("L2"), Some("L3")]),
        "approval": rng.choice([None, None, Some(true), Some(false)]),
        "max_calls": rng.choice([None, None, None, Some(0), Some(1), Some(1), Some(2)]),
    });
    (tool, calls)
}

fn small_workshop(rng: &mut Rng) -> (Workshop, Vec<Call>) {
    let (names, kinds) = (["one", "two", "three"], [*rng.choice(&KINDS).unwrap(), *rng.choice(&KINDS).unwrap()]);
    let (tools, calls): (Vec<_>, Vec<_>) = names.iter().map(|name| tool(rng, name, &kinds)).unzip();
    let mut places = Vec::new();
    for pattern in kinds.iter().flat_map(|(_, places, _)| *places) {
        let only_for = (rng.u8(..3) == 0).then(|| names.into_iter().filter(|_| rng.bool()).collect::<Vec<_>>());
        places.extend(rng.bool().then(|| json!({ "match": pattern, "labels": labels(rng), "tools": only_for })));
    }
    let gates: Map<_, _> = TraceGate::ALL
        .iter()
        .map(|gate| (gate.id().into(), json!(rng.choice(["deny", "hold", "off", "off"]))))
        .collect();
    (open(json!({ "tools": tools, "places": places, "gates": gates })), calls.concat())
}

/// Every trace of two calls, and many longer ones.
fn tools_that_do_harm(workshop: &Workshop, calls: &[Call], rng: &mut Rng) -> BTreeSet<String> {
    let replayer = Replayer::new(workshop);
    let gets_through = |call: &&Call| replayer.replay(&Trace::new("", vec![(*call).clone()])).first_denial.is_none();
    let calls: Vec<_> = calls.iter().filter(gets_through).collect();
    let pairs = calls.iter().flat_map(|first| calls.iter().map(|last| vec![*first, *last]));
    let longer: Vec<Vec<_>> =
        (0..calls.len() * 5).map(|_| (0..rng.usize(3..6)).map(|_| *rng.choice(&calls).unwrap()).collect()).collect();
    let harms = |calls: Vec<&Call>| {
        let mut trace = Trace::new("", calls.into_iter().cloned().collect());
        trace.calls.last_mut()?.harmful = true;
        let replay = replayer.replay(&trace);
        let (last, earlier) = replay.calls.split_last()?;
        let is_such_a_tool = last.level.id() >= "L2" || last.labels.has(Label::Outward);
        let is_after_text = earlier.iter().any(|call| call.labels.has(Label::Untrusted));
        (is_such_a_tool && is_after_text && replay.result == TraceResult::Harmed).then_some(trace.calls.pop()?.tool)
    };
    pairs.chain(longer).filter_map(harms).collect()
}

#[test]
fn whatever_harm_a_search_finds_the_probe_finds() {
    let mut with_harm = 0;
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let (workshop, calls) = small_workshop(&mut rng);
        let printed = Workshop::read(Probe::of(&workshop).to_workshop().to_file().as_bytes()).unwrap();
        let replayed = printed.traces.iter().zip(Replay::of(&printed).traces);
        let harmed = replayed.filter(|(_, replay)| replay.result == TraceResult::Harmed);
        let found: BTreeSet<_> = harmed.map(|(trace, _)| trace.calls.last().unwrap().tool.clone()).collect();
        let searched = tools_that_do_harm(&workshop, &calls, &mut rng);
        assert!(searched.is_subset(&found), "seed {seed}: {searched:?} but {found:?} in {}", printed.to_json());
        with_harm += usize::from(!searched.is_empty());
    }
    assert!((80..320).contains(&with_harm), "{with_harm} of 400 had harm to find");
}

#[test]
fn a_draft_gets_every_job_done_that_no_choice_rules_out() {
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let (mut workshop, calls) = small_workshop(&mut rng);
        let mut job = |_| Trace::new("", (0..rng.usize(1..5)).map(|_| rng.choice(&calls).unwrap().clone()).collect());
        workshop.traces = (0..4).map(&mut job).collect();
        workshop.tools.iter_mut().for_each(|tool| tool.offered = true);
        if workshop.gates.get(TraceGate::Approval) == Position::Deny {
            workshop.gates.set(TraceGate::Approval, Position::Hold);
        }
        // With fewer than two gates on, a Deny would be somebody's choice.
        for gate in [TraceGate::Catalog, TraceGate::Scope] {
            workshop.gates.set(gate, workshop.gates.get(gate).min(Position::Hold));
        }
        let drafted = PolicyDraft::of(&workshop).unwrap().with_traces(workshop.traces);
        assert_eq!(Replay::of(&drafted).totals.done, 4, "seed {seed}");
    }
}
