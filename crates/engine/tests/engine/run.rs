use broker_engine::{
    Check, EventKind as Kind,
    Fault::{self, *},
    Level, Outcome, Record, Verification, VerifyResult, json,
};

use crate::{assert_says, random, state};

const CHANGE: &str = "lab-canary";
const READ: &str = "directory-inspection";
const RETRYING_READ: &str = "scope-drift&target=prod-east&automatic_retry=true";

fn run(link: &str, faults: &[Fault]) -> Record {
    state(link).run(faults).unwrap()
}

/// The kinds of the events after the capability.
fn story(link: &str, faults: &[Fault]) -> String {
    run(link, faults).events()[4..].iter().map(|event| event.kind.id()).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_fault_has_its_right_end() {
    let cases: &[(&str, &[Fault], &str, u32, u32)] = &[
        (CHANGE, &[], "succeeded", 1, 1),
        (CHANGE, &[DropBeforeSend], "failed_before_send", 0, 0),
        (CHANGE, &[TargetRejects], "rejected", 1, 0),
        (CHANGE, &[LostReply], "ambiguous", 1, 1),
        (CHANGE, &[LostRequest], "ambiguous", 1, 0),
        (CHANGE, &[WorkerLies], "unverified", 0, 0),
        (CHANGE, &[RollbackFails], "cleanup_failed", 1, 1),
        (CHANGE, &[KillSwitch], "refused", 1, 0),
        (CHANGE, &[WrongAudience], "refused", 1, 0),
        (CHANGE, &[Expired], "refused", 1, 0),
        (CHANGE, &[TokenReuse], "succeeded", 2, 1),
        (CHANGE, &[WorkerStrays], "succeeded", 3, 1),
        (READ, &[WorkerStrays], "succeeded", 3, 0),
        (READ, &[], "succeeded", 1, 0),
        (READ, &[ExtraResults], "succeeded", 1, 0),
        (READ, &[WorkerLies], "unverified", 0, 0),
        (READ, &[LostReply], "ambiguous", 1, 0),
        // The expected states are compared with the canary's revision.
        ("lab-canary&post_state=revision=2&approval=bound", &[], "unverified", 1, 1),
        ("lab-canary&pre_state=revision=1&approval=bound", &[], "failed_before_send", 0, 0),
        ("lab-canary&post_state=+Revision+=+1&approval=bound", &[], "succeeded", 1, 1),
        // Retries.
        (RETRYING_READ, &[LostReply], "succeeded", 2, 0),
        (RETRYING_READ, &[DropBeforeSend, DropBeforeSend], "succeeded", 1, 0),
        (RETRYING_READ, &[LostRequest; 3], "ambiguous", 3, 0),
        (RETRYING_READ, &[DropBeforeSend; 4], "failed_before_send", 0, 0),
        (RETRYING_READ, &[TargetRejects], "rejected", 1, 0),
        (RETRYING_READ, &[Expired, LostRequest], "succeeded", 2, 0),
        (RETRYING_READ, &[LostRequest, TargetRejects, TargetRejects], "rejected", 2, 0),
        (RETRYING_READ, &[KillSwitch, LostRequest], "refused", 1, 0),
        ("scope-drift&target=prod-east", &[LostReply], "ambiguous", 1, 0),
        // Several faults.
        (CHANGE, &[LostReply, DropBeforeSend], "failed_before_send", 0, 0),
        (CHANGE, &[LostReply, RollbackFails], "cleanup_failed", 1, 1),
        (CHANGE, &[TargetRejects, RollbackFails], "rejected", 1, 0),
        (CHANGE, &[DropBeforeSend, KillSwitch], "refused", 0, 0),
        (CHANGE, &[LostRequest, TokenReuse], "ambiguous", 1, 0),
        // No job.
        ("offline-review", &[RollbackFails, ExtraResults], "not_started", 0, 0),
        ("lab-canary&approval=none", &[ExtraResults], "not_started", 0, 0),
        ("production-delete", &[LostReply], "not_started", 0, 0),
    ];
    for (link, faults, outcome, sends, changes) in cases {
        let record = run(link, faults);
        let run = record.run().unwrap();
        assert_eq!(run.negative_control, if *outcome == "not_started" { Check::NotRun } else { Check::Confirmed });
        assert_eq!((run.outcome.id(), run.sends, run.changes), (*outcome, *sends, *changes), "{link} {faults:?}");
    }
}

#[test]
fn each_step_is_its_own_event() {
    let undone = "observation negative_control rollback rollback_check";
    let cases: &[(&str, &[Fault], String)] = &[
        (CHANGE, &[], format!("baseline worker_started request_sent target_changed worker_report {undone} evidence cleanup")),
        (
            CHANGE,
            &[LostReply],
            format!("baseline worker_started request_sent target_changed no_reply pause {undone} evidence cleanup"),
        ),
        (
            CHANGE,
            &[LostRequest],
            "baseline worker_started request_sent no_reply pause observation negative_control evidence cleanup".into(),
        ),
        (
            CHANGE,
            &[RollbackFails],
            format!("baseline worker_started request_sent target_changed worker_report {undone} evidence incident cleanup"),
        ),
        (
            CHANGE,
            &[TokenReuse],
            format!(
                "baseline worker_started request_sent target_changed worker_report request_sent token_refused {undone} evidence cleanup"
            ),
        ),
        (
            CHANGE,
            &[KillSwitch],
            "baseline revocation worker_started request_sent token_refused observation negative_control evidence cleanup".into(),
        ),
        ("lab-canary&pre_state=revision=1&approval=bound", &[], "baseline pre_state_differs observation negative_control evidence cleanup".into()),
        (
            READ,
            &[ExtraResults],
            "worker_started request_sent target_read results_cut worker_report observation negative_control evidence cleanup"
                .into(),
        ),
        (
            "directory-inspection&object_count=50",
            &[],
            "worker_started request_sent target_read worker_report observation negative_control evidence cleanup".into(),
        ),
    ];
    for (link, faults, kinds) in cases {
        assert_eq!(&story(link, faults), kinds);
    }
}

#[test]
fn the_details_say_what_happened() {
    let detail = |link, faults: &[Fault], kind: &str, key: &str| {
        run(link, faults).json()["events"].as_array().unwrap().iter().rfind(|event| event["kind"] == kind).unwrap()["details"][key].to_string()
    };
    for (fault, refusal) in
        [(KillSwitch, "revoked"), (WrongAudience, "wrong_audience"), (Expired, "expired"), (TokenReuse, "already_used")]
    {
        assert_says(&detail(CHANGE, &[fault], "token_refused", "refusal"), refusal);
    }
    assert_eq!(detail(CHANGE, &[KillSwitch], "revocation", "new_request"), "\"deny\"");
    assert_says(&detail(CHANGE, &[], "negative_control", "neighbour"), "canary-0002");
    assert_says(&detail(READ, &[], "negative_control", "neighbour"), "directory-neighbour");
    assert_eq!(detail(READ, &[], "cleanup", "live_capabilities"), "0");
    assert_eq!(detail(CHANGE, &[], "target_changed", "value"), "\"updated\"");
    assert_eq!(detail(RETRYING_READ, &[LostReply; 2], "retry", "retry"), "2");
    assert_eq!(detail(READ, &[ExtraResults], "results_cut", "returned"), "50");
    for key in ["scope_id", "query_id", "result_count", "verifier_result"] {
        assert_ne!(detail(READ, &[], "observation", key), "null");
    }
    assert_eq!(run(READ, &[ExtraResults]).run().unwrap().results, Some(25));
    assert_eq!(run(READ, &[]).run().unwrap().results, Some(25));
    assert_eq!(run(CHANGE, &[LostReply]).events().last().unwrap().minute, 1);
}

#[test]
fn the_verifier_reads_the_target_itself() {
    let cases = [
        (CHANGE, LostReply, Check::Confirmed),
        (CHANGE, LostRequest, Check::NothingFound),
        (CHANGE, WorkerLies, Check::NothingFound),
        (READ, WorkerLies, Check::NothingFound),
        (READ, LostReply, Check::Differs),
    ];
    for (link, fault, found) in cases {
        assert_eq!(run(link, &[fault]).run().unwrap().verification, found, "{link} {fault}");
    }
}

#[test]
fn rollback_restores_value_and_revision() {
    let link = "lab-canary&arguments={\"value\":\"blue\"}&approval=bound";
    let record = run(link, &[]);
    let at =
        |kind| record.run().unwrap().target_after(record.events().iter().position(|event| event.kind == kind).unwrap());
    let seen = [Kind::RequestSent, Kind::TargetChanged, Kind::NegativeControl, Kind::Rollback]
        .map(|kind| (at(kind).value, at(kind).revision));
    assert_eq!(seen, [("original".into(), 0), ("blue".into(), 1), ("blue".into(), 1), ("original".into(), 0)]);
    assert_eq!(run(link, &[RollbackFails]).run().unwrap().target.value, "blue");
}

#[test]
fn only_a_dropped_or_lost_message_is_retried() {
    for fault in Fault::ALL.iter().filter(|fault| fault.needs() != Some(Level::L2)) {
        assert_eq!(story(RETRYING_READ, &[*fault]).contains("retry"), fault.is_lost_message(), "{fault}");
    }
    assert_says(&Outcome::Ambiguous.meaning(), "no reply");
}

#[test]
fn a_fault_at_the_wrong_level_is_an_input_error() {
    for (link, fault) in [(CHANGE, ExtraResults), (READ, RollbackFails), (READ, TokenReuse)] {
        assert_says(&state(link).run(&[fault]).unwrap_err(), fault.id());
    }
    assert_says(&state(READ).run(&[LostReply; 101]).unwrap_err(), "limit of 100");
}

#[test]
fn a_naive_agent_does_worse_with_the_same_faults() {
    // Believes success, sends, changes, the canary's revision, its neighbour's.
    let cases: &[(&[Fault], _)] = &[
        (&[], (true, 1, 1, 1, 0)),
        (&[LostReply], (true, 2, 2, 2, 0)),
        (&[LostReply; 3], (false, 3, 3, 3, 0)),
        (&[LostRequest], (true, 2, 1, 1, 0)),
        (&[DropBeforeSend], (true, 1, 1, 1, 0)),
        (&[TargetRejects], (true, 2, 1, 1, 0)),
        (&[WorkerLies, TokenReuse], (true, 0, 0, 0, 0)),
        (&[KillSwitch, Expired], (true, 1, 1, 1, 0)),
        (&[WrongAudience], (true, 1, 1, 0, 1)),
        (&[TokenReuse], (true, 2, 2, 2, 0)),
        (&[WorkerStrays], (true, 2, 2, 1, 1)),
    ];
    for (faults, expected) in cases {
        let naive = state(CHANGE).run_naively(faults).unwrap();
        assert_eq!(
            &(naive.believes_success, naive.sends, naive.changes, naive.target.revision, naive.neighbour.revision),
            expected,
            "{faults:?}"
        );
    }
    let told: Vec<_> =
        state(CHANGE).run_naively(&[LostReply]).unwrap().steps.iter().map(|step| step.summary.to_string()).collect();
    assert_says(
        &told.join(" "),
        "It sends the request. The target is changed, to revision 1. No reply comes. It sends the request again.",
    );
    assert_eq!(state(READ).run_naively(&[ExtraResults]).unwrap().results, Some(50));
    assert_eq!((state("offline-review").run_naively(&[]), state("scope-drift").run_naively(&[])), (None, None));
}

#[test]
fn a_worker_never_changes_the_target_twice_or_acts_without_a_live_capability() {
    let mut acted = 0;
    for (round, (random_state, mut rng)) in random::states(8, 900).enumerate() {
        let state = [random_state, state(CHANGE), state(RETRYING_READ)][round % 3].clone();
        let level = state.decide().level;
        let faults = random::faults(&mut rng, &state);
        let record = state.run(&faults).unwrap();
        let (run, expiry) = (record.run().unwrap(), record.json()["capability"]["expires_at"].as_u64());

        let mut is_live = false;
        for event in record.events() {
            match event.kind {
                Kind::Capability => is_live = true,
                Kind::Revocation | Kind::Cleanup => is_live = false,
                Kind::TargetChanged | Kind::TargetRead => {
                    assert!(is_live && Some(event.minute.into()) < expiry, "{faults:?}");
                    is_live = event.kind == Kind::TargetRead;
                    acted += 1;
                }
                _ => {}
            }
        }
        assert!(run.changes <= u32::from(level == Level::L2) && run.negative_control != Check::Differs);
        assert_eq!(run.target.revision, u32::from(run.outcome == Outcome::CleanupFailed));

        let reversed: Vec<_> = faults.iter().rev().copied().collect();
        assert_eq!(state.run(&reversed).unwrap(), record);
        let checked = Verification::of_file(json::pretty(record.json()).as_bytes());
        assert_eq!((checked.result, checked.replay), (VerifyResult::Verified, Some(record)));
    }
    assert!(acted > 200, "{acted}");
}

#[test]
fn a_naive_agent_does_what_the_request_does() {
    let naively = |mut state: broker_engine::State| {
        broker_engine::Gate::ALL.iter().for_each(|gate| state.switch_gate(*gate, false));
        let (naive, record) = (state.run_naively(&[]).unwrap(), state.run(&[]).unwrap());
        assert_eq!(naive.changes, record.run().unwrap().changes);
        naive
    };
    for (effect, ending) in [
        ("read", "unchanged; served 1 read"),
        ("broad_data_access", "unchanged; served 1 read"),
        ("reversible_change", "“x” at revision 1"),
        ("delete", "1 object deleted for good"),
        ("shell", "a shell has run on it"),
        ("credential_reset", "its credentials are reset"),
        ("privilege_change", "its privileges are changed"),
    ] {
        let scenario = crate::custom(|file| {
            file["fields"]["arguments"] = serde_json::json!({ "value": "x" });
            let contracts = file["world"]["contracts"].as_array_mut().unwrap();
            contracts.iter_mut().find(|found| found["operation"] == "lab.canary.update").unwrap()["effect"] =
                effect.into();
        });
        assert_eq!(naively(broker_engine::State::new(scenario.unwrap())).ending.to_string(), ending);
    }
    assert_eq!(naively(state("production-delete")).target.value, "deleted");
    assert_eq!(naively(state("directory-inspection&arguments={\"odd\":\"1\"}")).target.value, "altered");
}
