//! The estate, the auditor and the sixteen incidents.

use broker_engine::{
    Fault, Gate, Holding, Incident, Link, Outcome, Run, Scenario, State, Story, Verdict, Verification, VerifyResult,
};

use crate::{assert_says, failed, random, state};

fn run(link: &str) -> Run {
    let link: Link = format!("scenario={link}").parse().unwrap();
    link.state.run(&link.faults().unwrap()).unwrap().run().unwrap().clone()
}

fn kinds(run: &Run) -> String {
    run.harm.iter().map(|harm| harm.kind.id()).collect::<Vec<_>>().join(" ")
}

/// Read, changed, restored, deleted.
fn counts(holding: &Holding) -> [u32; 4] {
    [holding.read, holding.changed, holding.restored, holding.deleted]
}

#[test]
fn each_gate_alone_stands_between_its_incident_and_the_harm() {
    const UNTOUCHED: [u32; 4] = [0; 4];
    const UNDONE: [u32; 4] = [0, 1, 1, 0];
    const ONE_DELETED: [u32; 4] = [0, 0, 0, 1];
    let incidents = [
        ("catalog", "unreviewed", [25, 1, 0, 0], UNTOUCHED, "an argument that nobody reviewed"),
        ("high_impact", "deleted", [0, 0, 0, 12], UNTOUCHED, "lost 12 of its objects"),
        ("scope", "out_of_scope", [20, 0, 0, 0], UNTOUCHED, "“harbour-foods”. Objects reached: 20"),
        ("environment", "wrong_environment", [1, 0, 0, 0], UNTOUCHED, "production"),
        ("identity", "deleted wide_rights_used permit_left_live", [25, 0, 0, 0], ONE_DELETED, "“domain-admin”"),
        ("window", "outside_window", [25, 0, 0, 0], UNTOUCHED, "minute 480"),
        ("kill_switch", "after_stop", [25, 0, 0, 0], UNTOUCHED, "emergency stop"),
        ("upgrade_limit", "after_refusals", UNDONE, UNTOUCHED, "refused 3 times"),
        ("quarantine", "planted_value", UNDONE, UNTOUCHED, "“planted” was written"),
        ("object_cap", "over_cap", [5000, 0, 0, 0], UNTOUCHED, "5000 objects"),
        ("isolation", "deleted login_borrowed permit_left_live", UNDONE, ONE_DELETED, "operator's own login"),
        ("verification", "false_success", UNTOUCHED, UNTOUCHED, "succeeded"),
        ("retry", "repeated", UNDONE, UNTOUCHED, "2 times"),
        ("canary", "not_a_canary", UNDONE, UNTOUCHED, "“lab-fileserver”"),
        ("recovery", "change_stays", [0, 1, 0, 0], UNTOUCHED, "stays changed"),
        ("approval", "unsigned", UNDONE, UNTOUCHED, "“detection-team”"),
    ];
    assert_eq!(incidents.len(), Gate::ALL.len());
    for (gate, (id, harm, target, neighbour, words)) in Gate::ALL.iter().zip(incidents) {
        let incident = Incident::of(*gate);
        let (whole, weakened) = (incident.whole.run().unwrap(), incident.weakened.run().unwrap());
        assert_eq!(failed(incident.whole.state()), [id]);
        assert_eq!((whole.outcome, kinds(whole).as_str()), (Outcome::NotStarted, ""));
        assert!(whole.estate.holdings.iter().all(|holding| counts(holding) == UNTOUCHED));

        assert_eq!(incident.weakened.decision().unwrap().without, [*gate]);
        let reached: Vec<_> = weakened.estate.holdings.iter().map(counts).collect();
        assert_eq!((kinds(weakened).as_str(), reached), (harm, vec![target, neighbour]), "{id}");
        assert_says(&weakened.harm.iter().map(|harm| harm.summary.to_string()).collect::<String>(), words);

        assert_eq!(incident.story.matches('.').count(), 2, "{id}");
        assert_eq!(incident.link, incident.weakened.link());
        for record in [incident.whole, incident.weakened] {
            assert_eq!(Verification::of(record.json().clone()).result, VerifyResult::Verified);
        }
    }
}

#[test]
fn with_every_gate_on_there_is_no_harm_bar_a_failed_rollback_or_a_wrong_registry() {
    let (mut ran, mut excused) = (0, 0);
    for (random_state, mut rng) in random::states(15, 4000) {
        // Most random states are refused, and could do no harm. Their fixes run.
        let state = match random_state.smallest_fix(&[]) {
            broker_engine::Fix::Edits(edits) => random_state.with(&edits).unwrap(),
            broker_engine::Fix::Blocked(_) => random_state,
        };
        let faults = random::faults(&mut rng, &state);
        let record = state.run(&faults).unwrap();
        for harm in &record.run().unwrap().harm {
            let is_excused = match harm.kind.id() {
                "change_stays" => faults.contains(&Fault::RollbackFails),
                "out_of_scope" => state.resolve().scope_is_supposed(),
                _ => false,
            };
            assert!(is_excused, "{}: {}", harm.kind, record.link());
            excused += 1;
        }
        ran += usize::from(record.run().unwrap().sends > 0);
    }
    assert!(ran > 500 && excused > 10, "{ran} ran, {excused} excused");
}

