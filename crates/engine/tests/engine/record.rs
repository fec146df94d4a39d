use broker_engine::{Gate, POLICY_VERSION, Verification, VerifyResult::*, json};
use serde_json::{Value, json};

use crate::{assert_says, state};

fn record(link: &str) -> Value {
    state(link).record().json().clone()
}

fn resealed(mut record: Value) -> Value {
    record.as_object_mut().unwrap().shift_remove("digest");
    record["digest"] = json::digest(&record).into();
    record
}

fn changed(link: &str, path: &str, value: Value) -> Value {
    let mut record = record(link);
    *record.pointer_mut(path).unwrap() = value;
    record
}

#[test]
fn the_digest_is_sha256_of_the_canonical_form() {
    // printf '{"a":"é","b":1}' | sha256sum
    assert_eq!(
        json::digest(&json!({ "b": 1, "a": "é" })),
        "sha256:aa58fba8483623bed37c1b02edfccbdd9a53123837c20bfa4cb4049993a2872e"
    );
    assert_eq!(resealed(record("lab-canary")), record("lab-canary"));
}

#[test]
fn a_record_has_the_specified_keys_and_all_sixteen_gates() {
    let record = record("scope-drift");
    let keys: Vec<_> = record.as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(
        keys.join(" "),
        "format version policy_version scenario input proposal resolved decision approval capability job events limits digest"
    );
    assert_eq!(
        (&record["capability"], &record["job"], &record["approval"]),
        (&Value::Null, &Value::Null, &Value::Null)
    );
    let gates: Vec<_> = record["decision"]["gates"]
        .as_array()
        .unwrap()
        .iter()
        .map(|gate| format!("{}:{}", gate["id"], gate["status"]).replace('"', ""))
        .collect();
    assert_eq!(
        gates.join(" "),
        "catalog:pass high_impact:pass scope:fail environment:pass identity:pass window:pass kill_switch:pass upgrade_limit:pass \
         quarantine:not_applicable object_cap:pass isolation:pass verification:pass retry:pass canary:not_applicable \
         recovery:not_applicable approval:not_applicable"
    );
    assert_eq!(record["resolved"]["result_cap"], 200);
    assert_eq!(record["resolved"]["objects"], json!({ "first": "backups#1", "last": "backups#20", "count": 20 }));
    assert_eq!(state("scope-drift").record().file_name(), "scope-drift-deny.json");
    assert_eq!(Gate::ALL.len(), 16);
}

#[test]
fn a_count_resolves_to_exact_objects() {
    assert_eq!(record("lab-canary")["capability"]["scope"], json!(["canary-0001"]));
    assert_eq!(record("directory-inspection&object_count=1")["capability"]["scope"], json!(["directory#1"]));
    assert_eq!(
        record("directory-inspection&object_count=1000000000")["resolved"]["objects"]["last"],
        "directory#1000000000"
    );
}

#[test]
fn a_capability_never_outlives_its_approval_or_the_window() {
    let cases = [
        ("directory-inspection&minute=7", 12),
        ("directory-inspection&minute=478", 480),
        ("lab-canary", 5),
        ("lab-canary&minute=13", 15),
        ("directory-inspection&approval=bound&minute=13", 18),
    ];
    for (link, expiry) in cases {
        assert_eq!(record(link)["capability"]["expires_at"], expiry, "{link}");
    }
    let terms = |link| {
        ["single_use", "result_cap", "object_cap", "identity"].map(|key| record(link)["capability"][key].clone())
    };
    assert_eq!(terms("lab-canary"), [json!(true), json!(null), json!(1), json!("lab-operator")]);
    assert_eq!(terms("directory-inspection"), [json!(false), json!(25), json!(25), json!("audit-reader")]);
    assert_ne!(record("lab-canary")["capability"]["token"], record("lab-canary&minute=1")["capability"]["token"]);
}

#[test]
fn each_event_holds_the_digest_of_the_one_before() {
    let mut previous = Value::Null;
    for mut event in state("lab-canary").run(&[]).unwrap().json()["events"].as_array().unwrap().clone() {
        assert_eq!(event["previous"], previous);
        previous = event.as_object_mut().unwrap().remove("digest").unwrap();
        event.as_object_mut().unwrap().remove("summary");
        assert_eq!(previous, json::digest(&event));
    }
    assert!(previous.is_string());
}

#[test]
fn a_supposed_scope_is_on_record() {
    let supposed = record("scope-drift&target_in_scope=true");
    assert_eq!(supposed["resolved"]["target"]["scope_supposed"], true);
    assert_says(&supposed["limits"], "what if");
    assert!(!record("scope-drift")["limits"].to_string().contains("what if"));
}

