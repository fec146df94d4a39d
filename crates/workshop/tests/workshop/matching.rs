//! Targets and places.

use broker_workshop::{Replay, Replayer, Report, Timeline, TraceGate, Workshop};
use serde_json::{Value, json};

use crate::open;

fn one_call(template: &str, arguments: &Value, patterns: &[&str]) -> Workshop {
    open(json!({
        "tools": [{ "name": "t", "level": "L1", "targets": [template] }],
        "places": patterns.iter().map(|pattern| json!({ "match": pattern })).collect::<Value>(),
        "traces": [{ "name": "t", "calls": [{ "tool": "t", "arguments": arguments }] }],
    }))
}

fn is_in_scope(workshop: &Workshop) -> bool {
    !Replay::of(workshop).traces[0].calls[0].fails(TraceGate::Scope)
}

fn matches(pattern: &str, target: &str) -> bool {
    is_in_scope(&one_call("{a}", &json!({ "a": target }), &["other", pattern]))
}

#[track_caller]
fn check(pattern: &str, matching: &[&str], others: &[&str]) {
    for (targets, expected) in [(matching, true), (others, false)] {
        targets.iter().for_each(|target| assert_eq!(matches(pattern, target), expected, "{pattern} on {target}"));
    }
}

#[test]
fn a_target_matches_whole_trimmed_and_in_any_ascii_case() {
    check(
        " Acme/Site ",
        &["acme/site", "\tACME/SITE \n"],
        &["acme/site2", "xacme/site", "acme/site/a", "acme", "аcme/site", ""],
    );
    check("é", &["é"], &["É"]);
}

#[test]
fn a_star_stands_for_one_or_more_plain_letters() {
    check(
        "*@acme.example",
        &["a.B_c+d-9@acme.example"],
        &["@acme.example", "a@b.example,c@acme.example", "a b@acme.example", "é@acme.example", "a@acme.example.evil"],
    );
    check(
        "https://*.acme.example",
        &["https://a.b.acme.example"],
        &["https://evil.example/.acme.example", "https://evil.example#.acme.example", "https://xacme.example"],
    );
    check("a/**/b", &["a/xy/b"], &["a/x/b", "a/x/y/b"]);
}

#[test]
fn a_last_double_star_stands_for_everything_below() {
    check(
        "docs/**",
        &["docs", "docs/", "docs/a b/é?x=1", "docs/a..b", "docs/..."],
        &["docs2", "docs2/a", "doc", "docs\\a"],
    );
    check("*.example/**", &["a.example", "a.example.example/b"], &["a.example.evil/b", "evil/a.example"]);
}

#[test]
fn a_parent_segment_matches_no_star() {
    let climbing = ["a/..", "a/../b", "a/b\\..\\c", "a/%2e%2E/b", "a/.%2e%2Fb", "a/b%5c..%5Cc"];
    check("a/**", &["a/%2e/b", "a/%252e%252e/b"], &climbing);
    check("*", &["a..b"], &[".."]);
    check("a/../b", &["a/../b"], &[]);
}

#[test]
fn stars_agree_with_trying_every_way() {
    fn slowly(pattern: &[u8], target: &[u8]) -> bool {
        match pattern {
            [] => target.is_empty(),
            b"/**" => target.is_empty() || target[0] == b'/',
            [b'*', rest @ ..] => (0..target.len())
                .take_while(|at| b"ab-".contains(&target[*at]))
                .any(|at| slowly(rest, &target[at + 1..])),
            [letter, rest @ ..] => target.first() == Some(letter) && slowly(rest, &target[1..]),
        }
    }
    let mut rng = fastrand::Rng::with_seed(3);
    let mut text =
        |pieces: &[&str], most| (0..rng.usize(1..most)).map(|_| *rng.choice(pieces).unwrap()).collect::<String>();
    let mut matched = 0;
    for _ in 0..10_000 {
        let (pattern, target) =
            (text(&["a", "b", "*", "*", "-", "/", "@", "/**"], 5), text(&["a", "a", "b", "-", "/", "@"], 7));
        let expected = slowly(pattern.as_bytes(), target.as_bytes());
        assert_eq!(matches(&pattern, &target), expected, "{pattern} on {target}");
        matched += usize::from(expected);
    }
    assert!(matched > 300, "{matched}");
    assert!(!matches(&format!("{}b", "*a".repeat(500)), &"a".repeat(200_000)));
}

#[test]
fn a_template_gives_a_target_for_each_combination() {
    for (template, arguments, targets, is_covered) in [
        ("{a}/{b}", json!({ "a": null }), "", true),
        ("fixed", json!({ "a": "x" }), "", true),
        ("{a}/{b}", json!({ "a": [], "b": "x" }), "{a}/x", false),
        ("{a}/{b}", json!({ "a": [], "b": null }), "", true),
        ("{a}/{b}", json!({ "a": ["x", "y"], "b": [7, -3.0] }), "x/7 y/7 x/-3 y/-3", true),
        ("{a}/{a}", json!({ "a": ["x", "y"] }), "x/x y/y", true),
        ("{a}/{b}", json!({ "a": "x" }), "x/{b}", false),
        ("{a}/{b}", json!({ "a": "x", "b": 1.5 }), "x/{b}", false),
        ("{a}/{b}", json!({ "a": "x", "b": true }), "x/{b}", false),
        ("{a}/{b}", json!({ "a": "x", "b": ["y", ["z"]] }), "x/y x/{b}", false),
    ] {
        let workshop = one_call(template, &arguments, &["*/**"]);
        let (replayer, replay) = (Replayer::new(&workshop), Replay::of(&workshop));
        let moment = Timeline::new(&replayer, &workshop.traces[0], &replay.traces[0]).moment(0).unwrap();
        assert_eq!((moment.targets.join(" ").as_str(), is_in_scope(&workshop)), (targets, is_covered), "{arguments}");
    }
}

#[test]
fn past_a_thousand_targets_a_call_fails_scope_and_gets_no_report() {
    let with = |count| one_call("{a}/{b}", &json!({ "a": vec!["x"; count], "b": vec!["y"; 10] }), &["x/y"]);
    assert!(is_in_scope(&with(100)) && Report::of(&with(100)).is_ok());
    assert!(!is_in_scope(&with(101)));
    let error = Report::of(&with(101)).err().unwrap().to_string();
    assert_eq!(error, "traces[0].calls[0]: there are more targets than the limit of 1000.");
}

#[test]
fn uncovered_targets_are_offered_with_those_of_jobs_first() {
    let traces = [json!(["read evil", "read shed!"]), json!(["read home", "read Shed", "read shed", "read *"])];
    let workshop = crate::rules::workshop("", &traces);
    let found = Replayer::new(&workshop).survey().uncovered();
    let found: Vec<_> = found.iter().map(|found| (found.target.as_str(), found.in_jobs, found.in_attacks)).collect();
    assert_eq!(found, [("Shed", 2, 1), ("evil", 0, 1)]);
}