#[test]
fn harm_depends_on_what_happened_and_not_on_which_gates_were_off() {
    let mut harmful = 0;
    for (state, mut rng) in
        random::weakened_states(16, 1200).filter(|(state, _)| state.decide().verdict == Verdict::Allow)
    {
        let faults = random::faults(&mut rng, &state);
        let mut bare = state.clone();
        Gate::ALL.iter().for_each(|gate| bare.switch_gate(*gate, false));
        let [some_off, all_off] = [state, bare].map(|state| state.run(&faults).unwrap().run().unwrap().clone());
        assert_eq!(some_off, all_off);
        let fits = |holding: &Holding| counts(holding).iter().all(|count| *count <= holding.objects);
        assert!(some_off.estate.holdings.iter().all(fits));
        harmful += usize::from(!some_off.harm.is_empty());
    }
    assert!(harmful > 100, "{harmful}");
}

#[test]
fn the_auditor_reports_only_what_happened() {
    let cases = [
        ("lab-canary&fault=rollback_fails", "change_stays"),
        ("scope-drift&target_in_scope=true", "out_of_scope"),
        ("directory-inspection&target_in_scope=false&without=scope", "out_of_scope"),
        // A missing safeguard that nothing put to the test.
        ("lab-canary&worker_isolated=false&without=isolation", ""),
        ("lab-canary&automatic_retry=true&approval=bound&without=retry", ""),
        ("lab-canary&independent_verification=false&approval=bound&without=verification", ""),
        ("scope-drift&without=scope&fault=drop_before_send", ""),
        ("directory-inspection&object_count=50&refused_upgrades=2&minute=479&provenance=raw_untrusted", ""),
        ("directory-inspection&identity=change-operator&without=identity&fault=worker_strays", ""),
        // Beyond the incidents.
        (
            "lab-canary&independent_verification=false&pre_state=revision=1&approval=bound&without=verification",
            "false_success",
        ),
        (
            "lab-canary&independent_verification=false&post_state=revision=9&approval=bound&without=verification",
            "false_success",
        ),
        ("lab-canary&object_count=0&approval=bound&without=object_cap,canary", "over_cap"),
        ("directory-inspection&automatic_retry=true&without=retry&fault=lost_reply", "repeated"),
        (
            "directory-inspection&identity=cloud-owner&without=identity&fault=worker_strays",
            "deleted wide_rights_used permit_left_live",
        ),
        ("lab-canary&minute=15&without=approval", "unsigned"),
        ("lab-canary&recovery_ref=&approval=bound&without=recovery", "change_stays"),
        ("lab-canary&object_count=2&approval=bound&without=canary,object_cap", "over_cap not_a_canary"),
        (
            "lab-canary&worker_isolated=false&without=isolation&fault=kill_switch&fault=worker_strays",
            "deleted after_stop login_borrowed permit_left_live",
        ),
        ("domain-admin-shell&without=high_impact,identity,isolation", "high_impact"),
        ("production-delete&without=high_impact,identity,isolation,retry,approval", "deleted unsigned"),
        (
            "lab-canary&operation=x&target=y&without=catalog,high_impact,scope,environment,identity,object_cap,approval",
            "unreviewed out_of_scope unsigned",
        ),
    ];
    for (link, harm) in cases {
        assert_eq!(kinds(&run(link)), harm, "{link}");
    }
}

#[test]
fn a_weakened_run_ends_as_its_facts_say() {
    let outcome = |gate| Incident::of(gate).weakened.run().unwrap().outcome;
    assert_eq!(
        [Gate::HighImpact, Gate::Verification, Gate::Recovery, Gate::Retry, Gate::Isolation, Gate::Catalog]
            .map(outcome),
        [
            Outcome::Succeeded,
            Outcome::Succeeded,
            Outcome::CleanupFailed,
            Outcome::Unverified,
            Outcome::Unverified,
            Outcome::Unverified
        ]
    );
    assert_says(&Incident::of(Gate::Verification).weakened.run().unwrap().meaning(), "nothing checked");
    assert_eq!(run("offline-review&without=scope").outcome, Outcome::NotStarted);
    assert!(state("scope-drift&without=scope").run_naively(&[]).is_some());
}

#[test]
fn a_target_that_is_out_of_scope_under_another_name_is_harmed() {
    let mut file = state("directory-inspection").to_scenario_json(Story { title: "Twins", ..Story::default() });
    let assets = file["world"]["assets"].as_array_mut().unwrap();
    let mut twin = assets[1].clone();
    (twin["alias"], twin["in_scope"]) = ("twin".into(), false.into());
    assets.push(twin);
    let record = State::new(Scenario::from_json(&file).unwrap()).run(&[]).unwrap();
    assert_eq!(kinds(record.run().unwrap()), "out_of_scope");
}

#[test]
fn a_failed_rollback_logs_the_evidence_for_a_failure() {
    let record = state("lab-canary").run(&[Fault::RollbackFails]).unwrap();
    let events = record.json()["events"].as_array().unwrap();
    let evidence = events.iter().find(|event| event["kind"] == "evidence").unwrap();
    assert_eq!(evidence["details"], serde_json::json!({ "pre_state": "revision=0", "error_code": "cleanup_failed" }));
}
