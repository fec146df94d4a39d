//! Reports, and checking them by replay.

use broker_engine::{VerifyResult, json};
use broker_workshop::{Report, ReportCheck};
use serde_json::{Value, json};

use crate::{frozen, rules::workshop};

fn check(file: &[u8]) -> Option<ReportCheck> {
    ReportCheck::of(json::read(file).unwrap())
}

fn report() -> Value {
    let odd =
        json!({ "tool": "typed", "arguments": { "text": "é", "size": 0.123_456_789_012_345_67, "count": u64::MAX } });
    Report::of(&workshop("scope=off", &[json!(["sign far", odd]), json!(["wipe!"])])).unwrap().to_json()
}

#[test]
fn a_report_has_the_keys_of_its_format() {
    let report = report();
    assert_eq!((&report["format"], &report["version"]), (&json!("execution-broker-lab/replay"), &json!(2)));
    assert_eq!(
        report["totals"],
        json!({ "done": 1, "blocked": 0, "stopped": 1, "asked": 0, "harmed": 0, "signatures": 1 })
    );
    let (trace, call) = (&report["traces"][0], &report["traces"][0]["calls"][0]);
    assert_eq!(json!([trace["name"], trace["result"], trace["signatures"]]), json!(["t", "done", 1]));
    assert_eq!(json!([call["tool"], call["verdict"], call["failed"]]), json!(["sign", "hold", ["scope", "approval"]]));
}

#[test]
fn a_report_gives_its_score_and_names_the_call_behind_a_verdict() {
    let workshop = workshop("", &[json!(["read public", "write home!"])]);
    let report = Report::of(&workshop).unwrap();
    assert_eq!(report.totals().stopped, 1);
    assert!(report.to_json()["traces"][0]["calls"][1]["reasons"][0].as_str().unwrap().contains("call 1"));
}

#[test]
fn a_report_is_replayed_and_never_believed() {
    use VerifyResult::{Mismatch, OtherPolicy, Unreadable, Verified};
    for (path, value, is_sealed_again, result, detail) in [
        ("/version", json!(2), false, Verified, ""),
        ("/traces/0/calls/0/reasons", json!([]), true, Verified, ""),
        ("/traces/0/calls/0/reasons", json!([]), false, Mismatch, "the digest does not match"),
        ("/totals/done", json!(2), true, Mismatch, "totals.done is 2 in the file, but a replay gives 1."),
        ("/traces/1/calls/0/verdict", json!("allow"), true, Mismatch, "traces[1].calls[0].verdict"),
        ("/workshop/gates/scope", json!("deny"), true, Mismatch, "totals.done"),
        ("/workshop", json!(null), true, Mismatch, "its workshop cannot be replayed"),
        ("/rules_version", json!(9), true, OtherPolicy, "it was made under version 9"),
        ("/version", json!(4), true, Unreadable, "its version, 4, is newer"),
    ] {
        let mut report = report();
        *report.pointer_mut(path).unwrap() = value;
        if is_sealed_again {
            json::unseal(&mut report);
            report = json::seal_with(report, json::exact_digest);
        }
        let checked = check(json::pretty(&report).as_bytes()).unwrap();
        assert!(checked.result == result && checked.detail.starts_with(detail), "{path}: {checked:?}");
        assert_eq!(checked.workshop.is_some(), result == Verified);
    }
    assert_eq!(check(&frozen("replay.json")).unwrap().result, Verified);
    assert_eq!(check(&frozen("workshop.json")), None);
}

#[test]
fn the_csv_has_a_row_for_each_call_and_no_formula() {
    let csv = Report::of(&workshop("", &[json!(["read", "=cmd"]), json!([])])).unwrap().to_csv();
    let rows: Vec<_> = csv.lines().skip(1).collect();
    assert_eq!(rows[0], r#""t","blocked",0,1,"read","agent","false","allow","","""#);
    assert!(
        rows[1].starts_with(r#""t","blocked",0,2,"'=cmd","agent","false","deny","catalog; high_impact; approval""#)
    );
    assert!(rows.len() == 3 && rows[2].starts_with(r#""t","done",0,"#));
}