#[test]
fn a_record_verifies_however_it_was_saved() {
    let mut sorted = record("lab-canary&rationale=caf%C3%A9");
    sorted.sort_all_objects();
    let text = json::pretty(&sorted);
    for saved in [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        format!("{sorted}\n\n"),
        text.replace("\"version\": 1", "\"version\": 1.0"),
    ] {
        let checked = Verification::of_file(saved.as_bytes());
        assert_eq!(checked.result, Verified, "{}", checked.detail);
        assert_says(&checked.detail, "allow at L2");
    }
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(Verification::of_file(&utf16).result, Verified);
    }
}

#[test]
fn a_mismatch_names_the_first_difference() {
    let forged = changed("production-delete", "/decision/verdict", json!("allow"));
    let (mut extra, mut lacking, mut shorter) = (record("lab-canary"), record("lab-canary"), record("lab-canary"));
    extra["resolved"]["blessed"] = json!(true);
    lacking.as_object_mut().unwrap().remove("job");
    let scope = Gate::Scope as usize;
    let scope_code = format!("decision.gates[{scope}].code");
    shorter["events"].as_array_mut().unwrap().pop();
    let cases = [
        (forged.clone(), "the digest does not match, and decision.verdict is \"allow\""),
        (resealed(forged), "decision.verdict is \"allow\" in the file, but a replay gives \"deny\""),
        (resealed(changed("lab-canary", &format!("/decision/gates/{scope}/code"), json!("x"))), &scope_code),
        (resealed(changed("lab-canary", "/input/edits", json!(["minute=soon"]))), "cannot be replayed: minute"),
        (resealed(changed("lab-canary", "/input/edits", json!(["minute=0"]))), "input.edits has 1 entry"),
        (resealed(changed("lab-canary", "/input/world_digest", json!("sha256:0"))), "input.world_digest"),
        (changed("lab-canary", "/input/edits", json!(["minute=1"])), "such as the minute or the target, was changed"),
        (resealed(extra), "resolved.blessed is in the file"),
        (resealed(lacking), "job is missing"),
        (resealed(shorter), "events has 3 entries"),
        (
            changed("lab-canary", "/decision/gates/0/reason", json!("Trust me.")),
            "the digest does not match the content",
        ),
        (changed("lab-canary", "/policy_version", json!(POLICY_VERSION + 1)), "the digest does not match"),
    ];
    for (file, words) in cases {
        let checked = Verification::of(file);
        assert_eq!(checked.result, Mismatch, "{words}");
        assert_says(&checked.detail, words);
    }
}

#[test]
fn other_wording_verifies_and_is_never_shown() {
    for path in ["/decision/gates/0/reason", "/events/1/summary", "/limits/0"] {
        let checked = Verification::of(resealed(changed("lab-canary", path, json!("Trust me."))));
        assert_eq!((checked.result, checked.replay), (Verified, Some(state("lab-canary").record())));
    }
    // As from a release whose scenario had this rationale, so that it was no edit.
    let earlier = resealed(changed("lab-canary&rationale=Earlier+words", "/input/edits", json!([])));
    assert_eq!(Verification::of(earlier).result, Verified);
}

#[test]
fn a_record_from_other_rules_is_set_beside_todays_decision() {
    let mut older = changed("production-delete", "/policy_version", json!(7));
    older["decision"]["verdict"] = json!("hold");
    let checked = Verification::of(resealed(older));
    assert_eq!(
        (checked.result, checked.detail),
        (OtherPolicy, format!("policy version 7 gave hold at L3; today's version {POLICY_VERSION} gives deny at L3."))
    );
}

#[test]
fn what_is_no_record_is_unreadable() {
    let text = json::pretty(&record("lab-canary"));
    let windows_1252 = text.replace("lab-canary", "é").chars().map(|letter| letter as u8).collect();
    let cases = [
        (text.replacen('{', "{\"scenario\":\"x\",", 1).into_bytes(), "“scenario” is given twice"),
        (resealed(changed("lab-canary", "/version", json!(4))).to_string().into_bytes(), "version, 4, is newer"),
        (changed("lab-canary", "/version", json!("1")).to_string().into_bytes(), "version is missing"),
        (state("lab-canary").scenario().to_json().to_string().into_bytes(), "it is no record"),
        (format!("{text}{text}").into_bytes(), "not JSON"),
        (Vec::new(), "not JSON"),
        (windows_1252, "not UTF-8"),
    ];
    for (bytes, words) in cases {
        let checked = Verification::of_file(&bytes);
        assert_eq!((checked.result, &checked.replay), (Unreadable, &None));
        assert_says(&checked.detail, words);
    }
}
