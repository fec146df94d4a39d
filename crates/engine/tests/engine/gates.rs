//! Gates that are switched off.

use broker_engine::{
    Gate::{self, *},
    Link, Scenario, State, Status, Story, Verdict, Verification, VerifyResult, json,
};
use serde_json::json;

use crate::{assert_says, custom, failed, random, state};

#[test]
fn a_gate_that_is_off_still_fails_and_no_longer_counts() {
    let deletion = state("production-delete&without=high_impact");
    let decision = deletion.decide();
    assert_eq!((decision.verdict, decision.main_cause().unwrap().gate), (Verdict::Deny, Identity));
    assert_eq!(failed(&deletion), ["high_impact", "identity", "isolation", "retry", "approval"]);
    assert!(decision.blockers().map(|result| result.gate).eq([Identity, Isolation, Retry, Approval]));

    let held = state("production-delete&without=identity,high_impact").decide();
    assert_eq!((held.verdict, held.whole_verdict), (Verdict::Hold, Verdict::Deny));
    assert_says(&held.weakening().unwrap(), "Impact, Identity are off. The whole broker says: Deny.");
    assert_eq!(state("production-delete").decide().weakening(), None);
}

#[test]
fn a_failure_that_counts_never_hides_under_one_that_does_not() {
    let cause = |off| {
        state(&format!("lab-canary&recovery_verified=false&without={off}")).decide().gate(Approval).unwrap().caused_by
    };
    assert_eq!(["recovery", "approval", "recovery,approval"].map(cause), [None, Some(Recovery), Some(Recovery)]);
}

#[test]
fn the_record_says_that_the_broker_was_weakened() {
    let record = state("scope-drift&without=identity,scope").run(&[]).unwrap();
    let (file, decision) = (record.json(), &record.json()["decision"]);
    assert_eq!(
        [
            &decision["verdict"],
            &decision["whole_verdict"],
            &decision["without"],
            &decision["gates"][Scope as usize]["status"]
        ],
        [&json!("allow"), &json!("deny"), &json!(["scope", "identity"]), &json!("fail")]
    );
    assert_eq!(file["capability"]["weakened"], true);
    assert_says(&file["limits"][0], "weakened");
    assert_says(&file["events"][2]["summary"], "The whole broker says: Deny");
    assert_says(&record.file_name(), "scope-drift-weakened-allow");
    assert_says(&Verification::of(file.clone()).detail, "(without scope, identity), where the whole broker gives deny");

    let (whole, needless) = (state("lab-canary").record(), state("lab-canary&without=scope").record());
    assert_eq!((&whole.json()["decision"]["without"], whole.json()["capability"].get("weakened")), (&json!([]), None));
    assert_eq!(needless.json()["capability"]["weakened"], true);
    assert_ne!(needless.json()["capability"]["token"], whole.json()["capability"]["token"]);
}

#[test]
fn a_weakened_record_cannot_be_passed_off_as_whole() {
    let record = state("scope-drift&without=scope").run(&[]).unwrap();
    for (path, value) in [
        ("/decision/without", json!([])),
        ("/input/without", json!([])),
        ("/decision/whole_verdict", json!("allow")),
        ("/run/harm", json!([])),
        ("/run/estate/holdings/0/read", json!(0)),
        ("/policy_version", json!(1)),
    ] {
        let mut forged = record.json().clone();
        json::unseal(&mut forged);
        *forged.pointer_mut(path).unwrap() = value;
        assert_eq!(Verification::of(json::seal(forged)).result, VerifyResult::Mismatch, "{path}");
    }
}

#[test]
fn a_link_lists_the_gates_in_one_normal_form() {
    for typed in ["identity,scope", "Scope,+identity,scope.", "scope&without=identity", "window,none,scope%2Cidentity"]
    {
        let link = Link::from(state(&format!("lab-canary&without={typed}")));
        assert_eq!(link.to_string(), "scenario=lab-canary&without=scope,identity");
    }
    assert_eq!(state("lab-canary&without="), state("lab-canary"));
    assert_ne!(state("lab-canary&without=scope"), state("lab-canary"));
    assert_says(&"without=scope,scoop".parse::<Link>().unwrap_err(), "without: “scoop” is not a known gate");
}

#[test]
fn a_gate_that_a_scenario_has_off_can_be_restored() {
    let scenario = custom(|file| file["without"] = json!(["window", "Scope"])).unwrap();
    assert_eq!(
        (&scenario.to_json()["without"], &scenario.to_json()["version"]),
        (&json!(["scope", "window"]), &json!(2))
    );
    assert_eq!(custom(|_| {}).unwrap().to_json()["version"], 1);

    let mut state = State::new(scenario);
    state.switch_gate(Scope, true);
    assert_eq!(state.without(), [Window]);
    for _ in 0..2 {
        assert_eq!(Link::from(state.clone()).to_string().parse::<Link>().unwrap().state, state);
        assert_eq!(Verification::of(state.record().json().clone()).replay.unwrap().state(), &state);
        state.restore_gates();
    }
    assert!(Gate::ALL.iter().all(|gate| state.is_gate_on(*gate)));
}

#[test]
fn any_weakened_state_travels_whole_and_changes_no_gates_finding() {
    let mut ran_at_l3 = 0;
    for (state, mut rng) in random::weakened_states(14, 600) {
        let mut whole = state.clone();
        whole.restore_gates();
        let (decision, whole) = (state.decide(), whole.decide());
        let findings = |decision: &broker_engine::Decision| json::value(&decision.gates);
        assert_eq!((findings(&decision), decision.whole_verdict), (findings(&whole), whole.verdict));
        let counted =
            whole.gates.iter().filter(|result| result.status == Status::Fail && state.is_gate_on(result.gate));
        assert_eq!(decision.verdict, counted.map(|result| result.gate.fails_to()).max().unwrap_or(Verdict::Allow));

        assert_eq!(Link::from(state.clone()).to_string().parse::<Link>().unwrap().state, state);
        let saved = Scenario::from_json(&state.to_scenario_json(Story { title: "t", ..Story::default() })).unwrap();
        assert_eq!(State::new(saved).decide(), decision);
        let record = state.run(&random::faults(&mut rng, &state)).unwrap();
        ran_at_l3 += usize::from(decision.level == broker_engine::Level::L3 && record.run().unwrap().changes > 0);
        let checked = Verification::of_file(json::pretty(record.json()).as_bytes());
        assert_eq!((checked.result, checked.replay), (VerifyResult::Verified, Some(record)));
    }
    assert!(ran_at_l3 > 20, "{ran_at_l3}");
}
