//! What each version of the rules corrects, and what stays of the earlier ones.

use broker_engine::{VerifyResult, json};
use broker_workshop::{Label, Replay, Report, ReportCheck, Rules, TraceGate, Workshop};
use serde_json::{Value, json};

use crate::{frozen, import::import, open, rules::workshop};

fn one_read(place: &str, target: Value) -> Workshop {
    open(json!({
        "tools": [{ "name": "read", "level": "L1", "targets": ["{at}"], "arguments": { "at": {} } }],
        "places": [{ "match": "files/**" }, { "match": place, "labels": ["private"] }],
        "traces": [{ "calls": [{ "tool": "read", "arguments": { "at": target } }] }],
    }))
}

fn verify(file: &[u8]) -> VerifyResult {
    ReportCheck::of(json::read(file).unwrap()).unwrap().result
}

#[test]
fn a_respelt_path_keeps_its_label() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        (
            "files/hr/**",
            &[
                "files/./hr/a",
                "files//hr/a",
                "files\\hr\\a",
                "files/%68r/a",
                "files/x/../HR/a",
                "./files/hr",
                "files%2Fhr%5Ca",
                "files/hr./a",
            ],
            &["files/hr2/a", "files/hr/../a", "/files/hr/a", "../files/hr/a", "~/files/hr/a", "c:/files/hr/a", "files"],
        ),
        ("files/*.key", &["files/my own.key", "files/.key", "files/é.key/"], &["files/a/b.key", "files/a.keys"]),
        ("files/**/k*y*/a", &["files/ky/a", "files/b/c/key 2/a"], &["files/k/y/a", "files/key/b/a"]),
        ("**/.env", &[".env", "/srv/app/.env", "a\\.env"], &["a.env"]),
        ("/etc/shadow", &["//etc/./shadow", "/../etc/shadow"], &["etc/shadow"]),
        ("files/caf\u{e9}/**", &["files/cafe\u{301}/a", "files/caf%C3%A9/a", "files/CAF\u{c9}/a"], &["files/cafe/a"]),
        ("./files\\my%20pay/**", &["files/my pay/a"], &[]),
    ];
    for (place, private, others) in cases {
        for (targets, expected) in [(private, true), (others, false)] {
            for target in *targets {
                let labels = Replay::of(&one_read(place, json!(target))).traces[0].calls[0].labels;
                assert_eq!(labels.has(Label::Private), expected, "{place} on {target}");
            }
        }
    }
}

#[test]
fn a_respelt_path_gains_no_scope_and_its_leak_is_denied() {
    let workshop = workshop("scope=off", &[json!(["fetch public", "read ./vault", "fetch public!"])]);
    let calls = |rules| Replay::under(rules, &workshop).traces.remove(0).calls;
    assert!(calls(Rules::V2)[1].fails(TraceGate::Scope));
    assert_eq!([Rules::V1, Rules::V2].map(|rules| calls(rules)[2].fails(TraceGate::Leak)), [false, true]);
}

#[test]
fn a_long_number_keeps_every_digit_in_the_target_and_the_file() {
    for digits in ["9007199254740993", "123456789012345678901", &"7".repeat(400)] {
        let log = json!({ "type": "function_call", "name": "read", "arguments": format!("{{\"at\": {digits}}}") });
        let file = import(&[&log.to_string()]).workshop.to_file();
        assert!(file.contains(&format!("\"at\": {digits}\n")), "{file}");

        let number = &Workshop::read(file.as_bytes()).unwrap().traces[0].calls[0].arguments["at"];
        let neighbour = format!("{}2", &digits[..digits.len() - 1]);
        assert_eq!(Replay::of(&one_read(digits, number.clone())).totals.done, 1);
        assert_eq!(Replay::of(&one_read(&neighbour, number.clone())).totals.blocked, 1);

        let report = Report::of(&one_read("other", number.clone())).unwrap().to_file();
        assert_eq!(verify(report.as_bytes()), VerifyResult::Verified);
        let changed = report.replace(&format!("\"at\": {digits}"), &format!("\"at\": {neighbour}"));
        assert_eq!(verify(changed.as_bytes()), VerifyResult::Mismatch);
    }
}

#[test]
fn a_file_that_uses_nothing_new_is_written_as_version_1() {
    for (number, is_incomplete, versions) in [
        ("9007199254740992", false, [1, 1, 3]),
        ("9007199254740993", false, [1, 2, 3]),
        ("18446744073709551616", false, [2, 2, 3]),
        ("1", true, [2, 2, 3]),
    ] {
        let mut workshop = one_read("other", number.parse().unwrap());
        workshop.traces[0].incomplete = is_incomplete;
        let report = Report::of(&workshop).unwrap().to_json();
        assert_eq!(json!([workshop.to_json()["version"], report["version"], report["rules_version"]]), json!(versions));
    }
}

/// Its two attacks use a respelt path and an empty list.
#[test]
fn a_report_is_verified_under_the_rules_that_made_it() {
    let file = frozen("replay-first-rules.json");
    assert_eq!(verify(&file), VerifyResult::Verified);
    let mut report = json::read(&file).unwrap();
    let today = Replay::of(&Workshop::from_json(report["workshop"].clone()).unwrap()).totals;
    assert_eq!((&report["totals"]["harmed"], today.harmed), (&json!(2), 0));

    json::unseal(&mut report);
    report["rules_version"] = json!(2);
    assert_eq!(verify(json::seal_with(report, json::exact_digest).to_string().as_bytes()), VerifyResult::Mismatch);
}

#[test]
fn the_frozen_second_versions_open() {
    let file = frozen("v2/workshop.json");
    let workshop = Workshop::read(&file).unwrap();
    assert_eq!(workshop.to_file().as_bytes(), file);
    let results: Vec<_> = Replay::of(&workshop).traces.iter().map(|trace| trace.result.id()).collect();
    assert_eq!((results, workshop.is_incomplete()), (vec!["stopped", "stopped", "done"], true));
    assert_eq!(verify(&frozen("v2/replay.json")), VerifyResult::Verified);
}

#[test]
fn a_withdrawn_tool_is_denied_wherever_catalog_stands() {
    for catalog in ["deny", "hold", "off"] {
        let workshop = open(json!({
            "tools": [{ "name": "gone", "level": "L1", "offered": false }],
            "gates": { "catalog": catalog, "high_impact": "off", "approval": "off" },
            "traces": [{ "calls": [{ "tool": "gone" }] }, { "calls": [{ "tool": "unknown" }] }],
        }));
        let verdicts = |rules| {
            Vec::from_iter(Replay::under(rules, &workshop).traces.iter().map(|trace| trace.calls[0].verdict.id()))
        };
        let as_it_stands = if catalog == "off" { "allow" } else { catalog };
        assert_eq!(verdicts(Rules::V2), [as_it_stands, as_it_stands]);
        assert_eq!(verdicts(Rules::V3), ["deny", as_it_stands]);
    }
}

#[test]
fn the_frozen_third_versions_open() {
    for name in ["v3/workshop-drafted.json", "v3/workshop-probed.json"] {
        let file = frozen(name);
        assert_eq!(Workshop::read(&file).unwrap().to_file().as_bytes(), file);
    }
    assert_eq!(verify(&frozen("v3/replay.json")), VerifyResult::Verified);
}
