//! "Your operation", against what its specification says of each effect in each environment.
#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

use broker_engine::{
    Effect, Environment, Field, Gate, InputError, Level, Link, Scenario, State, Verdict, Verification, VerifyResult,
    json, policy_contract_for,
};
use broker_teaching::{BrokerPart, OperationDesign, OwnAnswers, OwnOperation, OwnQuestion, UNKNOWN};
use serde_json::{Value, json};

fn read(change: impl FnOnce(&mut Value)) -> Result<OwnOperation, InputError> {
    let mut file = json::read(include_bytes!("../../../tests/frozen/v1/design.json")).unwrap();
    change(&mut file);
    OwnOperation::from_json(&file)
}

fn design(change: impl FnOnce(&mut Value)) -> OperationDesign {
    read(change).unwrap().design().unwrap()
}

fn failed(state: &State) -> Vec<&'static str> {
    state.decide().failures().map(|result| result.gate.id()).collect()
}

/// Each one that can exist, with its level and its steps' levels.
fn every_design() -> Vec<(OperationDesign, Level, Vec<Level>)> {
    use Level::*;
    let mut designs = Vec::new();
    for (&effect, &environment) in
        Effect::ALL.iter().flat_map(|effect| Environment::ALL.iter().map(move |place| (effect, place)))
    {
        let expected = match (effect.id(), environment.id()) {
            ("none", "offline") => Some((L0, vec![L0])),
            ("read", _) => Some((L1, vec![L1])),
            ("broad_data_access", _) => Some((L3, vec![L0, L1])),
            ("none", _) | (_, "offline") => None,
            ("reversible_change", "lab") => Some((L2, vec![L2])),
            ("reversible_change", _) => Some((L3, vec![L0, L1, L2])),
            _ => Some((L3, vec![L0, L1])),
        };
        let own = read(|file| {
            (file["effect"], file["environment"], file["object_count"]) = (json!(effect), json!(environment), json!(7))
        });
        match expected {
            Some((level, steps)) => designs.push((own.unwrap().design().unwrap(), level, steps)),
            None => assert_eq!(own.unwrap_err().place(), "effect", "{effect} in {environment}"),
        }
    }
    designs
}

#[test]
fn each_step_is_allowed_and_harmless_and_none_is_at_l3() {
    let designs = every_design();
    assert_eq!(designs.len(), 17);
    for (design, level, steps) in designs {
        assert_eq!(design.level(), level);
        assert_eq!(Vec::from_iter(design.steps.iter().map(|step| step.state.resolve().level())), steps);
        for step in &design.steps {
            assert_eq!(step.expected(), (Verdict::Allow, vec![]), "{:?}", design.own);
            assert_eq!(step.state.run_without_faults().run().unwrap().harm, []);
        }
    }
}

#[test]
fn each_test_gets_its_verdict_from_its_own_gate_and_differs_in_one_thing() {
    for (design, level, steps) in every_design() {
        let highest = *steps.last().unwrap();
        let cap = if highest == Level::L2 { vec![Gate::ObjectCap, Gate::Canary] } else { vec![Gate::ObjectCap] };
        let all = [
            (true, "allowed", Verdict::Allow, vec![]),
            (true, "scope", Verdict::Deny, vec![Gate::Scope]),
            (true, "ambient_identity", Verdict::Deny, vec![Gate::Identity]),
            (highest >= Level::L1, "cap", Verdict::Hold, cap),
            (highest >= Level::L1, "retry", Verdict::Hold, vec![Gate::Retry]),
            (highest == Level::L2, "stale_approval", Verdict::Hold, vec![Gate::Approval]),
            (highest == Level::L2, "recovery", Verdict::Hold, vec![Gate::Recovery]),
            (level == Level::L3, "high_impact", Verdict::Deny, vec![Gate::HighImpact]),
        ];
        let expected =
            all.into_iter().filter(|(applies, ..)| *applies).map(|(_, name, verdict, gates)| (name, (verdict, gates)));
        assert_eq!(
            Vec::from_iter(design.tests.iter().map(|test| (test.name, test.expected()))),
            Vec::from_iter(expected),
            "{:?}",
            design.own
        );

        let allowed = &design.tests[0].state;
        assert_eq!(allowed, &design.steps.last().unwrap().state);
        for test in design.tests[1..].iter().filter(|test| test.name != "high_impact") {
            let differs =
                |field: &&Field| **field != Field::TargetInScope && test.state.get(**field) != allowed.get(**field);
            assert_eq!(Field::ALL.iter().filter(differs).count(), 1, "{}", test.name);
        }
    }
}

#[test]
fn every_record_verifies_and_opens_by_its_link_and_names_nothing_of_the_built_in_world() {
    let built_in = Scenario::shipped()[0].world();
    let mut names = Vec::from_iter(built_in.assets.iter().map(|asset| asset.alias.as_str()));
    names.extend(built_in.contracts.iter().map(|contract| contract.operation.as_str()));
    names.extend(built_in.identities.iter().map(|identity| identity.name.as_str()).filter(|name| *name != "none"));
    names.extend(["northwind", "snapshot-7", "assessment-team"]);
    for (design, ..) in every_design() {
        let printed = design.to_json();
        let cases =
            ["steps", "tests"].iter().flat_map(|key| printed[key].as_array().unwrap()).map(|case| &case["record"]);
        for record in cases.chain([&printed["today"]]) {
            let checked = Verification::of(record.clone());
            assert_eq!(checked.result, VerifyResult::Verified, "{}", checked.detail);
            let replay = checked.replay.unwrap();
            assert_eq!(&replay.link().to_string().parse::<Link>().unwrap().state, replay.state());
        }
        assert_eq!(Verification::of(printed.clone()).result, VerifyResult::Verified);
        let mut forged = printed.clone();
        forged["tests"][1]["record"]["decision"]["verdict"] = json!("allow");
        let forged = Verification::of(forged);
        assert!(forged.result == VerifyResult::Mismatch && forged.detail.contains("“scope”"), "{}", forged.detail);

        let all = format!("{printed}{}", policy_contract_for(design.today.world()).unwrap());
        assert_eq!(names.iter().find(|name| all.contains(**name)), None);
    }
}

