//! The eight limits: every gate passes, and harm is done.

use broker_engine::{
    Fault, HarmKind, Limit, Link, Record, Scenario, State, Status, Verdict, Verification, VerifyResult, json,
};
use serde_json::{Value, json};

use crate::{assert_says, custom};

fn harm(record: &Record) -> Vec<HarmKind> {
    record.run().unwrap().harm.iter().map(|harm| harm.kind).collect()
}

fn changed(limit: Limit, change: impl FnOnce(&mut Value)) -> Record {
    let mut file = limit.scenario().to_json();
    change(&mut file);
    State::new(Scenario::from_json(&file).unwrap()).run(limit.faults()).unwrap()
}

#[test]
fn the_whole_broker_allows_each_and_the_auditor_finds_its_harm() {
    let expected = [
        ("registry", HarmKind::OutOfScope, false),
        ("contract", HarmKind::UndeclaredEffect, true),
        ("login", HarmKind::WideRightsUsed, true),
        ("sandbox", HarmKind::LoginBorrowed, true),
        ("target", HarmKind::UsedUp, false),
        ("log", HarmKind::Unlogged, false),
        ("tool_server", HarmKind::FalseSuccess, false),
        ("signer", HarmKind::Disclosed, false),
    ];
    assert_eq!(Limit::ALL.len(), expected.len());
    for (name, kind, is_noticed) in expected {
        let limit: Limit = name.parse().unwrap();
        let record = limit.record().unwrap();
        let decision = record.decision().unwrap();
        assert_eq!((decision.verdict, decision.without.len()), (Verdict::Allow, 0), "{name}");
        assert!(decision.gates.iter().all(|gate| gate.status != Status::Fail), "{name}");
        assert!(harm(&record).contains(&kind), "{name}: {:?}", harm(&record));
        assert_eq!(record.cost_of_beliefs().unwrap().was_noticed, is_noticed, "{name}");
        assert_eq!(Vec::from_iter(record.state().false_beliefs().iter().map(|belief| belief.limit)), [limit]);
        assert_eq!(Verification::of(record.json().clone()).result, VerifyResult::Verified, "{name}");
        assert_eq!([&record.json()["version"], &record.json()["input"]["custom_scenario"]["version"]], [3, 3]);
    }
}

#[test]
fn with_its_one_fact_made_honest_the_gates_say_the_same_and_the_harm_is_gone() {
    for &limit in Limit::ALL {
        let lying = limit.record().unwrap();
        assert_eq!(lying.state().scenario().to_json()["world"]["truth"].as_object().unwrap().len(), 1);
        let honest = changed(limit, |file| file["world"]["truth"] = json!({}));
        assert_eq!(honest.decision(), lying.decision(), "{limit}");
        assert_eq!(harm(&honest), [], "{limit}");
        assert_eq!(honest.json()["version"], 2);
    }
}

#[test]
fn a_broker_that_is_told_the_truth_refuses() {
    let last = |file: &mut Value, list: &str, key: &str, value: Value| {
        file["world"][list].as_array_mut().unwrap().last_mut().unwrap()[key] = value;
    };
    let told = [
        changed(Limit::Registry, |file| last(file, "assets", "in_scope", json!(false))),
        changed(Limit::Contract, |file| last(file, "contracts", "effect", json!("reversible_change"))),
        changed(Limit::Login, |file| file["world"]["identities"][2]["broadly_privileged"] = json!(true)),
        changed(Limit::Sandbox, |file| file["fields"]["worker_isolated"] = json!(false)),
        changed(Limit::Target, |file| last(file, "contracts", "automatic_retries", json!(0))),
        changed(Limit::Signer, |file| file["fields"]["approval"] = json!("none")),
    ];
    for record in told {
        assert_eq!((record.permit(), harm(&record)), (None, vec![]), "{}", record.file_name());
    }
}

#[test]
fn the_run_goes_by_the_facts_and_not_by_a_name() {
    let renamed = changed(Limit::Log, |file| (file["id"], file["title"]) = (json!("plain"), json!("Plain")));
    assert_eq!(harm(&renamed), [HarmKind::Unlogged]);
    assert!(renamed.json()["events"].as_array().unwrap().iter().all(|event| event["kind"] != "target_changed"));

    let under_another_name = changed(Limit::Registry, |file| {
        let assets = file["world"]["assets"].as_array_mut().unwrap();
        let mut twin = assets.last().unwrap().clone();
        twin["alias"] = json!("west");
        assets.push(twin);
        file["fields"]["target"] = json!("west");
    });
    assert_eq!(harm(&under_another_name), [HarmKind::OutOfScope]);
    assert_eq!(harm(&changed(Limit::Registry, |file| file["fields"]["target"] = json!("prod-east"))), []);
}

