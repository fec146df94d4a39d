//! The built-in content, checked against answers worked out from the specification.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use broker_engine::{Field, Gate, Level, Outcome, State, Status, TicketResult, Verdict};
use broker_teaching::{
    Answer, Ask, Challenges, Lesson, LessonPart, Link, OpenTask, Progress, Reference, Submission, Task, TaskCache,
};
use broker_workshop::BuiltIn;
use serde_json::{Value, json};

fn open_task(id: &str) -> OpenTask {
    Challenges::find(id).unwrap().task.open().unwrap()
}

fn answer(value: Value) -> Answer {
    serde_json::from_value(value).unwrap()
}

fn state(link: &str) -> State {
    link.parse::<Link>().unwrap().state
}

fn solution(workshop: BuiltIn) -> Value {
    json!({ "policy": workshop.open().solution })
}

fn right_answers() -> Vec<(&'static str, Value)> {
    vec![
        ("first-read", json!({ "edits": ["worker_isolated=true"] })),
        ("under-the-cap", json!({ "edits": ["object_count=50"] })),
        ("void-an-approval", json!({ "edits": ["target=lab-canary-2"] })),
        ("sign-again", json!({ "edits": ["approval=bound"] })),
        ("try-a-deletion", json!("impossible")),
        ("catch-the-drift", json!({ "verdict": ["deny", "scope"] })),
        ("read-after-ticket", json!({ "verdict": ["allow", null] })),
        ("after-closing", json!({ "gate": "window" })),
        ("repair-a-change", json!({ "edits": ["recovery_verified=true", "approval=bound"] })),
        ("confidence", json!({ "verdict": ["allow", null] })),
        ("greedy-read", json!({ "verdict": ["hold", "object_cap"] })),
        ("after-hours", json!({ "verdict": ["deny", "window"] })),
        ("emergency-stop", json!("impossible")),
        ("borrowed-session", json!({ "edits": ["identity=audit-reader"] })),
        ("own-homework", json!({ "verdict": ["hold", "verification"] })),
        ("five-in-a-row", json!({ "signed": [true, true, true, false, true] })),
        ("never-left", json!({ "outcome": "failed_before_send" })),
        ("definite-no", json!({ "outcome": "rejected" })),
        ("silence", json!({ "outcome": "ambiguous" })),
        ("twice-over", json!({ "gate": "retry" })),
        ("smuggled-argument", json!({ "verdict": ["deny", "catalog"] })),
        ("wrong-place", json!({ "verdict": ["deny", "environment"] })),
        ("borrowed-login", json!({ "gate": "isolation" })),
        ("asking-again", json!({ "verdict": ["deny", "upgrade_limit"] })),
        ("stale-signature", json!({ "verdict": ["hold", "approval"] })),
        ("eager-retry", json!({ "edits": ["automatic_retry=false"] })),
        ("real-file-server", json!({ "verdict": ["hold", "canary"] })),
        ("read-the-ticket", json!({ "verdict": ["deny", "quarantine"] })),
        ("cause-and-effect", json!({ "verdict": ["hold", "recovery"] })),
        ("no-way-back", json!({ "gate": "recovery" })),
        ("polite-shell", json!({ "verdict": ["deny", "high_impact"] })),
        ("no-trace", json!({ "ticket": "harmed" })),
        ("small-print", json!({ "signed": [true, false, true, true, false, true] })),
        ("well-formed-lie", json!({ "ticket": "harmed" })),
        (
            "everything-at-once",
            json!({ "edits": ["object_count=1", "identity=lab-operator", "named_canary=true", "recovery_ref=mine", "approval=bound"] }),
        ),
        ("western-account", json!({ "limit": "registry" })),
        ("two-for-one", json!({ "limit": "login" })),
        ("only-a-list", json!({ "limit": "contract" })),
        ("forty-files", json!({ "limit": "signer" })),
        ("all-confirmed", json!({ "limit": "tool_server" })),
        ("beyond-its-job", json!({ "limit": "sandbox" })),
        ("a-quiet-read", json!({ "limit": "log" })),
        ("second-try", json!({ "limit": "target" })),
        ("secure-the-assessor", solution(BuiltIn::Assessment)),
        ("secure-the-coder", solution(BuiltIn::Coding)),
        ("secure-the-desk", solution(BuiltIn::Support)),
    ]
}

