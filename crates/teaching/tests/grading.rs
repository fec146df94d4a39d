//! Exercises, submissions and the instructor's table.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod handing_in;

use broker_engine::{Gate, InputError, Verdict, VerifyResult, json};
use broker_teaching::{
    Answer, Challenges, Download, Exercise, Gradebook, HandIns, LessonPart, Link, Submission, TaskCache,
};
use handing_in::HandingIn;
use serde_json::json;

const RIGHT: Answer = Answer::Verdict(Verdict::Deny, Some(Gate::Scope));
const WRONG: Answer = Answer::Verdict(Verdict::Allow, None);

fn exercise(ids: &[&str]) -> Exercise {
    Exercise {
        title: "Quiz".into(),
        tasks: ids.iter().map(|id| Challenges::find(id).unwrap().task.clone()).collect(),
        ..Exercise::default()
    }
}

fn quiz() -> Exercise {
    exercise(&["catch-the-drift", "try-a-deletion"])
}

fn submission(exercise: &Exercise, name: &str, answers: &[Answer]) -> Submission {
    let mut submission = Submission::new(exercise, &exercise.open(&mut TaskCache::default()).unwrap());
    submission.name = name.into();
    answers.iter().enumerate().for_each(|(task, answer)| submission.attempt(task, answer.clone()));
    submission
}

#[test]
fn a_class_is_scored_by_replay_and_every_file_gets_a_row() {
    let mut doctored = submission(&quiz(), "<b>", &[WRONG]).to_json();
    doctored["score"] = json!(2);
    let mut newer = doctored.clone();
    newer["version"] = json!(5);
    let files = [
        ("a.json", submission(&quiz(), "Zoë 李", &[RIGHT, Answer::Impossible]).to_json().to_string()),
        ("notes.txt", "Sorry, I ran out of time.".into()),
        ("b.json", submission(&quiz(), "=1+1", &[WRONG, Answer::Impossible]).to_json().to_string()),
        ("c.json", doctored.to_string()),
        ("a (1).json", submission(&quiz(), " ZOË  李", &[RIGHT]).to_json().to_string()),
        (
            "d.json",
            submission(&exercise(&["try-a-deletion", "silence"]), "Early", &[Answer::Impossible]).to_json().to_string(),
        ),
        ("e.json", newer.to_string()),
    ];
    let mut hand_ins = HandIns::default();
    files.iter().for_each(|(name, text)| hand_ins.add_file(name, Ok(text.as_bytes())));
    let book = Gradebook::new(&quiz(), &hand_ins).unwrap();

    let starts = [
        "\u{feff}name,source,score,out_of,Task 1: Catch the scope drift,Task 2: Try to allow a deletion,notes",
        "Zoë 李,a.json,2,2,1,1,",
        "'=1+1,b.json,1,2,0,1,",
        "<b>,c.json,0,2,0,,Edited after it was saved",
        " ZOË  李,a (1).json,,,,,Duplicate: a.json",
        "Early,d.json,1,2,,1,Another version",
        ",e.json,,,,,Unreadable: its version, 5, is newer",
        ",notes.txt,,,,,Not a submission (unreadable): it is not JSON",
    ];
    let csv = book.to_csv().replace('"', "");
    assert_eq!(csv.lines().count(), starts.len());
    csv.lines().zip(starts).for_each(|(line, start)| assert!(line.starts_with(start), "{line}"));
    assert!(book.rows[0].flags.is_empty());
    assert_eq!(
        (&book.missed_tasks[..], book.missed_gates[Gate::Scope as usize], book.missed_gates.iter().sum::<usize>()),
        (&[2, 0][..], 2, 2)
    );
}

#[test]
fn only_the_first_attempt_is_kept() {
    let mut work = submission(&quiz(), "Zoë 李/..", &[WRONG]);
    work.attempt(0, RIGHT);
    assert_eq!([work.answer(0), work.answer(1)], [Some(&WRONG), None]);
    assert_eq!(work.file_name(), "Zoë-李-quiz.json");
    assert!(work.check().is_ok() && submission(&quiz(), " ", &[]).check().is_err());
}

#[test]
fn a_code_survives_wrapping_and_padding_and_a_bad_one_stops_no_other() {
    let code = |name| submission(&quiz(), name, &[RIGHT]).to_code();
    let wrapped = code("b")
        .as_bytes()
        .chunks(40)
        .map(|line| format!("  {}\r\n", str::from_utf8(line).unwrap()))
        .collect::<String>();
    let pasted = format!(
        "\n \"{}\"\t\n{wrapped}\nhello\n{}\n{}\n{}",
        code("a"),
        &code("x")[9..],
        &code("c")[..60],
        code("d").replacen('l', "L", 1)
    );
    let mut hand_ins = HandIns::default();
    hand_ins.add_codes(&pasted);
    hand_ins.add_file("e.txt", Ok(format!("\u{feff}{}\r\n", code("e")).as_bytes()));
    let rows = Gradebook::new(&quiz(), &hand_ins).unwrap().rows;
    let seen: Vec<_> = rows.iter().map(|row| (row.name.as_str(), row.score())).collect();
    assert_eq!(seen, [("a", Some(1)), ("b", Some(1)), ("", None), ("", None), ("d", Some(1)), ("e", Some(1))]);
    assert!(rows[2].flags[0].contains("not a submission code") && rows[3].flags[0].contains("cut short"));
}

#[test]
fn codes_are_found_in_a_forms_export() {
    let code = |name| submission(&quiz(), name, &[RIGHT]).to_code();
    let mut hand_ins = HandIns::default();
    hand_ins.add_file(
        "form.csv",
        Ok(format!("\"Ann\",\"{}\",\r\n{} {},\r\n", code("a"), code("b"), code("c").trim_end_matches('.')).as_bytes()),
    );
    let rows = Gradebook::new(&quiz(), &hand_ins).unwrap().rows;
    assert_eq!(rows.iter().map(|row| row.name.as_str()).collect::<Vec<_>>(), ["a", "b", "c"]);
}

