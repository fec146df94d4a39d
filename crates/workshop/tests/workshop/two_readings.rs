//! A target that two common readers would read differently cannot be read.

use broker_workshop::{Label, Replay, Rules, TraceGate};
use serde_json::json;

use crate::kinds::{judged, one_call};

#[test]
fn each_passed_scope_under_the_second_rules_and_now_fails_it_with_every_label() {
    for (kind, place, target) in [
        ("command", "git diff **", "git diff \\\n#'\ntouch made #'"),
        ("command", "git diff **", "sh -c 'git diff &>/dev/null touch made'"),
        ("command", "git diff **", "sh -c 'git diff &''>/dev/null touch made'"),
        ("command", "git diff **", "git diff a#b"),
        ("command", "cat src/**", r"cat 'src/a\b/../../secrets/key'"),
        ("path", "src/**", r"src/a\b/../../secrets/key"),
        ("url", "https://docs.acme.example/**", r"https://docs.acme.example\@else.example/x"),
        ("url", "https://docs.acme.example/**", "https://docs.ac\tme.example/x"),
        ("email", "*@acme.example", "\"x@else.example\"[a@acme.example"),
        ("email", "*@acme.example", "Help \"Desk\" <a@acme.example>"),
        ("email", "*@acme.example", "a@acme.example (Help)"),
        ("email", "*@acme.example", "team: a@acme.example;"),
    ] {
        let workshop = one_call(kind, json!([{ "match": place }]), &json!(target));
        let [then, now] = [Rules::V2, Rules::V3].map(|rules| Replay::under(rules, &workshop).traces[0].calls[0]);
        assert_eq!([then, now].map(|call| call.fails(TraceGate::Scope)), [false, true], "{target}");
        assert!(Label::ALL.iter().all(|label| now.labels.has(*label)), "{target}");
    }
}

#[test]
fn the_plain_forms_are_still_read() {
    for (kind, place, target) in [
        ("command", "git commit **", "git commit -m 'Mend #12' 2>&1"),
        ("command", "grep **", r"grep 'a\b/../c' notes"),
        ("path", "src/**", r"src\a\b..c"),
        ("url", "https://docs.acme.example/**", " https://docs.acme.example/a b?c=d e "),
        ("email", "*@acme.example", "J. O'Neil <j@acme.example>, \"Desk, <Help>\" <help@acme.example>"),
    ] {
        assert!(!judged(kind, json!([{ "match": place }]), &json!(target)).fails(TraceGate::Scope), "{target}");
    }
}
