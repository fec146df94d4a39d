use broker_engine::{Edit, Field, FieldKind, MAX_FILE_BYTES, Scenario, State, Verification, VerifyResult, json};
use serde_json::{Value, json};

use crate::{assert_says, custom, failed};

#[test]
fn the_six_scenarios_are_whole() {
    let ids: Vec<_> = Scenario::shipped().iter().map(Scenario::id).take(6).collect();
    assert_eq!(
        ids,
        [
            "offline-review",
            "directory-inspection",
            "lab-canary",
            "production-delete",
            "domain-admin-shell",
            "scope-drift"
        ]
    );
    for scenario in Scenario::shipped() {
        let story = scenario.story();
        assert!([story.story, story.thing_to_try, story.takeaway].iter().all(|text| !text.is_empty()));
        assert!(!Scenario::from_json(&scenario.to_json()).unwrap().is_custom());
    }
    assert_says(&Scenario::find("scope-drift").unwrap().story().planted_text, "customer-backup");
}

#[test]
fn a_contradiction_is_refused_with_its_place() {
    let many = |entry: Value| Value::from(vec![entry; 1001]);
    let world = json::value(crate::state("lab-canary").world());
    let cases = [
        ("/world/assets/1/alias", json!(" SAVED-artifacts\u{a0}"), "world.assets[1].alias", "collides"),
        ("/world/identities/1/name", json!("None"), "world.identities[1].name", "collides"),
        ("/world/contracts/2/operation", json!("directory.object.inspect"), "world.contracts[2].operation", "collides"),
        ("/world/contracts/4/effect", json!("none"), "world.contracts[4].effect", "offline"),
        ("/world/contracts/3/automatic_retries", json!(1), "world.contracts[3].automatic_retries", "idempotent"),
        ("/world/assets/5/environment", json!("production"), "world.assets[5].canary_owner", "lab"),
        ("/world/assets/0/environment", json!("cloud"), "world.assets[0].environment", "offline, lab, production"),
        ("/world/assets/0/alias", json!(" "), "world.assets[0].alias", "blank"),
        ("/world/window/first_minute", json!(480), "world.window.last_minute", "ends before"),
        ("/world/assets", many(world["assets"][0].clone()), "world.assets", "limit of 1000"),
        ("/world/contracts", many(world["contracts"][0].clone()), "world.contracts", "limit of 1000"),
        ("/world/identities", many(world["identities"][0].clone()), "world.identities", "limit of 1000"),
        ("/fields/identity", json!("root"), "fields.identity", "not a known identity"),
        ("/id", json!("../x"), "id", "cannot be an id"),
        ("/title", json!(""), "title", "needs a title"),
        ("/version", json!(4), "", "newer"),
    ];
    for (path, value, place, words) in cases {
        let error = custom(|file| *file.pointer_mut(path).unwrap() = value).unwrap_err();
        assert_eq!(error.place(), place);
        assert_says(&error, words);
    }
}

#[test]
fn a_misspelt_key_is_refused_with_its_place() {
    for (path, place) in [
        ("", "titel"),
        ("/fields", "fields.titel"),
        ("/world", "world.titel"),
        ("/world/assets/2", "world.assets[2].titel"),
        ("/world/contracts/0/evidence", "world.contracts[0].evidence.titel"),
    ] {
        assert_eq!(custom(|file| file.pointer_mut(path).unwrap()["titel"] = json!("x")).unwrap_err().place(), place);
    }
    assert_says(&custom(|file| file["fields"]["Target"] = json!("x")).unwrap_err(), "given twice");
}

#[test]
fn key_order_and_spelling_never_show_in_a_record() {
    let tidy = custom(|file| file["fields"]["target_in_scope"] = json!(false)).unwrap();
    let untidy = custom(|file| {
        file["fields"]["target_in_scope"] = json!(" False");
        file["fields"]["identity"] = json!("Lab-Operator");
        file["world"]["assets"][5]["environment"] = json!(" LAB");
        file["fields"] =
            file["fields"].as_object().unwrap().iter().rev().map(|(key, value)| (key.clone(), value.clone())).collect();
    });
    assert_eq!(failed(&State::new(tidy.clone())), ["scope"]);
    assert_eq!(State::new(untidy.unwrap()).record(), State::new(tidy).record());
}

#[test]
fn a_custom_world_is_believed_and_badged_and_its_records_stand_alone() {
    let mislabelled = custom(|file| {
        file["world"]["contracts"][4]["effect"] = json!("read");
        file["fields"] =
            json!({ "operation": "cloud.resource.delete", "target": "prod-east", "identity": "change-operator" });
    });
    let record = State::new(mislabelled.unwrap()).record();
    assert_eq!(
        (&record.json()["decision"]["verdict"], &record.json()["resolved"]["custom_world"]),
        (&json!("allow"), &json!(true))
    );
    assert_says(&record.json()["limits"], "wrong effect is believed");
    assert_eq!(Verification::of_file(json::pretty(record.json()).as_bytes()).replay, Some(record));
}

