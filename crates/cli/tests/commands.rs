//! The built binary, as a script would use it.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use std::{fs, path::Path, process::Command};

use broker_engine::json;
use serde_json::{Value, json};

struct Ran {
    code: i32,
    out: String,
    err: String,
}

fn run(folder: &Path, words: &str) -> Ran {
    let output =
        Command::new(env!("CARGO_BIN_EXE_broker-lab")).current_dir(folder).args(words.split(' ')).output().unwrap();
    Ran {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn printed(words: &str) -> Value {
    let ran = run(Path::new("."), words);
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn commands_print_json_and_exit_0_whatever_the_verdict() {
    assert_eq!(printed("decide production-delete")["decision"]["verdict"], "deny");
    assert_eq!(
        printed("decide lab-canary --set minute=9 --set approval=bound --set minute=20")["decision"]["verdict"],
        "allow"
    );
    assert_eq!(printed("decide ../../scenarios/3-lab-canary.json"), printed("decide lab-canary"));
    assert_eq!(printed("run lab-canary --fault lost_reply")["run"]["outcome"], "ambiguous");
    assert_eq!(printed("fix lab-canary"), json!([]));
    assert_eq!(printed("fix lab-canary --set named_canary=false"), json!(["named_canary=true"]));
    assert_eq!(printed("fix scope-drift"), Value::Null);
    assert_eq!(printed("contract")["gates"][0]["id"], "catalog");
}

#[test]
fn gates_can_be_switched_off() {
    for flags in ["--without identity --without scope", "--without scope,identity"] {
        let decision = &printed(&format!("decide scope-drift {flags}"))["decision"];
        assert_eq!(
            [&decision["verdict"], &decision["without"], &decision["whole_verdict"]],
            [&json!("allow"), &json!(["scope", "identity"]), &json!("deny")]
        );
    }
    assert_eq!(printed("run --without scope scope-drift")["run"]["harm"][0]["kind"], "out_of_scope");
    assert_eq!(printed("fix scope-drift --without scope"), json!([]));
}

#[test]
fn an_incident_is_two_runs_and_a_link() {
    let expected = json!({
        "gate": "scope",
        "link": "scenario=scope-drift&without=scope&view=run",
        "whole": printed("run scope-drift"),
        "weakened": printed("run scope-drift --without scope"),
    });
    assert_eq!(printed("incident scope"), expected);
}

#[test]
fn the_list_help_and_version_are_there() {
    for (words, expected) in [
        ("scenarios", "scope-drift            deny  L1  Prompt-influenced scope drift"),
        ("--help", "verify"),
        ("--version", "broker-lab 0."),
    ] {
        let ran = run(Path::new("."), words);
        assert!(ran.code == 0 && ran.out.contains(expected), "{}", ran.out);
    }
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    let cases = [
        ("decide lab", "not a known scenario"),
        ("decide missing.json", "missing.json: it cannot be read"),
        ("decide lab-canary --set object_count=12x", "object_count"),
        ("decide lab-canary --set colour=red", "“colour” is not a known field"),
        ("run lab-canary --fault extra_results", "needs a job at L1"),
        ("run lab-canary --fault gremlins", "not a known fault"),
        ("decide lab-canary --without nothing", "not a known gate"),
        ("incident nothing", "not a known gate"),
        ("prove --without nothing", "not a known gate"),
    ];
    for (words, cause) in cases {
        let ran = run(Path::new("."), words);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause), "{words}: {}", ran.err);
    }
}

#[test]
fn verify_prints_a_line_for_each_file_and_exits_with_the_lowest_code_above_0() {
    let folder = tempfile::tempdir().unwrap();
    let good = printed("decide scope-drift");
    let (mut forged, mut older) = (good.clone(), good.clone());
    forged["decision"]["verdict"] = json!("allow");
    older["policy_version"] = json!(0);
    older.as_object_mut().unwrap().remove("digest");
    older["digest"] = json::digest(&older).into();
    for (name, file) in [("good", good), ("forged", forged), ("older", older)] {
        fs::write(folder.path().join(name), file.to_string()).unwrap();
    }
    for (files, code) in [("good", 0), ("good older", 3), ("older missing", 2), ("older missing forged good", 1)] {
        let ran = run(folder.path(), &format!("verify {files}"));
        assert_eq!((ran.code, ran.out.lines().count()), (code, files.split(' ').count()), "{}", ran.out);
    }
    let results: Vec<_> = run(folder.path(), "verify older missing forged good")
        .out
        .lines()
        .map(|line| line.split(": ").nth(1).unwrap().to_owned())
        .collect();
    assert_eq!(results, ["other_policy", "unreadable", "mismatch", "verified"]);

    let (blank, filled) = (run(folder.path(), "worksheet"), run(folder.path(), "worksheet good missing"));
    assert_eq!([(blank.code, blank.out.lines().count()), (filled.code, filled.out.lines().count())], [(0, 1), (2, 3)]);
}

#[test]
fn prove_without_a_gate_prints_a_command_that_only_that_gate_stops() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = broker_engine::Scenario::find("lab-canary").unwrap().to_json();
    let world: Value = serde_json::from_str(include_str!("../../../scenarios/world.json")).unwrap();
    file["world"] = world.clone();
    for (list, kept) in [("contracts", 3), ("assets", 5), ("identities", 2)] {
        file["world"][list] = json!([world[list][kept]]);
    }
    fs::write(folder.path().join("tiny.json"), file.to_string()).unwrap();

    let whole = run(folder.path(), "prove tiny.json");
    assert!(whole.code == 0 && whole.err.contains("100%") && !whole.out.contains("BROKEN"), "{}", whole.out);
    let masked = run(folder.path(), "prove tiny.json --without kill_switch");
    assert_eq!(masked.code, 1);
    assert!(masked.out.contains("BROKEN No permit is issued under the kill switch."), "{}", masked.out);
    assert!(masked.out.contains(" --without kill_switch\n"), "{}", masked.out);
    assert!(
        masked.out.replace('\'', "").contains("broker-lab decide tiny.json --set kill_switch=true\n"),
        "{}",
        masked.out
    );
}

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/frozen/v1");

