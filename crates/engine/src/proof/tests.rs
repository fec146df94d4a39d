use serde_json::json;

use super::*;
use crate::{
    fields::{edit::Edit, setup::ApprovalKind},
    link::Link,
    scenario::file::Story,
};

/// The built-in world, cut down to one operation of each level so that a debug build walks it quickly.
fn small_world() -> Scenario {
    let mut file = State::new(Scenario::find("lab-canary").unwrap())
        .to_scenario_json(Story { title: "Small", ..Story::default() });
    for (list, kept) in [("contracts", json!([2, 3, 4])), ("assets", json!([2, 5])), ("identities", json!([1, 2, 3]))] {
        let entries = file["world"][list].clone();
        file["world"][list] =
            kept.as_array().unwrap().iter().map(|index| entries[index.as_u64().unwrap() as usize].clone()).collect();
    }
    Scenario::from_json(&file).unwrap()
}

fn finish(mut proof: Proof) -> ProofReport {
    std::iter::repeat_with(|| proof.advance()).flatten().next().unwrap()
}

fn broken(report: &ProofReport) -> Vec<Property> {
    report.properties.iter().filter(|(_, found)| found.count > 0).map(|(property, _)| *property).collect()
}

fn with_judge(judge: fn(&Request<'_>) -> GateSet) -> ProofReport {
    finish(Proof { judge, ..Proof::new(&small_world(), &[]).unwrap() })
}

fn pardon(request: &Request<'_>, gate: Gate, is_pardoned: bool) -> GateSet {
    GateSet(request.failed_gates().0 & !(u32::from(is_pardoned) << gate as u32))
}

#[test]
fn the_real_gates_keep_every_promise_and_each_example_is_stopped_by_its_gate_alone() {
    let report = finish(Proof::new(&small_world(), &[]).unwrap());
    assert!(report.holds() && report.allowed > 0);
    // Counts of 4, 3, 4 and 3 for the operations; 3 targets; 3 identities; 12 safeguards; 5 approvals.
    assert_eq!((report.states, Proof::size(&small_world())), (14 * 3 * 3 * 4096 * 5, report.states));
    for (gate, found) in report.gates.iter().filter(|(gate, _)| !matches!(gate, Gate::Environment)) {
        let example = found.example.as_ref().unwrap();
        assert_eq!(example.request().failed_gates().gates(), [*gate]);
    }
    let edits = |gate: Gate| report.gates[gate as usize].1.example.as_ref().unwrap().edits();
    assert_eq!(edits(Gate::Isolation), [Edit::new(Field::WorkerIsolated, "false")]);
    assert_eq!(edits(Gate::Recovery).len(), 2);
}

#[test]
fn a_window_that_is_one_minute_too_long_is_caught() {
    let report = with_judge(|request| pardon(request, Gate::Window, request.now.setup().minute == 480));
    assert_eq!(broken(&report), [Property::InsideWindow]);
    assert_eq!(
        report.properties[Property::InsideWindow as usize].1.example.as_ref().unwrap().get(Field::Minute),
        "480"
    );
    assert!(!report.holds());
}

#[test]
fn a_gate_that_takes_a_generic_approval_is_caught() {
    let report =
        with_judge(|request| pardon(request, Gate::Approval, request.now.setup().approval == ApprovalKind::Generic));
    assert_eq!(broken(&report), [Property::SafeChange]);
}

#[test]
fn a_gate_that_rewards_a_missing_safeguard_is_caught() {
    let report = with_judge(|request| pardon(request, Gate::Quarantine, !request.now.setup().worker_isolated));
    assert_eq!(broken(&report), [Property::SafeguardsOnlyHelp]);
}

#[test]
fn skipped_gates_let_through_a_state_that_needs_them_all() {
    let skipped = [Gate::HighImpact, Gate::Scope, Gate::KillSwitch];
    let report = finish(Proof::new(&small_world(), &skipped).unwrap());
    assert_eq!(broken(&report), [Property::NoHighImpact, Property::InScope, Property::KillSwitchStops]);
    assert_eq!(report.let_through.unwrap().request().failed_gates().gates(), skipped);
}

/// A read that needs approval, a change that may run only in the lab, a deletion, and one identity that is too broad.
fn world_for_every_gate() -> Scenario {
    let mut file = small_world().to_json();
    let world = &mut file["world"];
    world["contracts"][0]["environments"] = json!(["production"]);
    world["contracts"][0]["needs_approval"] = json!(true);
    world["contracts"][2]["identity_class"] = json!("audit_reader");
    world["identities"][2] = json!({ "name": "wide", "class": "audit_reader", "broadly_privileged": true });
    Scenario::from_json(&file).unwrap()
}

#[test]
fn each_gate_keeps_some_promise_and_the_example_gets_through_without_it() {
    use Property::*;
    let promises: [&[Property]; Gate::ALL.len()] = [
        &[OnlyReviewed],
        &[NoHighImpact],
        &[InScope],
        &[RightEnvironment],
        &[NarrowIdentity, SafeChange],
        &[InsideWindow],
        &[KillSwitchStops],
        &[RefusalsStand],
        &[NoPlantedChange],
        &[Bounded],
        &[Isolated],
        &[Verified],
        &[SafeChange],
        &[SafeChange],
        &[SafeChange],
        &[SafeChange, SensitiveReadSigned],
    ];
    for (gate, promises) in Gate::ALL.iter().zip(promises) {
        let report = finish(Proof::new(&world_for_every_gate(), &[*gate]).unwrap());
        assert_eq!(broken(&report), promises, "{gate}");
        for example in report.properties.iter().filter_map(|(_, found)| found.example.as_ref()) {
            let decision = example.decide();
            assert_eq!((decision.verdict, decision.whole_verdict), (Verdict::Allow, gate.fails_to()));
        }
    }
}

#[test]
fn a_second_name_for_an_object_that_is_out_of_scope_is_caught() {
    let mut file = small_world().to_json();
    let mut twin = file["world"]["assets"][0].clone();
    (twin["alias"], twin["in_scope"]) = (json!("twin"), json!(false));
    file["world"]["assets"].as_array_mut().unwrap().push(twin);
    let report = finish(Proof::new(&Scenario::from_json(&file).unwrap(), &[]).unwrap());
    assert_eq!(broken(&report), [Property::InScope]);
}

#[test]
fn a_world_with_too_many_states_is_refused() {
    let mut file = small_world().to_json();
    let identity = |number| json!({ "name": format!("identity-{number}"), "class": "none" });
    file["world"]["identities"].as_array_mut().unwrap().extend((0..300).map(identity));
    assert!(Proof::new(&Scenario::from_json(&file).unwrap(), &[]).unwrap_err().to_string().contains("200 million"));
}

/// This is what lets one value stand for its class.
#[test]
fn the_gates_cannot_tell_a_state_from_the_one_that_stands_for_its_class() {
    let values: &[(Field, &[&str])] = &[
        (
            Field::Operation,
            &[
                "artifact.hypothesis.review",
                "directory.object.inspect",
                "cloud.inventory.list",
                "lab.canary.update",
                "storage.bulk.export",
                "",
                "other",
            ],
        ),
        (
            Field::Target,
            &[
                "saved-artifacts",
                " CORP.local",
                "prod-east-2",
                "lab-canary",
                "lab-canary-2",
                "lab-fileserver",
                "",
                "cоrp.local",
            ],
        ),
        (Field::ObjectCount, &["0", "1", "2", "3", "49", "50", "51", "199", "200", "201", "100001", "1000000000"]),
        (Field::Arguments, &["{}", r#"{"value":"x"}"#, r#"{"attribute":"x"}"#, r#"{"prefix":"x","other":"y"}"#]),
        (Field::PreState, &["", "revision=0"]),
        (Field::Identity, &["none", "audit-reader", "lab-operator", "change-operator", "domain-admin"]),
        (Field::RecoveryRef, &["", " \u{a0}", "snapshot-7", "other"]),
        (Field::Provenance, &["trusted", "raw_untrusted", "reader_output", "checked_output"]),
        (Field::Minute, &["0", "1", "14", "15", "16", "470", "479", "480", "490", "1000000"]),
        (Field::RefusedUpgrades, &["0", "1", "2", "3", "4", "1000000"]),
        (Field::Approval, &["none", "generic", "bound", "bound", "bound"]),
    ];
    let mut rng = fastrand::Rng::with_seed(10);
    for _ in 0..4000 {
        let mut state = State::new(rng.choice(Scenario::shipped()).unwrap().clone());
        for _ in 0..rng.usize(..12) {
            let field = *rng.choice(Field::ALL).unwrap();
            let choices =
                values.iter().find(|(known, _)| *known == field).map_or(&["true", "false"][..], |(_, choices)| choices);
            let _ = state.set(field, rng.choice(choices).unwrap());
        }
        let stand_in = state.clone().with(&Point::of(&state).edits(state.world())).unwrap();
        assert_eq!(stand_in.request().failed_gates(), state.request().failed_gates(), "{}", Link::from(state));
    }
}