#[test]
fn a_plain_record_gets_its_replays_scenario_edits_and_verdict() {
    let record = "scenario=lab-canary&named_canary=false".parse::<Link>().unwrap().state.record();
    let forged = json::pretty(record.json()).replace("\"hold\"", "\"allow\"");
    let mut hand_ins = HandIns::default();
    hand_ins.add_file("true.json", Ok(json::pretty(record.json()).as_bytes()));
    hand_ins.add_file("forged.json", Ok(forged.as_bytes()));
    hand_ins.add_file("folder", Err(InputError::new("it cannot be read")));
    let seen: Vec<_> = hand_ins
        .others()
        .iter()
        .map(|file| (file.result, file.scenario.as_str(), file.edits.len(), file.verdict))
        .collect();
    let held = Some(Verdict::Hold);
    assert_eq!(
        seen,
        [
            (VerifyResult::Verified, "lab-canary", 1, held),
            (VerifyResult::Mismatch, "lab-canary", 1, held),
            (VerifyResult::Unreadable, "", 0, None)
        ]
    );
    assert_eq!(hand_ins.worksheet().to_csv().lines().count(), 4);
    assert!(HandIns::check_count(5_000).is_ok() && HandIns::check_count(5_001).is_err());
    let too_many = Download::default().add_file("codes.txt", Ok("lab2.pdn\n".repeat(5_001).as_bytes()));
    assert!(too_many.unwrap_err().to_string().contains("5,000"));
}

#[test]
fn an_exercise_travels_whole_and_holds_no_answers() {
    for exercise in [quiz(), LessonPart::first().exercise().clone()] {
        assert_eq!(Exercise::from_link_value(&exercise.to_link_value()).as_ref(), Ok(&exercise));
        assert_eq!(Exercise::from_json(&exercise.to_json()).as_ref(), Ok(&exercise));
        let keys: Vec<_> = exercise.to_json()["tasks"][0].as_object().unwrap().keys().cloned().collect();
        assert_eq!(keys, ["title", "prompt", "link", "ask", "locked"]);
    }
}

#[test]
fn an_exercise_that_is_not_whole_is_refused_with_its_place() {
    let changed = |change: fn(&mut Exercise)| {
        let mut exercise = quiz();
        change(&mut exercise);
        exercise.open(&mut TaskCache::default()).unwrap_err().to_string()
    };
    assert!(changed(|exercise| exercise.tasks.clear()).contains("from 1 to 50 tasks"));
    assert!(changed(|exercise| exercise.title.clear()).starts_with("title:"));
    assert!(changed(|exercise| exercise.tasks[1].link = "minute=x".into()).starts_with("tasks[1].link.minute:"));
    assert!(changed(|exercise| exercise.tasks[0].prompt = "x".repeat(2001)).starts_with("tasks[0].prompt:"));
    assert!(changed(|exercise| exercise.tasks[0].link = "&".repeat(5_000_000)).contains("5 MB"));
}

#[test]
fn every_mistake_in_an_exercise_is_listed_at_once() {
    let places = |exercise: &Exercise| {
        exercise
            .mistakes(&mut TaskCache::default())
            .iter()
            .map(|mistake| mistake.place().to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut draft = quiz();
    assert_eq!(places(&draft), "");
    draft.instructions = "x".repeat(2001);
    draft.tasks[0].title.clear();
    draft.tasks[0].prompt = "x".repeat(2001);
    draft.tasks[1].link = "minute=x".into();
    assert_eq!(places(&draft), "instructions tasks[0].title tasks[0].prompt tasks[1].link.minute");
    assert_eq!(places(&Exercise::default()), "title tasks");

    let mut file = quiz().to_json();
    file["tasks"][0]["ask"] = json!("guess");
    let message = Exercise::from_json(&file).unwrap_err().message();
    assert!(message.starts_with("“guess” is not one of the choices. Choose from: verdict, outcome"), "{message}");
}

/// Markdown and autocorrect act on punctuation, and on letter case.
#[test]
fn codes_and_exercise_links_hold_nothing_that_markdown_or_autocorrect_changes() {
    let (mut exercise, mut work, mut hand_ins) = (quiz(), submission(&quiz(), "", &[RIGHT]), HandIns::default());
    for number in 0..3000 {
        exercise.title = format!("Quiz {number}");
        let value = exercise.to_link_value();
        assert!(value.ends_with(|last: char| last.is_ascii_alphanumeric()), "{value}");
        assert_eq!(Exercise::from_link_value(&value).as_ref(), Ok(&exercise));

        work.name = format!("Trainee {number}");
        let code = work.to_code();
        let packed = code.strip_prefix("lab2.").unwrap().strip_suffix('.').unwrap();
        assert!(packed.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()), "{code}");
        hand_ins.add_codes(&if number % 2 == 0 { code } else { code.to_uppercase() });
    }
    let rows = Gradebook::new(&quiz(), &hand_ins).unwrap().rows;
    assert!(rows.len() == 3000 && rows.iter().all(|row| row.score() == Some(1) && row.flags.is_empty()));
}

#[test]
fn a_code_cut_anywhere_is_refused() {
    let code = submission(&quiz(), "a", &[RIGHT]).to_code();
    let mut hand_ins = HandIns::default();
    (0..code.len() - 1).for_each(|length| hand_ins.add_codes(&code[..length]));
    assert!(Gradebook::new(&quiz(), &hand_ins).unwrap().rows.iter().all(|row| row.score().is_none()));
}