/// As PowerShell's `>` writes it.
fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_file_may_be_utf16_or_come_from_standard_input() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("verify FILE", "record-run.json"),
        ("worksheet FILE", "record-run.json"),
        ("decide FILE", "scenario.json"),
        ("grade FILE submission.json", "exercise.json"),
        ("grade exercise.json FILE", "submission.json"),
        ("replay FILE", "workshop.json"),
        ("import FILE", "import-tools.json"),
    ];
    for (words, name) in cases {
        let plain = run(Path::new(FROZEN), &words.replace("FILE", name));
        let saved = folder.path().join(name);
        fs::write(&saved, utf16(&fs::read_to_string(Path::new(FROZEN).join(name)).unwrap())).unwrap();
        let piped = Command::new(env!("CARGO_BIN_EXE_broker-lab"))
            .current_dir(FROZEN)
            .args(words.replace("FILE", "-").split(' '))
            .stdin(fs::File::open(saved).unwrap())
            .output()
            .unwrap();
        assert_eq!((plain.code, piped.status.code()), (0, Some(0)), "{words}");
        // A spreadsheet's cell may not start with a minus.
        assert_eq!(
            String::from_utf8(piped.stdout).unwrap().replace("'-", "-"),
            plain.out.replace(name, "-").replace("'-", "-"),
            "{words}"
        );
    }
}

#[test]
fn a_scenario_whose_text_did_not_decode_is_refused() {
    let (folder, text) = (tempfile::tempdir().unwrap(), fs::read_to_string(format!("{FROZEN}/scenario.json")).unwrap());
    let (before, after) = text.split_once("Clinic").unwrap();
    fs::write(folder.path().join("s.json"), [before.as_bytes(), b"Jos\xe9", after.as_bytes()].concat()).unwrap();
    let ran = run(folder.path(), "decide s.json");
    assert!(ran.code == 2 && ran.err.contains("not UTF-8"), "{}", ran.err);
}

#[test]
fn grade_reads_zips_and_folders_and_names_each_row_by_its_path() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("class/ann")).unwrap();
    fs::write(folder.path().join("class/.DS_Store"), [0]).unwrap();
    for (name, to) in [("exercise.json", ""), ("archive.zip", ""), ("submission.json", "class/ann")] {
        fs::copy(Path::new(FROZEN).join(name), folder.path().join(to).join(name)).unwrap();
    }
    let ran = run(folder.path(), "grade exercise.json archive.zip class");
    let rows: Vec<_> =
        ran.out.lines().skip(1).map(|line| line.split(',').skip(1).take(2).collect::<String>()).collect();
    // All three are one person's, so only the first has a score.
    let expected = [
        "\"archive.zip/Zoë_17_file/submission.json\"5",
        "\"archive.zip/Ann_18_text/onlinetext.html\"\"\"",
        "\"class/ann/submission.json\"\"\"",
    ];
    assert_eq!((rows, ran.err.as_str()), (expected.map(String::from).to_vec(), ""));
}

