//! What users stored with a release opens whole in every later one. The samples are never regenerated.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod handing_in;

use std::fs;

use broker_engine::{Fault, Gate, Scenario, State, Verdict, Verification, VerifyResult, Worksheet, json};
use broker_teaching::{
    Answer, Exercise, Gradebook, HandIns, Link, LinkKey, Progress, ProgressFile, Resume, Submission, TaskCache,
};
use handing_in::HandingIn;
use serde_json::{Value, json};

/// From `v1/`, unless the name says otherwise.
fn sample(name: &str) -> String {
    let folder = if name.contains('/') { "" } else { "v1/" };
    fs::read_to_string(format!("{}/../../tests/frozen/{folder}{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A JSON sample as it was written, and as people and their editors save it again.
fn saved_again(name: &str) -> Vec<Vec<u8>> {
    let text = sample(name);
    let mut sorted: Value = serde_json::from_str(&text).unwrap();
    sorted.sort_all_objects();
    let variants = [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace("\n  ", "\n\t"),
        format!("{text}\n \n"),
        sorted.to_string(),
        text,
    ];
    variants.map(String::into_bytes).into()
}

fn documents(name: &str) -> impl Iterator<Item = Value> {
    saved_again(name).into_iter().map(|bytes| json::read(&bytes).unwrap())
}

#[test]
fn records_of_every_kind_verify() {
    let kinds = [
        ("decide", "hold at L2"),
        ("run", "allow at L2, ambiguous"),
        ("quarantine", "allow at L2, done"),
        ("custom-world", "hold at L2"),
        // Today's rules give each of these another result.
        ("extra-results", "policy version 1 also gives allow at L1, succeeded"),
        ("wrong-pre-state", "policy version 1 also gives allow at L2, unverified"),
        ("retries-custom-world", "policy version 1 also gives allow at L1, ambiguous"),
    ];
    for (kind, summary) in kinds {
        for bytes in saved_again(&format!("record-{kind}.json")) {
            let checked = Verification::of_file(&bytes);
            assert!(
                checked.result == VerifyResult::Verified && checked.detail.contains(summary),
                "{kind}: {}",
                checked.detail
            );
        }
    }
}

#[test]
fn the_scenario_opens_with_its_world_and_its_void_approval() {
    for document in documents("scenario.json") {
        let state = State::new(Scenario::from_json(&document).unwrap());
        assert_eq!(
            (state.world().engagement.as_str(), state.decide().main_cause().unwrap().code),
            ("eng-clinic-01", "void")
        );
    }
}

#[test]
fn links_open() {
    let link = |name| sample(name).parse::<Link>().unwrap();
    assert_eq!(
        (link("link.txt").state.decide().main_cause().unwrap().code, link("link.txt").faults()),
        ("expired", Ok(vec![Fault::LostReply]))
    );
    assert_eq!(link("link-custom-world.txt").state.decide().verdict, Verdict::Allow);
    let linked = Exercise::from_link_value(link("link-exercise.txt").option(LinkKey::Exercise).unwrap());
    assert_eq!(linked, Exercise::from_json(&documents("exercise.json").next().unwrap()));
}

/// The lesson may be reworded, but its tasks must go on meaning the same.
#[test]
fn work_on_the_first_ready_lesson_scores_as_it_did() {
    let stored = Exercise::from_json(&documents("exercise-basics.json").next().unwrap()).unwrap();
    let (today, open_tasks) =
        (Exercise::from_link_value("basics").unwrap(), stored.open(&mut TaskCache::default()).unwrap());
    let mut perfect = Submission::new(&stored, &open_tasks);
    open_tasks.iter().enumerate().for_each(|(task, open_task)| perfect.attempt(task, open_task.key()));
    assert_eq!(
        perfect.places_of(&today.open(&mut TaskCache::default()).unwrap()),
        (0..10).map(Some).collect::<Vec<_>>()
    );

    let mut hand_ins = HandIns::default();
    hand_ins.add_file("old.json", Ok(sample("submission-basics.json").as_bytes()));
    hand_ins.add_codes(&perfect.to_code());
    let rows = Gradebook::new(&today, &hand_ins).unwrap().rows;
    let seen: Vec<_> =
        rows.iter().map(|row| (row.score(), row.answers.iter().flatten().count(), row.flags.len())).collect();
    assert_eq!(seen, [(Some(1), 2, 0), (Some(10), 10, 0)]);
}

#[test]
fn a_progress_file_opens() {
    for document in documents("progress-file.json") {
        let file = ProgressFile::from_json(&document).unwrap();
        assert_eq!(file.progress.trips(), [(Gate::Scope, "catch-the-drift")]);
        assert_eq!((file.work[0].name.as_str(), file.work[0].answer(2)), ("Trainee 李", Some(&Answer::Impossible)));
    }
}

#[test]
fn the_submission_scores_the_same_as_a_file_and_as_a_code() {
    let files = saved_again("submission.json").into_iter().chain([sample("submission-code.txt").into_bytes()]);
    let exercises: Vec<_> = documents("exercise.json").collect();
    for (bytes, exercise) in files.chain(saved_again("v2/submission.json")).zip(exercises.into_iter().cycle()) {
        let mut hand_ins = HandIns::default();
        hand_ins.add_file("submission (1).JSON", Ok(&bytes));
        let row = Gradebook::new(&Exercise::from_json(&exercise).unwrap(), &hand_ins).unwrap().rows.remove(0);
        let marks: Vec<_> = row.answers.iter().map(|answer| answer.as_ref().map(|(_, is_right)| *is_right)).collect();
        assert_eq!(marks, [Some(true), Some(true), Some(true), Some(false), Some(true), Some(true), None]);
        assert_eq!((row.name.as_str(), row.flags), ("Trainee 李", Vec::new()));
    }
}

#[test]
fn saved_progress_opens() {
    for document in documents("progress.json") {
        let progress = Progress::from_json(&document).unwrap();
        assert!(progress.has_seen_offer && progress.has_solved("try-a-deletion"));
        assert_eq!(progress.trips(), [(Gate::Scope, "catch-the-drift")]);
    }
}

#[test]
fn an_old_record_cannot_be_forged_or_take_on_what_its_rules_lacked() {
    let forgeries = [
        ("/run", "results", json!(25)),
        ("/capability", "result_cap", json!(25)),
        ("/run", "harm", json!([])),
        ("/input", "without", json!(["scope"])),
        ("/input", "faults", json!(["extra_results", "worker_strays"])),
        ("", "policy_version", json!(2)),
        ("", "version", json!(2)),
    ];
    for (path, key, value) in forgeries {
        let mut record = documents("record-extra-results.json").next().unwrap();
        json::unseal(&mut record);
        record.pointer_mut(path).unwrap()[key] = value;
        let checked = Verification::of(json::seal(record));
        assert_eq!(checked.result, VerifyResult::Mismatch, "{key}");
        assert_eq!(checked.replay.is_none(), path == "/input", "{key}");
    }
}

#[test]
fn the_worksheet_gives_an_old_records_own_digest() {
    let (record, mut worksheet) = (documents("record-run.json").next().unwrap(), Worksheet::default());
    worksheet.add("old.json", &Verification::of(record.clone()));
    assert!(worksheet.to_csv().contains(record["digest"].as_str().unwrap()));
}

/// Its three tasks are the same run, answered `unverified`, which was right, then `succeeded` and `refused`.
#[test]
fn an_answer_that_was_right_under_the_first_policy_stays_right() {
    let exercise = Exercise::from_json(&documents("exercise-pre-state.json").next().unwrap()).unwrap();
    let mut file = documents("submission-pre-state.json").next().unwrap();
    let row = |file: &Value| {
        let mut hand_ins = HandIns::default();
        hand_ins.add_file("old.json", Ok(file.to_string().as_bytes()));
        Gradebook::new(&exercise, &hand_ins).unwrap().rows.remove(0)
    };
    assert_eq!((row(&file).score(), row(&file).flags), (Some(1), Vec::new()));
    file["policy_version"] = json!(2);
    assert_eq!(row(&file).score(), Some(0));
}

#[test]
fn the_second_versions_open() {
    for (kind, summary) in [
        ("decide", "hold at L1"),
        ("run", "allow at L2, ambiguous"),
        ("weakened", "unverified, from a weakened broker (without isolation)"),
        ("quarantine", "allow at L2, harmed"),
    ] {
        for bytes in saved_again(&format!("v2/record-{kind}.json")) {
            let checked = Verification::of_file(&bytes);
            assert!(checked.result == VerifyResult::Verified && checked.detail.contains(summary), "{}", checked.detail);
        }
    }
    for document in documents("v2/scenario.json") {
        let decision = State::new(Scenario::from_json(&document).unwrap()).decide();
        assert_eq!((decision.main_cause().unwrap().gate, &decision.without[..]), (Gate::Approval, &[Gate::Window][..]));
    }
    let link: Link = sample("v2/link.txt").parse().unwrap();
    assert_eq!(
        (link.state.without(), link.faults()),
        (vec![Gate::Scope, Gate::Identity], Ok(vec![Fault::WorkerStrays]))
    );

    let mut hand_ins = HandIns::default();
    hand_ins.add_codes(&sample("v2/submission-code.txt"));
    let exercise = Exercise::from_json(&documents("v2/exercise.json").next().unwrap()).unwrap();
    let row = Gradebook::new(&exercise, &hand_ins).unwrap().rows.remove(0);
    assert_eq!((row.name.as_str(), row.score(), row.flags.len()), ("Trainee 李", Some(2), 0));
}

#[test]
fn an_incidents_file_is_verified_only_if_both_its_records_are() {
    let text = sample("v2/incident.json");
    assert!(matches!(broker_teaching::FileKind::of(&text), broker_teaching::FileKind::Record));
    let mut hand_ins = HandIns::default();
    hand_ins.add_file("both.json", Ok(text.as_bytes()));
    assert_eq!(
        (hand_ins.others()[0].result, &hand_ins.others()[0].without[..]),
        (VerifyResult::Verified, &[Gate::Scope][..])
    );
    let csv = hand_ins.worksheet().to_csv();
    assert!(
        ["whole", "weakened"].iter().all(|key| csv.contains(&format!("\"both.json ({key})\",\"verified\""))),
        "{csv}"
    );

    for key in ["whole", "weakened"] {
        let mut file = json::read(text.as_bytes()).unwrap();
        file[key]["run"]["sends"] = json!(9);
        assert_eq!(Verification::of(file.clone()).result, VerifyResult::Mismatch);
        file[key] = Value::Null;
        assert_eq!(Verification::of(file).result, VerifyResult::Unreadable);
    }
}

#[test]
fn the_third_versions_open() {
    for (exercise, work) in documents("v3/exercise.json").zip(saved_again("v3/submission-sitting.json")) {
        let (exercise, mut hand_ins) = (Exercise::from_json(&exercise).unwrap(), HandIns::default());
        hand_ins.add_file("a.json", Ok(&work));
        let row = Gradebook::new(&exercise, &hand_ins).unwrap().rows.remove(0);
        assert_eq!((row.score(), row.written[3].as_str(), row.flags), (Some(6), "Because.", Vec::new()));

        let resumed =
            Resume::read(&sample("v2/resume.txt"), &exercise.open(&mut TaskCache::default()).unwrap()).unwrap();
        assert!(resumed.0.iter().all(|task| task.answer.is_some()) && resumed.0[3].written == "Because.");
    }
}

/// Each line is a link's value, and a hand-in with every answer right.
#[test]
fn what_a_link_names_by_id_goes_on_meaning_the_same() {
    for (value, code) in sample("v3/links-and-codes.txt").lines().map(|line| line.split_once(' ').unwrap()) {
        let (exercise, mut hand_ins) = (Exercise::from_link_value(value).unwrap(), HandIns::default());
        hand_ins.add_codes(code);
        assert_eq!(
            Gradebook::new(&exercise, &hand_ins).unwrap().rows[0].score(),
            Some(exercise.tasks.len()),
            "{}",
            exercise.title
        );
    }
}

#[test]
fn a_world_with_a_truth_opens_and_its_record_and_a_hand_in_on_it_hold() {
    for bytes in saved_again("v3/record-limit.json") {
        assert_eq!(Verification::of_file(&bytes).result, VerifyResult::Verified);
    }
    for document in documents("v3/scenario-truth.json") {
        let record = State::new(Scenario::from_json(&document).unwrap()).run(&[Fault::LostReply]).unwrap();
        assert_eq!(record.run().unwrap().harm[0].kind.id(), "used_up");
    }
    for (exercise, work) in documents("v4/exercise-limits.json").zip(saved_again("v4/submission.json")) {
        let mut hand_ins = HandIns::default();
        hand_ins.add_file("a.json", Ok(&work));
        let row = Gradebook::new(&Exercise::from_json(&exercise).unwrap(), &hand_ins).unwrap().rows.remove(0);
        assert_eq!((row.score(), row.flags), (Some(8), Vec::new()));
    }
}

#[test]
fn a_design_opens_however_it_was_saved() {
    for document in documents("design.json") {
        assert_eq!(broker_teaching::OwnOperation::from_json(&document).unwrap().design().unwrap().tests.len(), 8);
    }
}
