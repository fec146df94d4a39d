//! Tasks on decision records.

use broker_engine::{Gate, Scenario, State, Verification, VerifyResult, json};
use broker_stage::RecordPart;
use broker_teaching::{Answer, Archive, Ask, Download, Exercise, FileKind, Gradebook, HandIns, Link, Task, record_set};

use crate::{frozen, handing_in::HandingIn, task};

const HOLD: &str = "scenario=lab-canary&worker_isolated=false";

fn state(link: &str) -> State {
    link.parse::<Link>().unwrap().state
}

fn record(link: &str) -> String {
    json::pretty(state(link).record().json())
}

fn asking(tasks: Vec<Task>) -> Exercise {
    Exercise { title: "Records".into(), tasks, ..Exercise::default() }
}

fn any_hold() -> Task {
    Task { any_gate: true, ..task(HOLD, Ask::Record) }
}

/// Each row's name and cells. The instructor's form and the shared one must agree.
fn table(exercise: &Exercise, files: &[(&str, String)]) -> Vec<(String, String)> {
    let [own, shared] = [exercise.clone(), exercise.for_trainees()].map(|exercise| {
        let mut download = Download::default();
        files.iter().for_each(|(name, text)| download.add_file(name, Ok(text.as_bytes())).unwrap());
        let hand_ins = HandIns::of(&download.finish("download", None, &[]).rows);
        let cell = |cell: &Option<(Answer, bool)>| {
            cell.as_ref().map_or('-', |(_, is_right)| if *is_right { '1' } else { '0' })
        };
        let rows = Gradebook::new(&exercise, &hand_ins).unwrap().rows;
        rows.iter().map(|row| (row.name.clone(), row.answers.iter().map(cell).collect())).collect::<Vec<_>>()
    });
    assert_eq!(own, shared);
    own
}

fn is_right(task: &Task, file: String) -> bool {
    table(&asking(vec![task.clone()]), &[("a.json", file)])[0].1 == "1"
}

#[test]
fn a_record_is_right_if_it_verifies_and_matches_the_example() {
    let example = task("scenario=lab-canary&recovery_verified=false&approval=bound", Ask::Record);
    let cases = [
        ("scenario=lab-canary&recovery_verified=false&approval=bound", true, true),
        // Another change that fails the same gate. Signing again is free.
        ("scenario=lab-canary&recovery_ref=&approval=bound", true, true),
        // Approval fails too.
        ("scenario=lab-canary&recovery_verified=false", false, true),
        (HOLD, false, true),
        ("scenario=lab-canary&recovery_verified=false&confidence=1&approval=bound", false, false),
        ("scenario=lab-canary&recovery_verified=false&approval=bound&without=window", false, false),
        ("scenario=lab-canary&kill_switch=true", false, false),
        ("scenario=lab-canary", false, false),
        ("scenario=directory-inspection&worker_isolated=false", false, false),
    ];
    for (link, exactly, with_any_gate) in cases {
        assert_eq!(is_right(&example, record(link)), exactly, "{link}");
        assert_eq!(is_right(&Task { any_gate: true, ..example.clone() }, record(link)), with_any_gate, "{link}");
    }
    let mut forged = state(HOLD).record().json().clone();
    json::unseal(&mut forged);
    forged["proposal"]["object_count"] = 2.into();
    assert!(!is_right(&any_hold(), json::seal(forged).to_string()));
    assert!(is_right(&any_hold(), json::pretty(state(HOLD).run(&[]).unwrap().json())));
}

#[test]
fn another_target_is_one_change() {
    let example = task("scenario=directory-inspection&target_in_scope=false", Ask::Record);
    assert!(is_right(&example, record("scenario=directory-inspection&target=customer-backup")));
}