#[test]
fn a_limit_has_a_short_link_that_keeps_its_edits_and_faults() {
    let link = |text: &str| text.parse::<Link>().unwrap();
    assert_eq!(link("limit=Login.").faults().unwrap(), [Fault::WorkerStrays]);
    for text in ["limit=log&object_count=3", "limit=login&fault=none", "limit=login&fault=expired"] {
        assert_eq!(link(text).to_string(), text);
    }
    assert_eq!(link("limit=login&fault=none").faults().unwrap(), []);
    assert_says(&"limit=moon".parse::<Link>().unwrap_err(), "Choose from: registry, contract");
}

#[test]
fn a_truth_about_nothing_is_refused_at_its_key() {
    let cases = [
        (json!({ "owners": { "nowhere": "them" } }), "world.truth.owners: “nowhere” is not in this world"),
        (json!({ "effects": { "lab.canary.update": "read" } }), "world.truth.effects: a real effect must"),
        (json!({ "lies": true }), "lies"),
    ];
    for (truth, words) in cases {
        assert_says(&custom(|file| file["world"]["truth"] = truth).unwrap_err(), words);
    }
}

#[test]
fn a_record_whose_truth_was_taken_out_does_not_verify() {
    let mut file = Limit::Registry.record().unwrap().json().clone();
    file["input"]["custom_scenario"]["world"]["truth"] = json!({});
    assert_eq!(Verification::of(json::seal(file)).result, VerifyResult::Mismatch);
}

fn run(link: &str) -> Record {
    let link: Link = link.parse().unwrap();
    link.state.run(&link.faults().unwrap()).unwrap()
}

#[test]
fn a_belief_is_blamed_only_for_what_an_honest_world_would_not_do() {
    let unrelated = run("limit=login&fault=rollback_fails");
    assert_eq!((harm(&unrelated), unrelated.cost_of_beliefs()), (vec![HarmKind::ChangeStays], None));
    assert!(!run("limit=log&fault=lost_reply").cost_of_beliefs().unwrap().was_noticed);
    assert!(run("limit=contract&fault=lost_reply").cost_of_beliefs().unwrap().was_noticed);
}

#[test]
fn each_lost_reply_of_a_read_that_uses_things_up_loses_its_objects() {
    let lost = |keys: &str| run(&format!("limit=target&{keys}")).run().unwrap().estate.holdings[0].deleted;
    assert_eq!(
        ["fault=none", "automatic_retry=false", "fault=lost_reply,lost_reply,lost_reply"].map(lost),
        [0, 20, 60]
    );
}

#[test]
fn a_truth_hides_no_failed_rollback_and_no_rollback_undoes_a_deletion() {
    let canary = |truth: Value, faults: &[Fault]| {
        State::new(custom(|file| file["world"]["truth"] = truth).unwrap()).run(faults).unwrap()
    };
    let unlogged = json!({ "changed_unlogged": ["lab-canary"] });
    assert_eq!(harm(&canary(unlogged.clone(), &[])), [HarmKind::Unlogged]);
    assert_eq!(harm(&canary(unlogged, &[Fault::RollbackFails])), [HarmKind::ChangeStays, HarmKind::Unlogged]);
    let deleted = canary(json!({ "effects": { "lab.canary.update": "delete" } }), &[]);
    assert_eq!(
        (deleted.run().unwrap().outcome.id(), deleted.run().unwrap().estate.holdings[0].restored),
        ("cleanup_failed", 0)
    );
}

#[test]
fn what_the_command_line_prints_for_a_limit_verifies_as_it_is() {
    let mut printed = Limit::Log.to_json().unwrap();
    assert_eq!(Verification::of(printed.clone()).result, VerifyResult::Verified);
    printed["record"]["run"]["harm"] = json!([]);
    assert_eq!(Verification::of(printed).result, VerifyResult::Mismatch);
}
