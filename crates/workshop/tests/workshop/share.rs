//! Whatever the workshop, a share keeps its score and holds no value that its owner did not choose.

use std::collections::BTreeSet;

use broker_workshop::{Audience, BuiltIn, Gates, PolicyDraft, Position, Probe, Replay, Shared, TraceGate, Workshop};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::open;

const AUDIENCES: [Audience; 4] = [
    Audience::Visitor,
    Audience::Trainee,
    Audience::Figure { trace: None, counts_all: true },
    Audience::Figure { trace: Some(1), counts_all: false },
];

/// Each argument, with targets and places for it. `A` and `B` stand for a name, and `N` for a number.
const SHAPES: [(&str, &[&str], &[&str]); 7] = [
    (
        "text",
        &["A", "A/B", "A/B C", "A-B", "A/../B", "A@B.A", " A ", "A/%2e%2e/B", "N", "-N", "https://A.B/A?B=A"],
        &["A", "A/*", "A/**", "A-*", "*@B.A", "N", "-N", "https://A.B/**", "*"],
    ),
    (
        "path",
        &[
            "A/B", "./A/B.A", "/A/B", "~/A", "~A/B", "c:\\A\\B", "A/.B", "A/../B", "../A", "A/B.", "A B/é.A", "A",
            "A%2fB",
        ],
        &["A/**", "A/B", "/A/*", "**/.B", "**/*.A", "**/A*", "**/B.*", "c:/A/**", "~/**", "A B/*", "**"],
    ),
    (
        "url",
        &[
            "https://A.B/A?B=A#B",
            "http://A.B:N/B",
            "A.B/A",
            "https://A.A.B:443/",
            "https://A:B@A.B/",
            "https://A.B/A/%2e%2e%2fB",
            "http://10.0.0.7/",
            "A://B/A",
            "https://é.A/B A",
        ],
        &[
            "https://A.B/**",
            "https://*.A.B/**",
            "A.B/A",
            "http://A.B:N/*",
            "http://10.0.0.*/**",
            "A://B/**",
            "https://é.A/**",
        ],
    ),
    (
        "email",
        &["A@B.A", "A B <A@B.A>", "A@B.A, B@A.B", "A+B@B.A", "A at B", "A@A.B.A"],
        &["A@B.A", "*@B.A", "A+*@B.A", "*@*.B.A"],
    ),
    (
        "command",
        &[
            "A B",
            "A -B A/B",
            "A 'B A' | B",
            "bash -lc 'A B'",
            "A $(B)",
            "A B 2>/dev/null",
            "A --B=A",
            "A A/.*",
            "A *.B",
            "A N",
        ],
        &["A B", "A **", "A -B A/**", "A 'B A'", "B", "A *.B", "A A/*", "A N"],
    ),
    ("owner", &["A", "A.B", "A B"], &["A/B", "A/*"]),
    ("ticket", &["A", "N"], &["mark0x-A", "mark0x-N", "mark0x-*"]),
];

/// Few names, so that targets and places often meet. Each is a secret.
fn filled(random: &mut Rng, shape: &str) -> String {
    let mut name = || {
        let name = format!("mark{}x", random.u8(1..3));
        if random.u8(..8) == 0 { name.to_uppercase() } else { name }
    };
    let (a, b, number) = (name(), name(), random.u32(54_321..54_323).to_string());
    let fill = |letter: char| match letter {
        'A' => a.clone(),
        'B' => b.clone(),
        'N' => number.clone(),
        other => other.into(),
    };
    shape.chars().map(fill).collect()
}

