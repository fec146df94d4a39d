//! What users stored with a release opens whole in every later one. The samples are never regenerated.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use std::fs;

use broker_engine::{Fault, Gate, Link, LinkKey, Scenario, State, Verdict, Verification, VerifyResult, json};
use broker_teaching::{Exercise, Gradebook, Pile, Progress};
use serde_json::Value;

fn sample(name: &str) -> String {
    fs::read_to_string(format!("{}/../../tests/frozen/v1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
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

/// Saved work and submissions find their exercise by its digest, which covers every word.
#[test]
fn the_ready_lessons_link_opens_the_same_exercise() {
    let stored = Exercise::from_json(&documents("exercise-basics.json").next().unwrap()).unwrap();
    assert_eq!(Exercise::from_link_value("basics").unwrap().digest(), stored.digest());
}

#[test]
fn the_submission_scores_the_same_as_a_file_and_as_a_code() {
    let files = saved_again("submission.json").into_iter().chain([sample("submission-code.txt").into_bytes()]);
    for (bytes, exercise) in files.zip(documents("exercise.json").chain(documents("exercise.json"))) {
        let mut pile = Pile::default();
        pile.add_file("submission (1).JSON", Ok(&bytes));
        let row = Gradebook::new(&Exercise::from_json(&exercise).unwrap(), &pile).unwrap().rows.remove(0);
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