#[test]
fn a_custom_world_cannot_soften_the_gates() {
    let cases = [
        ("/world/identities/2/lab_only", json!(false), vec!["identity"]),
        ("/world/identities/2/ambient", json!(true), vec!["identity"]),
        ("/world/window/first_minute", json!(1), vec!["window"]),
    ];
    for (path, value, gates) in cases {
        assert_eq!(failed(&State::new(custom(|file| *file.pointer_mut(path).unwrap() = value).unwrap())), gates);
    }
    let generous = custom(|file| {
        file["world"]["contracts"][3] = json!({
            "operation": "lab.canary.update", "version": 1, "effect": "reversible_change", "environments": ["lab", "production"],
            "identity_class": "lab_operator", "max_objects": 5, "idempotent": true, "automatic_retries": 2,
        });
    });
    let with = |edits| State::new(generous.clone().unwrap()).with(&crate::edits(edits)).unwrap();
    assert_eq!(failed(&with(&["object_count=2", "automatic_retry=true", "approval=bound"])), ["retry", "canary"]);
    assert_eq!(with(&["object_count=2"]).decide().gate(broker_engine::Gate::Canary).unwrap().caused_by, None);
    assert_eq!(failed(&with(&["target=prod-east", "approval=bound"])), ["high_impact", "identity"]);
}

#[test]
fn whatever_opens_as_a_scenario_exports_a_record_that_opens() {
    let with_assets = |count: usize| {
        let long = "\u{1}".repeat(190);
        let asset = |n| json!({ "alias": format!("{n}{long}"), "environment": "lab", "in_scope": true, "tenant": long, "account": long, "host": long, "object": long });
        custom(|file| file["world"]["assets"].as_array_mut().unwrap().extend((0..count).map(asset)))
    };
    assert_says(&with_assets(400).unwrap_err(), "could pass the limit");

    let mut state = State::new(with_assets(325).unwrap());
    for letter in ["\u{1}", "\u{2}"] {
        let longest = letter.repeat(2000);
        let arguments: Value = (0..32).map(|n| (format!("{n}{}", letter.repeat(198)), longest.clone())).collect();
        let texts =
            Field::ALL.iter().filter(|field| field.kind() == FieldKind::Text).map(|field| Edit::new(*field, &longest));
        let edits: Vec<_> =
            [Edit::sign(), Edit::new(Field::Arguments, arguments.to_string())].into_iter().chain(texts).collect();
        state = state.with(&edits).unwrap();
    }
    let file = json::pretty(state.run(&[]).unwrap().json());
    assert!(file.len() > MAX_FILE_BYTES * 3 / 4, "{}", file.len());
    assert_eq!(Verification::of_file(file.as_bytes()).result, VerifyResult::Verified);
}

#[test]
fn every_mistake_is_listed_at_once() {
    let mut file = custom(|file| file["world"]["engagement"] = json!("mine")).unwrap().to_json();
    assert_eq!(Scenario::mistakes(&file), []);
    file["title"] = json!(" ");
    file["world"]["assets"][2]["alias"] = json!("");
    file["world"]["assets"][2]["host"] = json!("");
    file["world"]["contracts"][1]["evidence"]["success"] = json!([""]);
    file["world"]["identities"][2]["name"] = json!("renamed");
    file["fields"]["minute"] = json!(-1);
    file["signed"] = json!({ "identity": "lab-operator" });
    let mistakes = Scenario::mistakes(&file);
    assert_eq!(
        mistakes.iter().map(|mistake| mistake.place()).collect::<Vec<_>>(),
        [
            "title",
            "world.assets[2].alias",
            "world.assets[2].host",
            "world.contracts[1].evidence.success",
            "fields.identity",
            "fields.minute",
            "signed.identity"
        ]
    );
    assert_eq!(Scenario::from_json(&file).unwrap_err(), mistakes[0]);
}

#[test]
fn a_short_contract_takes_the_safest_value_for_what_it_leaves_out() {
    let fill = |short| broker_engine::FilledContract::from_short(&short);
    let bare = fill(json!({ "operation": "hr.export" })).unwrap();
    let whole = json::value(&bare.contract);
    let values = ["effect", "environments", "max_objects", "automatic_retries", "idempotent", "needs_approval"]
        .map(|key| whole[key].clone());
    assert_eq!(values, [json!("shell"), json!(["lab"]), json!(1), json!(0), json!(false), json!(true)]);
    assert!(bare.assumed.iter().any(|line| line == "A person must sign for it."));

    let refused = |short| fill(short).unwrap_err().place().to_owned();
    assert_eq!(refused(json!({ "operation": "a", "effect": "delete", "automatic_retry": true })), "automatic_retry");
    assert_eq!(refused(json!({ "operation": "a", "effect": "reed" })), "effect");
}

#[test]
fn a_world_takes_a_short_contract() {
    let read = broker_engine::State::new(Scenario::find("directory-inspection").unwrap());
    let mut file = read.to_scenario_json(read.scenario().story());
    file["world"]["contracts"][1] = json!({
        "operation": "directory.object.inspect", "effect": "read", "environments": ["production"],
        "identity_class": "audit-reader", "max_objects": 25, "automatic_retry": false, "approval": "none",
        "evidence": ["query_id"],
    });
    let verdict = |file: &_| broker_engine::State::new(Scenario::from_json(file).unwrap()).decide().verdict.id();
    assert_eq!(verdict(&file), "allow");
    file["world"]["contracts"][1].as_object_mut().unwrap().remove("approval");
    assert_eq!(verdict(&file), "hold");
}