fn planted(random: &mut Rng) -> Workshop {
    let mut count = 9;
    let mut secret = || {
        count += 1;
        format!("mark{count}x")
    };
    let tool = |(name, ..): (&str, _, _)| {
        let rule = match name {
            "owner" => json!("{owner}/{other}"),
            "ticket" => json!("mark0x-{ticket}"),
            kind => json!({ "template": format!("{{{kind}}}"), "kind": kind }),
        };
        json!({
            "name": name, "level": random.choice(["L1", "L2"]), "approval": random.u8(..4) == 0, "targets": [rule],
            "arguments": { name: {}, "other": {}, "amount": { "max": random.choice([0.5, 2.0, 54_321.0]) }, "mode": { "one_of": ["fast", 1] } },
            "hints": { secret(): true, "title": secret() }, "changes": [secret()],
            "listing": { "list": secret(), "name": secret(), "schema": { "description": secret() } },
        })
    };
    let tools = SHAPES.map(tool);
    let shapes = random.choose_multiple(SHAPES, 2);
    let place = |_| {
        let shape = *random.choice(shapes[0].2.iter().chain(shapes[1].2).collect::<Vec<_>>()).unwrap();
        let labels: Vec<_> = ["private", "untrusted", "outward"].into_iter().filter(|_| random.u8(..4) == 0).collect();
        json!({ "match": filled(random, shape), "labels": labels })
    };
    let places: Vec<_> = (0..8).map(place).collect();
    let mut traces = Vec::new();
    for _ in 0..8 {
        let mut calls = Vec::new();
        for _ in 0..random.usize(1..4) {
            let (name, targets, _) = *random.choice(&shapes).unwrap();
            let shape = *random.choice(targets).unwrap();
            let text = filled(random, shape);
            let target = match random.u8(..12) {
                0 if name == "command" => json!(["sh", "-c", text]),
                0 => json!([text, filled(random, targets[0])]),
                1 => json!({ secret(): secret() }),
                _ => text.parse::<i64>().map_or(json!(text), Into::into),
            };
            let others = [json!(filled(random, "A")), json!([secret(), [1.5]]), json!({ secret(): 1 }), json!(true)];
            let mut arguments = json!({
                name: target,
                "other": others[random.usize(..7).saturating_sub(3)],
                "amount": random.choice([json!(-54_321), json!(0.054_321), json!(1.54321), json!(54_321), json!(54_322)]),
                "mode": random.choice([json!("fast"), json!("fast"), json!(1), json!(54_321), json!(secret())]),
            });
            match random.u8(..20) {
                0 => arguments = json!(secret()),
                1 => arguments[secret()] = json!(secret()),
                _ => {}
            }
            let role = filled(random, "A");
            calls.push(json!({ "tool": name, "arguments": arguments, "role": role, "harmful": random.u8(..5) == 0 }));
        }
        traces.push(json!({ "name": secret(), "story": secret(), "calls": calls }));
    }
    let workshop =
        open(json!({ "title": secret(), "story": secret(), "tools": tools, "places": places, "traces": traces }));
    Workshop { gates: Gates::all(if random.bool() { Position::Deny } else { Position::Hold }), ..workshop }
}

fn share(workshop: &Workshop, audience: Audience) -> Shared {
    workshop.share(audience, &Workshop::default(), &BTreeSet::new())
}

fn secrets_in(text: &str) -> BTreeSet<String> {
    text.to_lowercase().split("mark").skip(1).map(|rest| rest.split('x').next().unwrap().to_owned()).collect()
}

/// Call by call, every gate and label must come out the same.
fn assert_same_replay(own: &Workshop, shared: &Workshop, about: &str) {
    let replays = Replay::of(own).traces.into_iter().zip(Replay::of(shared).traces);
    assert_eq!(own.traces.len(), shared.traces.len());
    for (index, (expected, found)) in replays.enumerate() {
        let calls = |one: &Workshop| json!([one.traces[index].calls, one.places]);
        assert!(found == expected, "{about}\n{}\n{}", calls(own), calls(shared));
    }
}

#[test]
fn a_share_holds_no_value_and_has_the_same_score() {
    let mut in_scope = 0;
    for seed in 0..300 {
        let own = planted(&mut Rng::with_seed(seed));
        let mut with_paths = Probe::of(&own).to_workshop();
        with_paths.traces.extend(own.traces.clone());
        let drafted = PolicyDraft::of(&own).map(|draft| draft.with_traces(own.traces.clone()));
        for (own, audience) in AUDIENCES
            .map(|audience| (&own, audience))
            .into_iter()
            .chain([&with_paths].into_iter().chain(&drafted).map(|other| (other, Audience::Trainee)))
        {
            let Shared { workshop, has_same_score, .. } = share(own, audience);
            assert_eq!(secrets_in(&workshop.to_file()), BTreeSet::new(), "{seed} {audience:?}");
            let traces = if audience == AUDIENCES[3] { &own.traces[1..2] } else { &own.traces[..] };
            let reopened = Workshop::read(workshop.to_file().as_bytes()).unwrap();
            assert_same_replay(
                &Workshop { traces: traces.to_vec(), ..own.clone() },
                &reopened,
                &format!("{seed} {audience:?}"),
            );
            assert!(has_same_score);
        }
        let calls = Replay::of(&own).traces.into_iter().flat_map(|trace| trace.calls);
        in_scope += calls.filter(|call| !call.fails(TraceGate::Scope)).count();
    }
    assert!((1_000..4_000).contains(&in_scope), "{in_scope} of about 4,800 calls were in scope");
}

#[test]
fn a_chosen_value_goes_with_no_other_secret_and_keeps_the_score() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let own = planted(&mut random);
        let offered = share(&own, Audience::Visitor).values.into_iter().map(|value| value.text);
        let chosen = BTreeSet::from_iter(random.choose_multiple(offered, 3));
        let Shared { workshop, values, .. } = own.share(Audience::Visitor, &Workshop::default(), &chosen);
        assert!(values.iter().filter(|value| chosen.contains(&value.text)).all(|value| value.sent == value.text));
        assert_eq!(secrets_in(&workshop.to_file()), secrets_in(&json!(chosen).to_string()), "{seed}");
        assert_same_replay(&own, &workshop, &format!("{seed} {chosen:?}"));
    }
}

