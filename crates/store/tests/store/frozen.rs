//! What each release stored opens whole.

use broker_engine::Scenario;
use broker_store::{Kind, PastedCodes, PublishedAt, Work};
use broker_teaching::Challenges;
use serde_json::Value;

use crate::{Database, names};

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../../../../tests/frozen/", $name))
    };
}

fn assert_all_readable(work: &Work) {
    assert_eq!(Vec::from_iter(Kind::ALL.iter().flat_map(|kind| work.unreadable(*kind))), []);
}

fn old_drafts() -> Vec<(String, String)> {
    let texts: serde_json::Map<String, Value> = serde_json::from_str(sample!("v1/drafts.json")).unwrap();
    let mut texts: Vec<_> =
        texts.iter().map(|(key, value)| (key.replace("execution-broker-lab/", ""), value.to_string())).collect();
    let more = [
        ("progress", sample!("v1/progress.json")),
        ("sittings", sample!("v1/sittings.json")),
        ("workshop/own", sample!("v1/workshop-work.json")),
    ];
    texts.extend(more.map(|(key, text)| (key.into(), text.into())));
    texts
}

fn assert_holds_the_old_drafts(work: &Work) {
    assert_all_readable(work);
    assert_eq!(work.draft().title, "Sample");
    assert_eq!(work.drafts_set_aside()[0].1.title, "Week 1");
    assert_eq!(names(work, Kind::HandIn)[0], "submission.json");
    assert_eq!(names(work, Kind::Scenario), ["Clinic canary"]);
    assert_eq!(work.scenario_draft(&Scenario::find("lab-canary").unwrap()).unwrap().1.typed["title"], "Kept title");
    assert_eq!(work.working_on(Challenges::find("first-read").unwrap()).edits[0].to_string(), "worker_isolated=true");
    assert!(work.progress().has_solved("try-a-deletion") && !work.progress().has_solved("catch-the-drift"));
    assert_eq!(work.setting::<PastedCodes>("").unwrap().codes, "half a code");
    assert_eq!(work.setting::<PublishedAt>("").unwrap().typed, "example.org/lab");
    assert_eq!(work.taken_exercises()[0].link_value, "basics");
    let attempt = &work.progress_file().work[0];
    assert_eq!((attempt.name.as_str(), attempt.answer(0).is_some(), attempt.answer(1).is_some()), ("Ada", true, false));
    assert_eq!(work.workshop("own").unwrap().open().unwrap().traces.len(), 2);
    assert_eq!(work.sittings().len(), 1);
}

#[test]
fn the_old_texts_open_once_however_often_they_are_found() {
    let mut database = Database::default();
    let mut first = database.open_tab();
    first.take_old_texts(&old_drafts());
    database.write(&mut first);

    let mut later = database.open_tab();
    later.take_old_texts(&old_drafts());
    assert!(later.is_all_written());
    assert_holds_the_old_drafts(&later);
    drop(later.delete(later.all_ids()));
    later.take_old_texts(&old_drafts());
    assert_eq!(later.all_ids(), []);
}

#[test]
fn the_first_file_of_saved_work_opens_with_its_log() {
    let mut work = Database::default().open_tab();
    work.open_backup(sample!("v1/saved-work.json").as_bytes()).unwrap();
    assert_all_readable(&work);
    assert_eq!(work.kept_logs("own").len(), 1);
    assert_eq!(names(&work, Kind::HandIn)[0], "form.csv, row 2");
}

#[test]
fn the_second_file_of_saved_work_opens() {
    let mut work = Database::default().open_tab();
    work.open_backup(sample!("v2/saved-work.json").as_bytes()).unwrap();
    assert_holds_the_old_drafts(&work);
    assert_eq!(work.kept_logs("sha256:1").len(), 1);
}

#[test]
fn a_note_of_unwritten_work_is_taken_over() {
    let mut work = Database::default().open_tab();
    assert!(work.take_over_note(sample!("v1/unwritten.json")));
    assert_eq!(names(&work, Kind::HandIn), ["ann.txt"]);
}

#[test]
fn a_stored_workshop_keeps_what_was_drafted_and_what_was_removed() {
    let mut work = Database::default().open_tab();
    work.take_old_texts(&[("workshop/own".into(), sample!("v3/workshop-work.json").into())]);
    let stored = work.workshop("own").unwrap();
    assert!(stored.logs.values().all(|log| log.is_emptied && log.removed.len() == 1));
    assert!(stored.open().unwrap().drafted.used.contains("read_note"));
}

#[test]
fn answers_about_an_operation_open_half_given() {
    let mut work = Database::default().open_tab();
    work.open_backup(sample!("v2/saved-operation.json").as_bytes()).unwrap();
    assert_all_readable(&work);
    let answers = work.own_answers();
    assert_eq!((answers.get("title"), answers.first_open_question().unwrap().id()), ("Isolate a laptop", "effect"));
}