#[test]
fn grade_asks_whose_records_are_where_the_folders_do_not_say() {
    let folder = tempfile::tempdir().unwrap();
    let (hold, deny) = ("worker_isolated=false", "kill_switch=true");
    let task = |edit| json!({ "title": "Make it", "prompt": "", "link": edit, "ask": "record" });
    let exercise = json!({
        "format": "execution-broker-lab/exercise", "version": 3, "title": "Records", "instructions": "",
        "tasks": [task(hold), task(deny)],
    });
    fs::write(folder.path().join("e.json"), exercise.to_string()).unwrap();
    for (name, edit) in [("ann/hold.json", hold), ("ann/deny.json", deny), ("bo/hold.json", hold)] {
        let path = folder.path().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, json::pretty(&printed(&format!("decide lab-canary --set {edit}")))).unwrap();
    }
    let grade = |words: &str| run(folder.path(), &format!("grade e.json {words}"));

    for words in ["class", "class/ann class/bo", "class/ann/hold.json class/ann/deny.json class/bo/hold.json"] {
        let ran = grade(words);
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{words}");
        assert!(
            ["--by folder", "(ann, bo)", "--by name", "--by file"].iter().all(|it| ran.err.contains(it)),
            "{}",
            ran.err
        );
    }
    let cases: [(_, &[&str]); 6] = [
        ("class --by folder", &["ann 2", "bo 1"]),
        ("class --by name", &["deny 1", "hold 1"]),
        ("class --by file", &["deny 1", "ann/hold 1", "bo/hold 1"]),
        ("class/ann", &["deny 1", "hold 1"]),
        ("class/ann/hold.json class/bo/hold.json", &["ann 1", "bo 1"]),
        ("class class/bo --by folder", &["ann 2", "bo 1"]),
    ];
    for (words, expected) in cases {
        let ran = grade(words);
        let rows =
            ran.out.lines().skip(1).map(|line| Vec::from_iter(line.split(',').map(|cell| cell.trim_matches('"'))));
        assert_eq!(Vec::from_iter(rows.map(|cells| format!("{} {}", cells[0], cells[2]))), expected, "{words}");
    }
    assert_eq!(run(folder.path(), "grade basics class").code, 0);

    let elsewhere = grade(&format!("{FROZEN}/archive.zip class/bo")).out;
    assert!(elsewhere.contains("\"archive.zip/Ann") && elsewhere.contains("\"bo/hold.json"), "{elsewhere}");
}

#[test]
fn grade_warns_of_what_it_could_not_score_and_still_exits_0() {
    let cases = [
        ("grade basics edits.txt", "nothing was scored"),
        ("grade basics submission.json", "nothing was scored"),
        ("grade basics submission.json submission-basics.json", "no score for 1 of 2"),
    ];
    for (words, warning) in cases {
        let ran = run(Path::new(FROZEN), words);
        assert!(ran.code == 0 && ran.err.starts_with("warning: ") && ran.err.contains(warning), "{words}: {}", ran.err);
    }
}

#[test]
fn no_escape_character_in_a_file_reaches_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(format!("{FROZEN}/submission-basics.json")).unwrap();
    fs::write(folder.path().join("name.json"), text.replace("Trainee", "\\u001b[2J")).unwrap();
    fs::write(folder.path().join("format.json"), r#"{"format":"\u001b[2J"}"#).unwrap();
    for words in ["grade basics name.json", "verify format.json", "worksheet format.json", "decide format.json"] {
        let ran = run(folder.path(), words);
        let all = ran.out + &ran.err;
        assert!(all.contains("[2J") && !all.contains('\u{1b}'), "{words}: {all}");
    }
}

#[test]
fn the_examples_in_the_help_and_the_manuals_way_to_list_gates_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{FROZEN}/archive.zip"), folder.path().join("hand-ins.zip")).unwrap();
    let help = run(folder.path(), "--help").out;
    let examples = help.lines().filter_map(|line| line.strip_prefix("  broker-lab "));
    let examples: Vec<_> = examples.map(|words| words.split(" | ").next().unwrap()).collect();
    assert!(examples.len() >= 4, "{help}");
    examples.iter().for_each(|words| assert_eq!(run(folder.path(), words).code, 0, "{words}"));

    let manual = include_str!("../../../docs/command-line.md");
    let flag = manual.split('`').find(|code| code.starts_with("--without scope")).unwrap();
    assert_eq!(printed(&format!("decide lab-canary {flag}"))["decision"]["without"], json!(["scope", "approval"]));
}