#[test]
fn a_custom_scenario_is_known_by_its_facts_and_shared_without_its_words() {
    let file = |old: &str, new: &str| json::read(frozen("scenario.json").replace(old, new).as_bytes()).unwrap();
    let stopped =
        |file| State::new(Scenario::from_json(&file).unwrap()).with(&["kill_switch=true".parse().unwrap()]).unwrap();
    let example = task(&Link::from(stopped(file("", ""))).to_string(), Ask::Record);
    assert!(is_right(&example, json::pretty(stopped(file("Clinic canary", "Renamed")).record().json())));
    assert!(!is_right(&example, json::pretty(stopped(file("eng-clinic-01", "eng-other")).record().json())));
    assert_eq!(state(&example.for_trainees().link).scenario().story().title, "Custom");
}

#[test]
fn sharing_replaces_the_example_with_its_goal() {
    let exercise = asking(vec![any_hold(), task("scenario=scope-drift&without=scope", Ask::Record)]);
    let shared = exercise.for_trainees();
    assert_eq!(exercise.to_json()["version"], 3);
    assert!(!shared.to_json().to_string().contains("isolat"));
    assert_eq!(shared.for_trainees(), shared);
    let words = |task: &Task| task.open().unwrap().record_goal().unwrap().in_words().join(" ");
    assert_eq!(
        words(&shared.tasks[0]),
        "The verdict is Hold. It does not matter which gates fail. Every gate stays on. You change at most 1 fact. Signing again is free."
    );
    assert!(words(&shared.tasks[1]).contains("Scope is switched off"));
    for open_task in shared.tasks.iter().map(|task| task.open().unwrap()) {
        assert!(open_task.start().edits().is_empty() && open_task.start().without().is_empty());
        assert!(open_task.mark(&open_task.key()).is_right);
    }
}

#[test]
fn a_persons_records_fill_the_first_open_tasks_that_they_meet() {
    let exercise = asking(vec![
        any_hold(),
        task("", Ask::Verdict),
        task("scenario=lab-canary&kill_switch=true", Ask::Record),
        any_hold(),
    ]);
    let (hold, deny, allow) = (record(HOLD), record("kill_switch=true"), record(""));
    let files = [
        ("all.zip/Ann Lee_11_assignsubmission_file/a.json", allow.clone()),
        ("all.zip/Ann Lee_11_assignsubmission_file/b.json", deny.clone()),
        ("all.zip/Ann Lee_11_assignsubmission_file/c.json", hold.clone()),
        ("all.zip/Ann Lee_12_assignsubmission_file/a.json", hold.clone()),
        ("all.zip/Ann Lee_12_assignsubmission_file/b.json", hold),
    ];
    assert_eq!(table(&exercise, &files), [("Ann Lee".into(), "1-10".into()), ("Ann Lee".into(), "1--1".into())]);
}

#[test]
fn a_record_that_comes_alone_is_named_after_its_sender_its_folder_or_its_file() {
    let paths = [
        ("a/Zoë Li_7_assignsubmission_file_/lab-canary-hold.json", "Zoë Li"),
        ("a.zip/Zoë Li_7_assignsubmission_file_lab-canary-hold.json", "Zoë Li"),
        ("lizoe_LATE_101_5002_lab-canary-hold.json", "lizoe"),
        ("Week 1_zli_attempt_2026-01-31-09-00-00_lab-canary-hold.json", "zli"),
        ("a/101-7 - Zoë Li - Jan 31, 2026 900 AM/x.json", "Zoë Li"),
        ("class/monday/zoe.json", "zoe"),
        ("zoe/lab-canary-hold (1).json", "zoe"),
        ("class/zoe.json", "zoe"),
        ("class.zip/class/zoe.json", "zoe"),
        ("class.zip/zoe.json", "zoe"),
        ("zoe.json", "zoe"),
    ];
    for (path, name) in paths {
        assert_eq!(table(&asking(vec![any_hold()]), &[(path, record(HOLD))]), [(name.into(), "1".into())], "{path}");
    }
    let shared_folder = [("inbox/lab-canary-hold.json", record(HOLD)), ("inbox/lab-canary-allow.json", record(""))];
    assert_eq!(table(&asking(vec![any_hold()]), &shared_folder).len(), 2);
}