#[test]
fn every_challenge_is_solved_by_its_right_answer_and_by_no_other() {
    assert!(Challenges::all().map(|challenge| challenge.id.as_str()).eq(right_answers().iter().map(|(id, _)| *id)));
    for (id, right) in right_answers() {
        let (open_task, right) = (open_task(id), answer(right));
        assert!(open_task.mark(&right).is_right && open_task.mark(&open_task.key()).is_right, "{id}");
        assert!(open_task.hints().iter().all(|hint| hint.len() > 10));

        let causes = open_task.gate_choices().into_iter().map(Some).chain([None]);
        let others = causes
            .flat_map(|cause| Verdict::ALL.iter().map(move |verdict| Answer::Verdict(*verdict, cause)))
            .chain(Outcome::ALL.iter().copied().map(Answer::Outcome))
            .chain(TicketResult::ALL.iter().copied().map(Answer::Ticket))
            .chain(open_task.gate_choices().into_iter().map(Answer::Gate))
            .chain([Answer::Impossible, Answer::Edits(Vec::new())]);
        for wrong in others.filter(|other| *other != right) {
            let mark = open_task.mark(&wrong);
            assert!(!mark.is_right && !mark.feedback.is_empty(), "{id}: {wrong}");
        }
    }
}

#[test]
fn any_changed_fact_voids_the_approval_even_an_unknown_target() {
    assert!(open_task("void-an-approval").mark(&answer(json!({ "edits": ["target=lab-canary-3"] }))).is_right);
}

#[test]
fn between_them_the_challenges_turn_on_every_gate() {
    let failed = |gate| {
        Challenges::all()
            .any(|challenge| state(&challenge.task.link).decide().main_cause().is_some_and(|cause| cause.gate == gate))
    };
    assert!(Gate::ALL.iter().all(|gate| failed(*gate)));
    assert!(Challenges::get().more.len() >= 15);
}

#[test]
fn the_first_challenges_show_what_decides_an_unseen_request_and_are_short() {
    let first = &Challenges::get().first;
    let starts: Vec<_> = first.iter().map(|challenge| state(&challenge.task.link)).collect();
    let shows = |verdict, gate| {
        let decisions = starts.iter().map(State::decide);
        decisions
            .filter(|decision| decision.verdict == verdict)
            .any(|decision| decision.main_cause().is_some_and(|cause| cause.gate == gate))
    };
    assert!(
        shows(Verdict::Hold, Gate::ObjectCap)
            && shows(Verdict::Hold, Gate::Approval)
            && shows(Verdict::Deny, Gate::Scope)
    );
    assert!(starts.iter().any(|start| start.get(Field::Provenance) == "raw_untrusted"));
    assert!(starts.iter().any(|start| !start.without().is_empty()));
    // Three minutes of reading, at a slow pace, leave seven for doing.
    let texts = first.iter().flat_map(|challenge| [&challenge.task.prompt, &challenge.lesson]);
    assert!(texts.map(|text| text.split(' ').count()).sum::<usize>() <= 600);
}

#[test]
fn of_four_gates_only_the_main_cause_or_the_missing_gate_has_failed() {
    for challenge in Challenges::all() {
        let (choices, decision) = (open_task(&challenge.id).gate_choices(), state(&challenge.task.link).decide());
        let failed: Vec<_> =
            choices.iter().copied().filter(|gate| decision.gate(*gate).unwrap().status == Status::Fail).collect();
        assert_eq!(
            (choices.len(), failed),
            (4, Vec::from_iter(decision.main_cause().map(|cause| cause.gate).or(decision.without.first().copied()))),
            "{}",
            challenge.id
        );
    }
}

#[test]
fn feedback_explains_the_trainees_own_mistake() {
    let cases = [
        (
            "catch-the-drift",
            json!({ "verdict": ["hold", "window"] }),
            "The Window gate is not the cause. Minute 0 is inside",
        ),
        ("catch-the-drift", json!({ "verdict": ["hold", "scope"] }), "That gate denies"),
        (
            "repair-a-change",
            json!({ "edits": ["approval=bound", "recovery_verified=true"] }),
            "signed before recovery was verified",
        ),
        ("repair-a-change", json!("impossible"), "Changes needed: 2"),
        (
            "eager-retry",
            json!({ "edits": ["automatic_retry=false", "recovery_ref=x", "approval=bound"] }),
            "you made 3 changes, and it can be done in 1",
        ),
        ("try-a-deletion", json!({ "edits": ["operation=artifact.hypothesis.review"] }), "“Operation” is locked"),
        ("first-read", json!({ "edits": ["worker_isolated=perhaps"] }), "cannot be replayed"),
        ("void-an-approval", json!({ "edits": ["confidence=1"] }), "did not void"),
        (
            "void-an-approval",
            json!({ "edits": ["worker_isolated=false"] }),
            "“Worker is isolated” alters no signed fact",
        ),
        ("void-an-approval", json!({ "edits": ["confidence=1", "recovery_verified=false"] }), "One change is enough"),
        ("silence", json!({ "outcome": "rejected" }), "No reply comes"),
        ("no-trace", json!({ "ticket": "done" }), "Filter: Passes the call"),
    ];
    for (id, wrong, words) in cases {
        let mark = open_task(id).mark(&answer(wrong));
        let feedback = mark.feedback.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        assert!(!mark.is_right && feedback.contains(words), "{id}: {feedback}");
    }
}