#[test]
fn nothing_printed_turns_text_round_or_commands_a_terminal() {
    let text = "ab\u{202e}cd\u{9b}";
    for words in
        ["decide lab-canary --set target=TEXT", "decide TEXT", "verify TEXT", "worksheet TEXT", "TEXT", "incident TEXT"]
    {
        let ran = run(Path::new("."), &words.replace("TEXT", text));
        let all = ran.out + &ran.err;
        assert!(all.contains("cd") && !all.contains(['\u{202e}', '\u{9b}']), "{words}: {all:?}");
    }
    assert_eq!(printed(&format!("decide lab-canary --set target={text}"))["proposal"]["target"], text);
}

#[test]
fn gates_go_by_their_labels_and_faults_take_commas() {
    let plain = "run lab-canary --without high_impact --fault expired --fault lost_reply";
    assert_eq!(printed("run lab-canary --without Impact --fault expired,lost_reply"), printed(plain));
    assert_eq!(printed("incident IMPACT")["gate"], "high_impact");
}

#[test]
fn an_incidents_file_verifies() {
    for words in ["verify", "worksheet"] {
        let ran = run(Path::new(FROZEN), &format!("{words} ../v2/incident.json"));
        assert!(ran.code == 0 && ran.out.contains("verified"), "{words}: {}", ran.out);
    }
    let graded = run(Path::new(FROZEN), "grade basics ../v2/incident.json");
    assert!(graded.out.lines().count() == 1 && graded.err.contains("leaves out 1 record"), "{}", graded.err);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let cases = [
        ("import import-log.jsonl", 0),
        ("grade basics edits.txt", 0),
        ("decide lab-canary", 0),
        ("decide nosuch", 2),
        ("nosuch", 2),
        ("--help", 0),
    ];
    for (words, code) in cases {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_broker-lab"));
        command.current_dir(FROZEN).args(words.split(' ')).stdout(closed.try_clone().unwrap()).stderr(closed);
        assert_eq!(command.status().unwrap().code(), Some(code), "{words}");
    }
}

#[test]
fn grade_refuses_a_name_that_leads_to_nothing() {
    let ran = run(Path::new(FROZEN), "grade basics submission-basics.json nosuch.json");
    assert!(ran.code == 2 && ran.err.contains("nosuch.json: it cannot be read"), "{}", ran.err);
}

#[test]
fn a_folder_hides_no_built_in_workshop() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("support")).unwrap();
    assert_eq!(run(folder.path(), "replay support").out, json::pretty(&printed("replay support")));
}

#[cfg(unix)]
#[test]
fn grade_passes_over_a_named_pipe() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{FROZEN}/submission-basics.json"), folder.path().join("ann.json")).unwrap();
    assert!(Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
    let ran = run(folder.path(), "grade basics .");
    assert_eq!((ran.code, ran.out.lines().count()), (0, 2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_files_name_need_not_be_utf8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(OsStr::from_bytes(b"caf\xe9.json"));
    fs::copy(format!("{FROZEN}/scenario.json"), &path).unwrap();
    assert!(Command::new(env!("CARGO_BIN_EXE_broker-lab")).arg("decide").arg(path).output().unwrap().status.success());
}

#[test]
fn a_limit_prints_its_link_and_a_record_that_verifies() {
    let limit = printed("limit tool_server");
    assert_eq!(Vec::from_iter(limit.as_object().unwrap().keys()), ["limit", "link", "record"]);
    assert_eq!(
        (&limit["link"], &limit["record"]["decision"]["verdict"]),
        (&json!("limit=tool_server&view=run"), &json!("allow"))
    );
    assert_eq!(broker_engine::Verification::of(limit["record"].clone()).result, broker_engine::VerifyResult::Verified);
    assert_eq!(run(Path::new("."), "limit moon").code, 2);
}

#[test]
fn a_design_prints_its_level_steps_and_tests() {
    let design = printed("design ../../tests/frozen/v1/design.json");
    assert_eq!(Vec::from_iter(design.as_object().unwrap().keys()), ["level", "today", "steps", "tests"]);
    let names = |key: &str| Value::from_iter(design[key].as_array().unwrap().iter().map(|case| case["name"].clone()));
    assert_eq!((&design["level"], names("steps")), (&json!("L3"), json!(["plan", "check", "rehearse"])));
    assert_eq!(names("tests")[7], "high_impact");
    let refused = run(Path::new("."), "design ../../tests/frozen/v1/scenario.json");
    assert!(refused.code == 2 && refused.err.contains("it is no design"), "{}", refused.err);
}