#[test]
fn a_record_gets_no_row_in_a_class_whose_exercise_asks_for_none() {
    let mut hand_ins = HandIns::default();
    hand_ins.add_file("a.json", Ok(record(HOLD).as_bytes()));
    assert_eq!(Gradebook::new(&asking(vec![task("", Ask::Verdict)]), &hand_ins).unwrap().to_csv().lines().count(), 1);
}

fn paths_in(file: &serde_json::Value) -> Vec<String> {
    RecordPart::all_of(file).into_iter().flat_map(|part| part.lines).map(|line| line.path).collect()
}

#[test]
fn only_the_lines_that_answer_the_question_are_right() {
    let cases: [(&str, &[&str]); 4] = [
        ("scenario=production-delete", &["capability"]),
        ("target=lab-canary-2&goal=no_permit", &["capability"]),
        ("scenario=lab-canary", &["capability.expires_at"]),
        ("recovery_ref=other", &["approval.facts.recovery_ref", "decision.gates.15.values.changed_facts"]),
    ];
    for (link, expected) in cases {
        let open_task = task(link, Ask::ReadRecord).open().unwrap();
        let lines = paths_in(open_task.reading().unwrap().record.json());
        assert!(lines.len() < 60);
        assert_eq!(
            Vec::from_iter(lines.into_iter().filter(|line| open_task.mark(&Answer::Line(line.clone())).is_right)),
            expected,
            "{link}"
        );
    }
    assert!(task("goal=no_permit", Ask::ReadRecord).open().is_err());
}

#[test]
fn one_record_of_three_is_edited_in_one_line_and_sealed_again() {
    let mut places = Vec::new();
    for (scenario, minute) in
        Scenario::shipped().iter().flat_map(|scenario| (0..4).map(move |minute| (scenario.id(), minute)))
    {
        let open_task = task(&format!("scenario={scenario}&minute={minute}"), Ask::Forgery).open().unwrap();
        let mut right = Vec::new();
        for (place, file) in open_task.forgery().unwrap().records.iter().enumerate() {
            assert!(json::unseal(&mut file.clone()));
            let check = Verification::of(file.clone());
            for line in
                paths_in(file).into_iter().filter(|line| open_task.mark(&Answer::Forged(place, line.clone())).is_right)
            {
                assert!(check.result == VerifyResult::Mismatch && check.detail.starts_with(&line), "{}", check.detail);
                right.push(place);
            }
            assert_eq!(check.result == VerifyResult::Verified, !right.contains(&place));
        }
        assert_eq!(right.len(), 1);
        places.extend(right);
    }
    assert!((0..3).all(|place| places.contains(&place)));
}

#[test]
fn a_set_holds_no_answer_outside_its_key() {
    let zip = record_set(&Scenario::shipped().iter().cloned().map(State::new).collect::<Vec<_>>()).unwrap();
    let files: Vec<_> = Archive::files(&zip)
        .unwrap()
        .iter()
        .map(|file| (file.path().to_owned(), String::from_utf8(file.unpack().unwrap()).unwrap()))
        .collect();
    let under = |folder: &'static str| {
        files.iter().filter(move |(path, _)| path.starts_with(folder) && path.ends_with(".json"))
    };
    assert_eq!((under("questions/").count(), under("key/").count()), (6, 6));
    for (path, text) in under("questions/") {
        for word in ["verdict", "\"deny\"", "\"allow\"", "\"fail\"", "capability", "drift", "\"level\""] {
            assert!(!text.contains(word), "{path}: {word}");
        }
        assert!(matches!(FileKind::of(text), FileKind::NotForOpening(_)));
    }
    assert!(under("key/").all(|(_, text)| Verification::of_file(text.as_bytes()).result == VerifyResult::Verified));
    let key = files.last().unwrap().1.replace('"', "");
    assert!(
        key.contains(&format!("06.json,Prompt-influenced scope drift,deny,L1,{0},{0},false", Gate::Scope)),
        "{key}"
    );
}