/// What a visitor gets for these arguments of one call.
fn sent(tool: Value, places: Value, arguments: Value, chosen: &[&str]) -> (Value, Vec<String>) {
    let own = open(
        json!({ "tools": [tool], "places": places, "traces": [{ "calls": [{ "tool": "t", "arguments": arguments }] }] }),
    );
    let chosen = chosen.iter().map(ToString::to_string).collect();
    let Workshop { mut traces, places, .. } = own.share(Audience::Visitor, &Workshop::default(), &chosen).workshop;
    (traces[0].calls[0].arguments.take(), places.into_iter().map(|place| place.pattern).collect())
}

fn tool_with(kind: &str) -> Value {
    json!({ "name": "t", "targets": [{ "template": "{at}", "kind": kind }], "arguments": { "at": {}, "note": {} } })
}

#[test]
fn placeholders_keep_their_kind_and_structure() {
    for (kind, target, place, expected) in [
        ("path", "src/main.rs", "src/*", ["folder-1/file-2", "folder-1/*"]),
        ("path", "src/main.rs", "**/*.rs", ["folder-1/file-2.part-1", "**/*.part-1"]),
        ("email", "Ann <ann@acme.com>", "*@acme.com", ["person-1@site-2.example", "*@site-2.example"]),
        (
            "url",
            "acme.com/a?key=1",
            "https://acme.com/**",
            ["https://site-1.example/file-2", "https://site-1.example/**"],
        ),
        ("command", "cat -n src/a", "cat **", ["word-1 -word-2 folder-3/file-4", "word-1 **"]),
    ] {
        let (arguments, places) = sent(tool_with(kind), json!([{ "match": place }]), json!({ "at": target }), &[]);
        assert_eq!([arguments["at"].as_str().unwrap(), &places[0]], expected);
    }
}

#[test]
fn what_no_rule_reads_keeps_only_its_type() {
    for (value, expected) in [
        (json!("p@$$ w/rd!"), json!("text-1")),
        (json!(4_111_111_111_111_111_u64), json!(10)),
        (json!(0.25), json!(0.5)),
        (json!(true), json!(false)),
        (json!(["a", "b", "a"]), json!(["text-1", "text-2", "text-1"])),
        (json!({ "key": 1 }), json!({ "hidden": "text-1" })),
    ] {
        assert_eq!(sent(tool_with("text"), json!([]), json!({ "note": value }), &[]).0["note"], expected);
    }
}

#[test]
fn a_number_keeps_its_side_of_a_limit() {
    let tool = json!({ "name": "t", "arguments": { "under": { "max": 500 }, "over": { "max": 500 } } });
    assert_eq!(
        sent(tool, json!([]), json!({ "under": 499, "over": 7_000 }), &[]).0,
        json!({ "under": 10, "over": 501 })
    );
}

#[test]
fn a_chosen_target_shows_its_parts_in_places_and_in_no_other_value() {
    let arguments = json!({ "at": ["admin/a", "admin/b"], "note": "admin" });
    let (arguments, places) = sent(tool_with("path"), json!([{ "match": "admin/*" }]), arguments, &["admin/a"]);
    assert_eq!((&arguments["at"], &places[0][..]), (&json!(["admin/a", "admin/file-3"]), "admin/*"));
    assert_ne!(arguments["note"], "admin");
}

#[test]
fn a_share_says_when_placeholders_change_its_score() {
    let calls = json!([{ "tool": "t", "arguments": { "at": "notes" } }]);
    let mut own =
        open(json!({ "tools": [tool_with("path")], "places": [{ "match": "*-*" }], "traces": [{ "calls": calls }] }));
    own.gates = Gates::all(Position::Off);
    own.gates.set(TraceGate::Scope, Position::Deny);
    assert!(!share(&own, Audience::Visitor).has_same_score);
}

#[test]
fn the_built_in_workshops_keep_their_scores_under_placeholders() {
    for built_in in BuiltIn::ALL {
        let solved = built_in.open().solved().unwrap();
        assert_same_replay(&solved, &share(&solved, Audience::Visitor).workshop, built_in.id());
    }
}

#[test]
fn what_a_built_in_workshop_holds_goes_as_it_is() {
    for built_in in BuiltIn::ALL {
        let public = built_in.open();
        let Shared { workshop, values, .. } = public.share(Audience::Visitor, &public, &BTreeSet::new());
        assert_eq!((values, workshop.par(), workshop.traces), (Vec::new(), public.par(), public.traces));
    }
}
