//! One sample of each format, written for this test. Each reads `a.txt`, and then lists a folder.

use std::{fs, path::Path};

use broker_workshop::{Contents, Workshop};

use crate::import::{check, import, import_into};

fn samples() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/logs");
    let read =
        |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap());
    fs::read_dir(folder).unwrap().map(Result::unwrap).map(read).collect()
}

#[test]
fn each_gives_its_two_calls_and_nothing_else() {
    assert!(samples().len() >= 20);
    for (name, log) in samples() {
        println!("{name}");
        check(&log, &[r#"read{"path":"a.txt"}list{}"#]);
        assert!(Contents::may_be_in(&log));
        assert_eq!(import(&[&log]).workshop.tools.len(), 2);
    }
}

#[test]
fn a_prompt_is_kept_only_on_request() {
    for (name, log) in samples().into_iter().filter(|(_, log)| log.contains("SECRET prompt")) {
        let mut file = Contents::read(&name, log.as_bytes()).unwrap();
        file.keeps_prompts = true;
        let workshop = Workshop::default().import(vec![file]).unwrap().workshop;
        assert_eq!(
            (workshop.traces[0].story.as_str(), workshop.to_file().matches("SECRET").count()),
            ("SECRET prompt", 1),
            "{name}"
        );
    }
}

/// A seeded property, over logs whose lines are dropped, repeated and mixed.
#[test]
fn importing_a_log_twice_changes_nothing() {
    let (samples, mut rng, mut read) = (samples(), fastrand::Rng::with_seed(22), 0);
    let lines: Vec<_> =
        samples.iter().filter(|(name, _)| name.ends_with(".jsonl")).flat_map(|(_, log)| log.lines()).collect();
    for _ in 0..1_000 {
        let log = (0..rng.usize(1..12)).map(|_| *rng.choice(&lines).unwrap()).collect::<Vec<_>>().join("\n");
        let Ok(once) = import_into(&Workshop::default(), &[&log]) else { continue };
        let reopened = Workshop::read(once.workshop.to_file().as_bytes()).unwrap();
        assert_eq!(import_into(&reopened, &[&log]).unwrap().workshop, reopened, "{log}");
        read += 1;
    }
    assert!(read > 500);
}

#[test]
fn the_labs_other_files_are_not_taken_for_logs() {
    for name in ["record-decide.json", "record-run.json", "scenario.json", "submission-basics.json"] {
        assert!(!Contents::may_be_in(&String::from_utf8(crate::frozen(name)).unwrap()), "{name}");
    }
}