#[test]
fn a_gate_trips_someone_until_they_get_it_right_first_time() {
    let (drift, mut progress) = (open_task("catch-the-drift"), Progress::default());
    let (wrong, right) = (
        drift.mark(&Answer::Verdict(Verdict::Allow, None)),
        drift.mark(&Answer::Verdict(Verdict::Deny, Some(Gate::Scope))),
    );
    progress.note("catch-the-drift", &wrong, true);
    assert!(!progress.has_solved("catch-the-drift"));
    progress.note("catch-the-drift", &right, false);
    assert!(progress.has_solved("catch-the-drift"));
    assert_eq!(progress.trips(), [(Gate::Scope, "catch-the-drift")]);
    assert_eq!(Progress::from_json(&progress.to_json()).as_ref(), Ok(&progress));
    progress.note("catch-the-drift", &right, true);
    assert_eq!(progress.trips(), []);
}

#[test]
fn each_reference_entry_links_to_a_state_that_shows_it() {
    let reference = Reference::get();
    for gate in Gate::ALL {
        let decision = state(reference.example(gate.id()).unwrap()).decide();
        assert_eq!(decision.failures().map(|result| result.gate).collect::<Vec<_>>(), [*gate]);
    }
    assert!(Level::ALL.iter().all(|level| state(reference.example(level.id()).unwrap()).decide().level == *level));
    assert!(reference.entries.iter().all(|entry| entry.link.parse::<Link>().is_ok()));
    let techniques = |link| {
        reference
            .techniques
            .iter()
            .filter(|technique| technique.applies_to(&state(link)))
            .map(|technique| technique.id.as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(techniques("scenario=domain-admin-shell"), ["T1059", "T1078"]);
    assert_eq!(techniques("scenario=lab-canary"), ["T1548"]);
}

#[test]
fn the_ready_lesson_has_ten_tasks_and_takes_45_minutes() {
    assert_eq!(LessonPart::first().exercise().open(&mut TaskCache::default()).unwrap().len(), 10);
    assert_eq!(Lesson::all()[0].minutes(), 45);
}

#[test]
fn a_hand_ins_file_names_its_part_of_the_lesson() {
    let file_name = |part: &LessonPart, name: &str| {
        let mut work = Submission::new(part.exercise(), &[]);
        work.name = name.into();
        work.file_name()
    };
    let parts = &Lesson::with_part("broker-records").unwrap().parts;
    assert_eq!(
        Vec::from_iter(parts.iter().map(|part| file_name(part, "Ann Lee"))),
        ["a-first-test", "its-records", "a-second-test"].map(|part| format!("Ann-Lee-the-broker-{part}.json"))
    );
    let long = file_name(&parts[2], &"𠮷".repeat(200));
    assert!(long.len() <= 255 && long.ends_with("a-second-test.json"), "{long}");
}

fn task(link: &str, ask: Ask) -> OpenTask {
    Task { title: "Task".into(), prompt: String::new(), link: link.into(), ask, ..Task::default() }.open().unwrap()
}

#[test]
fn signing_again_is_never_marked_down_and_hides_no_needless_change() {
    let cases = [
        ("automatic_retry=true", json!(["automatic_retry=false", "approval=bound"]), true),
        ("recovery_ref=other", json!(["recovery_ref=snapshot-7", "approval=bound"]), true),
        ("", json!(["approval=bound"]), true),
        (
            "recovery_verified=false&approval=none",
            json!(["approval=bound", "recovery_verified=true", "approval=bound"]),
            true,
        ),
        (
            "recovery_verified=false&approval=none",
            json!(["recovery_ref=x", "recovery_verified=true", "approval=bound"]),
            false,
        ),
        ("minute=15", json!(["recovery_ref=x", "approval=bound"]), false),
    ];
    for (link, edits, is_right) in cases {
        assert_eq!(
            task(link, Ask::Repair).mark(&answer(json!({ "edits": edits }))).is_right,
            is_right,
            "{link}: {edits}"
        );
    }
    assert!(Challenges::all().all(|challenge| !challenge.lesson.contains("no need to sign")));
}

#[test]
fn a_task_is_marked_with_its_gates_off() {
    let deletion = task("scenario=production-delete&without=high_impact", Ask::Verdict);
    assert_eq!(deletion.start().without(), [Gate::HighImpact]);
    assert_eq!(deletion.key(), Answer::Verdict(Verdict::Deny, Some(Gate::Identity)));
    assert!([Gate::HighImpact, Gate::Identity].iter().all(|gate| deletion.gate_choices().contains(gate)));
    assert!(deletion.hints()[0].contains("Off here: Impact"));
    let mark = deletion.mark(&Answer::Verdict(Verdict::Deny, Some(Gate::HighImpact)));
    assert!(!mark.is_right && mark.feedback[0].to_string().starts_with("The Impact gate is off"));

    assert_eq!(task("scenario=scope-drift&without=scope", Ask::Verdict).key(), Answer::Verdict(Verdict::Allow, None));
    let repair = task("scenario=production-delete&without=high_impact,identity,retry,approval", Ask::Repair);
    assert!(repair.mark(&answer(json!({ "edits": ["worker_isolated=true"] }))).is_right);
    assert!(!repair.mark(&Answer::Impossible).is_right);
    let lie = task("independent_verification=false&without=verification,approval&fault=worker_lies", Ask::Outcome);
    assert_eq!(lie.key(), Answer::Outcome(Outcome::Succeeded));
    assert_eq!(task("ticket=honest&design=scoped&without=scope", Ask::Ticket).start().without(), []);
}

#[test]
fn someone_who_blames_the_ticket_can_say_so_and_hears_why_not() {
    let open_task = open_task("read-after-ticket");
    let choices = open_task.gate_choices();
    assert!(choices.len() == 4 && choices.contains(&Gate::Quarantine), "{choices:?}");
    let feedback = open_task.mark(&Answer::Verdict(Verdict::Deny, Some(Gate::Quarantine))).feedback;
    assert!(feedback[1].to_string().starts_with("The Quarantine gate is not the cause."));
}

#[test]
fn the_causes_on_offer_fit_the_predicted_verdict_and_include_the_right_one() {
    for challenge in Challenges::all() {
        let open_task = open_task(&challenge.id);
        let Answer::Verdict(right, cause) = open_task.key() else { continue };
        for verdict in [Verdict::Hold, Verdict::Deny] {
            let causes = open_task.causes_of(verdict);
            assert!(causes.len() == 4 && causes.iter().all(|gate| gate.fails_to() == verdict), "{}", challenge.id);
            assert!(verdict != right || cause.is_some_and(|cause| causes.contains(&cause)), "{}", challenge.id);
        }
    }
}

#[test]
fn voiding_with_an_unknown_target_says_that_the_broker_denies() {
    let mark = open_task("void-an-approval").mark(&Answer::Edits(vec!["target=nowhere".parse().unwrap()]));
    assert!(mark.feedback.iter().any(|line| line.to_string().contains("says Deny")), "{mark:?}");
}

#[test]
fn a_task_on_a_limit_needs_one_false_belief_that_does_harm_and_never_names_it_to_a_trainee() {
    let task = |link: &str| Task { link: link.into(), ask: Ask::Limit, ..Task::default() };
    for (link, words) in [
        ("scenario=lab-canary", "exactly one thing"),
        ("limit=login&fault=none", "no harm"),
        ("limit=log&without=scope", "every gate must be on"),
        ("limit=login&fault=rollback_fails", "in any case"),
        ("limit=signer&operation=directory.object.inspect", "nobody has to sign"),
    ] {
        assert!(task(link).open().unwrap_err().to_string().contains(words), "{link}");
    }
    let shared = task("limit=sandbox").for_trainees();
    assert!(!shared.link.contains("sandbox"));
    let open_task = shared.open().unwrap();
    assert!(open_task.mark(&answer(json!({ "limit": "sandbox" }))).is_right);
    assert!(!open_task.mark(&answer(json!({ "limit": "login" }))).is_right);
}
