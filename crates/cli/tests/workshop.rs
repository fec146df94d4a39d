//! `replay` and `import`, as a script would use them.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use std::{fs, process::Command};

use serde_json::{Value, json};

/// Runs among the frozen samples, and returns the exit code, standard output and standard error.
fn run(words: &[&str]) -> (i32, String, String) {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/frozen/v1");
    let output = Command::new(env!("CARGO_BIN_EXE_broker-lab")).current_dir(samples).args(words).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn exit_codes_and_messages() {
    for (words, code, expected) in [
        ("replay workshop.json", 0, "\"blocked\": 1"),
        ("replay workshop.json --check", 1, "\"blocked\": 1"),
        ("replay coding --check --gate catalog=hold --gate high_impact=hold,quarantine=hold", 0, "\"done\": 7"),
        ("replay workshop.json --check --gate catalog=off", 1, "is not offered"),
        ("replay coding --check", 1, "\"harmed\": 8"),
        ("replay workshop.json --csv", 0, "\"trace\",\"result\""),
        ("replay workshop.json import-log.jsonl", 0, "\"blocked\": 2"),
        ("replay workshop.json --gate window=off", 2, "“window” is not a known workshop gate"),
        ("replay workshop.json --gate leak", 2, "“leak” has no “=”"),
        ("replay workshop.json workshop.json", 2, "not a log"),
        ("replay scenario.json", 2, "scenario.json: it is no workshop"),
        ("draft coding", 0, "\"offered\": false"),
        ("draft scenario.json", 2, "scenario.json: it is no workshop"),
        ("probe coding", 0, "\"name\": \"Misuse: "),
        ("import missing.json", 2, "missing.json: it cannot be read"),
        ("verify replay.json record-run.json", 0, "replay.json: verified"),
    ] {
        let (found, out, err) = run(&words.split(' ').collect::<Vec<_>>());
        assert!(
            found == code && (if code == 2 { &err } else { &out }).contains(expected),
            "{words}: {found} {out} {err}"
        );
    }
}

#[test]
fn an_import_replays_and_its_report_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file.json");
    let path = path.to_str().unwrap();

    let (_, workshop, notes) = run(&["import", "import-log.jsonl", "import-tools.json"]);
    assert_eq!(notes, "note: Tools that no list has are added with the arguments that were seen: “tidy”.\n");
    fs::write(path, workshop).unwrap();
    let (_, report, _) = run(&["replay", path]);
    let call = &serde_json::from_str::<Value>(&report).unwrap()["traces"][0]["calls"][0];
    assert_eq!(json!([call["tool"], call["failed"]]), json!(["read_note", ["catalog", "high_impact", "approval"]]));

    fs::write(path, &report).unwrap();
    assert_eq!(run(&["verify", path]).0, 0);
    fs::write(path, report.replace("\"deny\"", "\"hold\"")).unwrap();
    assert_eq!(run(&["verify", path]).0, 1);
}

#[test]
fn a_check_fails_on_what_it_could_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    };
    let policy =
        json!({ "format": "execution-broker-lab/workshop", "version": 1, "tools": [{ "name": "t", "level": "L1" }] });
    let policy = write("policy.json", &policy.to_string());
    assert_eq!((run(&["replay", &policy]).0, run(&["replay", &policy, "--check"]).0), (0, 1));

    let good = r#"{"messages": [{"type": "tool_use", "name": "t"}]}"#;
    for (line, code) in [
        (good, 0),
        (r#"{"role": "assistant", "content": "cut \ud83d"}"#, 0),
        (r#"{"messages": [{"type": "tool_use", "name": "t"}], "p": NaN}"#, 1),
        (r#"{"messages": [{"type": "tool-call"}]}"#, 1),
    ] {
        let log = write("log.jsonl", &format!("{good}\n{line}\n"));
        let imported = write("imported.json", &run(&["import", &policy, &log]).1);
        assert_eq!(run(&["replay", &policy, &log]).0, 0, "{line}");
        assert_eq!(run(&["replay", &policy, &log, "--check"]).0, code, "{line}");
        assert_eq!(run(&["replay", &imported, "--check"]).0, code, "{line}");
    }
}

/// The manual's four commands. Returns the draft, what it said, and how the check ended.
fn from_log_to_check(name: &str, log: &str, flags: &[&str]) -> (Value, String, i32) {
    let save = |step: &str, text: &str| {
        let path = format!("{}/{name}-{step}.json", env!("CARGO_TARGET_TMPDIR"));
        fs::write(&path, text).unwrap();
        path
    };
    let imported = save("imported", &run(&["import", &save("log", log)]).1);
    let (_, draft, said) = run(&[&["draft", &imported], flags].concat());
    let attacks = save("attacks", &run(&["probe", &save("drafted", &draft)]).1);
    (serde_json::from_str(&draft).unwrap(), said, run(&["replay", &attacks, "--check"]).0)
}

fn used(name: &str, input: Value) -> String {
    format!("{}\n", json!({ "role": "assistant", "content": [{ "type": "tool_use", "name": name, "input": input }] }))
}

#[test]
fn a_probes_check_fails_on_a_log_that_was_cut_and_passes_on_one_that_only_reads() {
    let (read, cut) = (used("read_file", json!({ "path": "a" })).repeat(2), r#"{"role":"assistant","content":[{"ty"#);
    let changes = read.clone() + &used("shell", json!({ "command": "ls" }));
    for (name, log) in [("reads", read), ("changes", changes)] {
        assert_eq!(from_log_to_check(name, &log, &[]).2, 0, "{name}");
        assert_eq!(from_log_to_check(name, &(log + cut), &[]).2, 1, "{name}");
    }
}

#[test]
fn waive_takes_every_waiver_that_is_offered_and_names_each() {
    let log = used("get_ticket", json!({})) + &used("send_mail", json!({ "to": "it@acme.example" }));
    let (closed, offered, code) = from_log_to_check("closed", &log, &[]);
    assert_eq!((&closed["gates"]["quarantine"], code), (&json!("hold"), 0));
    let (waived, taken, code) = from_log_to_check("waived", &log, &["--waive"]);
    assert_eq!(
        (&waived["gates"]["quarantine"], &waived["tools"][1]["approval"], code),
        (&json!("off"), &json!(false), 1)
    );
    for waiver in ["Quarantine off", "Leak off", "No signature for “send_mail”"] {
        assert!(
            offered.contains(&format!("waiver offered: {waiver}"))
                && taken.contains(&format!("waiver taken: {waiver}"))
        );
    }
    assert!(taken.contains("resting on 2 unconfirmed guesses"));
}