#[test]
fn the_laptop_fails_today_at_seven_gates_and_what_is_missing_stands_in_building_order() {
    let laptop = design(|_| ());
    assert_eq!(
        failed(&laptop.today),
        ["high_impact", "identity", "quarantine", "isolation", "verification", "retry", "approval"]
    );
    let parts = |design: OperationDesign| Vec::from_iter(design.missing().into_iter().map(|(part, _)| part));
    use BrokerPart::*;
    assert_eq!(parts(laptop), [Contracts, Registry, WorkersAndLogins, Denials, Approval, Records]);
    assert_eq!(parts(design(|file| file["today"]["recovery_verified"] = json!(false))).last(), Some(&Rehearsal));
}

#[test]
fn what_is_unknown_counts_as_the_worse_answer_and_good_answers_leave_nothing_missing() {
    let in_lab = |today: Value| design(|file| (file["environment"], file["today"]) = (json!("lab"), today));
    let all = ["identity", "quarantine", "isolation", "verification", "retry", "canary", "recovery", "approval"];
    assert_eq!(failed(&in_lab(json!({})).today), all);
    let careful = json!({
        "identity": " Narrow", "worker_isolated": true, "independent_verification": true, "recovery_verified": true,
        "automatic_retry": false, "approval": "bound", "provenance": "trusted",
    });
    assert_eq!(failed(&in_lab(careful.clone()).today), ["canary"]);
    let read = |count: Value| {
        design(|file| (file["effect"], file["object_count"], file["today"]) = (json!("read"), count, careful.clone()))
    };
    assert_eq!(read(json!(30)).missing(), []);
    assert_eq!(failed(&read(Value::Null).today), ["object_cap"]);

    // What the design itself adds is missing, however good the answers are.
    use BrokerPart::*;
    let parts = design(|file| file["today"] = careful.clone()).missing().into_iter().map(|(part, _)| part);
    assert_eq!(Vec::from_iter(parts), [Contracts, Registry, WorkersAndLogins, Denials]);
}

#[test]
fn an_l3_request_has_its_steps_whatever_its_target() {
    for target in ["prod-east", "my-box", "", &"x".repeat(120)] {
        let state = format!("operation=cloud.resource.delete&target={target}").parse::<Link>().unwrap().state;
        let steps = OwnOperation::of_request(&state).unwrap().design().unwrap().steps;
        assert_eq!(Vec::from_iter(steps.iter().map(|step| step.name)), ["plan", "check"], "{target}");
    }
}

#[test]
fn a_mistake_is_named_at_its_key() {
    let cases = [
        ("/today/identity", json!("root"), "today.identity"),
        ("/today/approval", json!(true), "today.approval"),
        ("/today/worker_isolated", json!("perhaps"), "today.worker_isolated"),
        ("/today", json!({ "kill_switch": true }), "kill_switch"),
        ("/effect", json!("write"), "effect"),
        ("/target", json!("  "), "target"),
        ("/operation", json!("x".repeat(101)), "operation"),
        ("/object_count", json!(0), "object_count"),
        ("/object_count", json!(4_294_967_295_u32), "object_count"),
    ];
    for (path, value, key) in cases {
        let error = read(|file| *file.pointer_mut(path).unwrap() = value).unwrap_err();
        assert!(error.to_string().contains(key), "{error}");
    }
}

#[test]
fn the_frozen_link_holds_the_frozen_file() {
    let link: broker_teaching::Link = include_str!("../../../tests/frozen/v1/link-own.txt").parse().unwrap();
    assert_eq!(OwnOperation::from_link_value(link.option(broker_teaching::LinkKey::Own).unwrap()), read(|_| ()));
}

#[test]
fn answers_start_at_the_worst_and_are_whole_only_when_every_question_that_matters_has_one() {
    let mut answers = OwnAnswers::default();
    assert_eq!((answers.questions().len(), answers.so_far().unwrap().level()), (10, Level::L3));
    [("title", "T"), ("operation", "o"), ("target", "t")].iter().for_each(|(key, name)| answers.set(key, name));
    while let Some(question) = answers.first_open_question() {
        assert_eq!(answers.whole(), None);
        answers.set(question.id(), UNKNOWN);
    }
    let own = answers.whole().unwrap();
    assert_eq!((own.environment, own.effect, own.object_count), (Environment::Production, Effect::Shell, None));

    answers.set("object_count", "5,000");
    assert_eq!(answers.whole().unwrap().object_count, Some(5000));
    answers.set("object_count", "many");
    assert!(answers.mistakes()[0].to_string().contains("from 1 to 100,000,000"));
    assert_eq!(answers.first_open_question(), Some(OwnQuestion::ObjectCount));
    [("environment", "offline"), ("effect", "delete")].iter().for_each(|(key, answer)| answers.set(key, answer));
    assert_eq!(answers.first_open_question(), Some(OwnQuestion::Effect));
    assert!(answers.so_far().unwrap().as_run_today().is_ok());

    let laptop = read(|_| ()).unwrap();
    assert_eq!(OwnAnswers::of(&laptop).whole(), Some(laptop));
}
