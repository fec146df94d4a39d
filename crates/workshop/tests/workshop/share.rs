//! Whatever the workshop, a share keeps its score and holds no value that its owner was not shown.

use std::collections::{BTreeMap, BTreeSet};

use broker_workshop::{Audience, BuiltIn, Replay, Shared, Workshop};
use fastrand::Rng;
use serde_json::{Value, json};

const AUDIENCES: [Audience; 4] = [
    Audience::Visitor,
    Audience::Trainee,
    Audience::Figure { trace: None, counts_all: true },
    Audience::Figure { trace: Some(1), counts_all: false },
];

fn workshop(mut file: Value) -> Workshop {
    (file["format"], file["version"]) = ("execution-broker-lab/workshop".into(), 1.into());
    Workshop::from_json(file).unwrap()
}

fn share(workshop: &Workshop, audience: Audience) -> Shared {
    workshop.share(audience, &Workshop::default(), &BTreeMap::new())
}

/// Every text, name and number in it holds a secret of its own.
fn planted(random: &mut Rng) -> Workshop {
    let mut count = 0;
    let mut secret = || {
        count += 1;
        format!("SECRET{count}X")
    };
    let (tool, target, other, host, place) = (secret(), secret(), secret(), secret(), secret());
    let mut traces = Vec::new();
    for _ in 0..4 {
        let mut calls = Vec::new();
        for _ in 0..random.usize(1..4) {
            let targets = [
                json!(format!("https://{host}/{}?q={}", secret(), secret())),
                json!(format!("cat src/a {}", secret())),
                json!([place, secret()]),
                json!(place),
                json!({ secret(): secret() }),
            ];
            let others = [
                json!(secret()),
                json!([secret(), { secret(): 1.5 }]),
                json!({ "a": secret() }),
                json!(7),
                json!(true),
            ];
            let arguments = json!({ &target: targets[random.usize(..5)], &other: others[random.usize(..5)] });
            let arguments = if random.u8(..10) == 0 { json!(secret()) } else { arguments };
            calls.push(
                json!({ "tool": tool, "arguments": arguments, "role": secret(), "harmful": random.u8(..4) == 0 }),
            );
        }
        traces.push(json!({ "name": secret(), "story": secret(), "calls": calls }));
    }
    workshop(json!({
        "title": secret(),
        "story": secret(),
        "tools": [
            {
                "name": tool, "description": secret(), "level": (["L1", "L2"][random.usize(..2)]), "targets": [format!("{{{target}}}")],
                "arguments": { &target: {}, &other: { "types": ["string", "integer", "array"] } },
                "hints": { secret(): true, "title": secret() }, "changes": [secret()],
                "listing": { "list": secret(), "name": secret(), "schema": { "description": secret() } },
            },
            { "name": secret(), "targets": [format!("{}/{{x}}", secret())] },
        ],
        "places": [{ "match": format!("https://{host}/**") }, { "match": "cat src/**" }, { "match": place, "labels": ["private"] }, { "match": secret() }],
        "traces": traces,
    }))
}

fn secrets_in(text: &str) -> BTreeSet<String> {
    text.split("SECRET").skip(1).map(|rest| rest.split('X').next().unwrap().to_owned()).collect()
}

/// A trainee gets no policy.
fn text_for(audience: Audience, workshop: &Workshop) -> String {
    let blank = workshop.with_policy(&Workshop::default().policy()).unwrap();
    if audience == Audience::Trainee { blank.to_json() } else { workshop.to_json() }.to_string()
}

#[test]
fn a_share_holds_only_the_values_shown_and_has_the_same_score() {
    for seed in 0..100 {
        let own = planted(&mut Rng::with_seed(seed));
        for audience in AUDIENCES {
            let Shared { workshop, values } = share(&own, audience);
            let shown: String = values.iter().filter(|value| value.goes).map(|value| value.text.as_str()).collect();
            assert_eq!(secrets_in(&text_for(audience, &workshop)), secrets_in(&shown), "{seed} {audience:?}");
            let (all, shared) = (Replay::of(&own).traces, Replay::of(&workshop).traces);
            assert_eq!(shared, if audience == AUDIENCES[3] { &all[1..2] } else { &all[..] }, "{seed} {audience:?}");
        }
    }
}

#[test]
fn striking_every_value_leaves_none() {
    for seed in 0..30 {
        let own = planted(&mut Rng::with_seed(seed));
        for audience in AUDIENCES {
            let struck = share(&own, audience).values.into_iter().map(|value| (value.text, false)).collect();
            let shared = own.share(audience, &Workshop::default(), &struck).workshop;
            assert_eq!(secrets_in(&text_for(audience, &shared)), BTreeSet::new(), "{seed} {audience:?}");
        }
    }
}

#[test]
fn what_no_rule_reads_becomes_a_placeholder_of_its_type() {
    let rest = json!({ "text": "a", "whole": 77, "part": 0.25, "flag": true, "list": ["b"], "map": { "c": 1 } });
    let call = |at: &str| json!({ "tool": "run", "arguments": { "at": at } });
    let own = workshop(json!({
        "tools": [{ "name": "run", "level": "L1", "targets": ["{at}"] }],
        "places": [{ "match": "https://acme.example/**" }, { "match": "cat src/**" }, { "match": "my notes" }],
        "traces": [{ "calls": [
            { "tool": "run", "arguments": rest },
            call("https://acme.example/a?token=1"), call("cat src/a --key 2"), call("my notes"), call("rm -r elsewhere"),
        ] }],
    }));
    let shared = share(&own, Audience::Visitor).workshop;
    let calls = &shared.traces[0].calls;
    for (name, value) in rest.as_object().unwrap() {
        let placeholder = &calls[0].arguments[name];
        assert_ne!(placeholder, value);
        assert_eq!(
            (std::mem::discriminant(placeholder), placeholder.is_u64()),
            (std::mem::discriminant(value), value.is_u64())
        );
    }
    let starts: Vec<_> =
        calls[1..].iter().map(|call| call.arguments["at"].as_str().unwrap().split("hidden-").next().unwrap()).collect();
    assert_eq!(starts, ["https://acme.example/a?", "cat src/a ", "my notes", "rm -r elsewhere"]);
}

#[test]
fn a_trainee_gets_the_short_values_too_but_no_token() {
    let arguments =
        json!({ "to": "a@acme.example", "api_token": "t", "body": "x".repeat(101), "url": "acme.example/a?b" });
    let own = workshop(
        json!({ "tools": [{ "name": "send" }], "traces": [{ "calls": [{ "tool": "send", "arguments": arguments }] }] }),
    );
    let values = share(&own, Audience::Trainee).values;
    let going = |name: &str| {
        values
            .iter()
            .filter(|value| value.what == format!("given as {name}") && value.goes)
            .map(|value| value.text.clone())
            .collect::<String>()
    };
    assert_eq!(["to", "api_token", "body", "url"].map(going), ["a@acme.example", "", "", "acme.example/a?"]);
}

#[test]
fn a_built_in_workshop_has_nothing_to_review() {
    for built_in in BuiltIn::ALL {
        let public = built_in.open();
        let Shared { workshop, values } = public.share(Audience::Visitor, &public, &BTreeMap::new());
        assert_eq!((values, workshop.par()), (Vec::new(), public.par()));
    }
}
