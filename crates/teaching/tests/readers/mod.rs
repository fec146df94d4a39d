//! Every reader of outside input, with what must hold of whatever it accepts. The fuzzer and the seeded test share this.
#![allow(clippy::unwrap_used, clippy::panic)]

use broker_engine::{Edit, Fault, Fix, Scenario, State, Verdict, Verification, VerifyResult, json};
use broker_teaching::{
    Answer, Archive, Download, Exercise, Gradebook, HandIns, Link, OwnOperation, Progress, ProgressFile, Received,
    Resume, Submission, TaskCache,
};

/// Returns whether the reader accepted the input.
pub fn read(reader: &str, bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    match reader {
        "link" => text.parse::<Link>().map(|link| check_state(&link.state)).is_ok(),
        "edit" => {
            let edits: Vec<Edit> = text.lines().filter_map(|line| line.parse().ok()).collect();
            State::new(Scenario::find("lab-canary").unwrap()).with(&edits).map(|state| check_state(&state)).is_ok()
        }
        "scenario" => json::read(bytes)
            .and_then(|file| Scenario::from_json(&file))
            .map(|scenario| check_state(&State::new(scenario)))
            .is_ok(),
        "record" => Verification::of_file(bytes)
            .replay
            .map(|record| assert_eq!(Verification::of(record.json().clone()).result, VerifyResult::Verified))
            .is_some(),
        "exercise" => json::read(bytes)
            .and_then(|file| Exercise::from_json(&file))
            .is_ok_and(|exercise| check_exercise(&exercise)),
        "design" => {
            json::read(bytes).and_then(|file| OwnOperation::from_json(&file)).map(|own| check_design(&own)).is_ok()
        }
        "archive" => Archive::files(bytes).is_ok_and(|files| {
            let unpacked: Vec<_> = files.iter().filter_map(|file| file.unpack().ok()).collect();
            assert!(unpacked.iter().map(Vec::len).sum::<usize>() <= Archive::MAX_BYTES);
            unpacked.len() == files.len()
        }),
        "progress-file" => {
            json::read(bytes).and_then(|file| ProgressFile::from_json(&file)).map(|file| check_progress(&file)).is_ok()
        }
        "resume" => {
            // Mutated text seldom unpacks, so the JSON inside it is mutated.
            let packed = json::read(bytes).map_or_else(|_| text.to_string(), |saved| json::pack(&saved));
            let open_tasks = broker_teaching::LessonPart::first().exercise().open(&mut TaskCache::default()).unwrap();
            Resume::read(&packed, &open_tasks).map(|resume| assert!(resume.write(&open_tasks).len() <= 4096)).is_ok()
        }
        "form" => {
            let Some(hand_ins) = rows_of(bytes).map(|rows| HandIns::of(&rows)) else { return false };
            assert!(hand_ins.hand_in_count() + hand_ins.others().len() > 0);
            hand_ins.hand_in_count() > 3
        }
        "submission" => {
            // A mutated code seldom unpacks, so the JSON inside one is mutated as well.
            let repacked = json::read(bytes)
                .map(|file| format!("lab1.{}.\nlab2.{}.", json::pack(&file), json::pack_as_letters(&file)))
                .unwrap_or_default();
            let Some(mut rows) = rows_of(bytes) else { return false };
            rows.extend(Received::from_pasted(&format!("{repacked}\n{text}"), 0));
            let exercise = json::read(include_bytes!("../../../../tests/frozen/v1/exercise.json"))
                .and_then(|file| Exercise::from_json(&file));
            let book = Gradebook::new(&exercise.unwrap(), &HandIns::of(&rows)).unwrap();
            assert!(book.to_csv().lines().count() > 1);
            book.rows.iter().any(|row| row.score().is_some())
        }
        _ => panic!("no reader is called {reader}"),
    }
}

/// None if it holds more than the limit.
fn rows_of(bytes: &[u8]) -> Option<Vec<Received>> {
    let mut download = Download::default();
    download.add_file("file", Ok(bytes)).ok()?;
    Some(download.finish("download", None, &[]).rows)
}

fn check_state(state: &State) {
    assert_eq!(&Link::from(state.clone()).to_string().parse::<Link>().unwrap().state, state);
    let record = state.run(&[Fault::LostReply, Fault::WorkerStrays]).unwrap();
    let is_misled = state.resolve().scope_is_supposed() || !state.false_beliefs().is_empty();
    assert!(record.run().unwrap().harm.is_empty() || !state.without().is_empty() || is_misled);
    let checked = Verification::of_file(json::pretty(record.json()).as_bytes());
    assert_eq!(checked.result, VerifyResult::Verified, "{}", checked.detail);
    if let Fix::Edits(edits) = state.smallest_fix(&[]) {
        assert_eq!(state.clone().with(&edits).unwrap().decide().verdict, Verdict::Allow);
    }
}

fn check_design(own: &OwnOperation) {
    assert_eq!(OwnOperation::from_link_value(&own.to_link_value()).as_ref(), Ok(own));
    let design = own.design().unwrap();
    for test in &design.tests {
        assert_eq!(test.state.verdict() == Verdict::Allow, test.name == "allowed", "{}", test.name);
    }
    assert_eq!(Verification::of(design.today.record().json().clone()).result, VerifyResult::Verified);
}

fn check_progress(file: &ProgressFile) {
    assert_eq!(ProgressFile::from_json(&file.to_json()).as_ref(), Ok(file));
    let mut merged = Progress::default();
    merged.merge(&file.progress);
    assert_eq!(merged.trips().len(), file.progress.trips().len());
}

fn check_exercise(exercise: &Exercise) -> bool {
    let Ok(open_tasks) = exercise.open(&mut TaskCache::default()) else { return false };
    if !exercise.mistakes(&mut TaskCache::default()).is_empty() {
        return false;
    }
    let mut submission = Submission::new(exercise, &open_tasks);
    open_tasks.iter().enumerate().for_each(|(task, open_task)| submission.attempt(task, open_task.key()));
    // An instructor's own workshop travels without a policy that solves it.
    let keys = open_tasks.iter().filter(|open_task| open_task.key() != Answer::Policy(serde_json::Value::Null));
    let hand_ins = HandIns::of(&Received::from_pasted(&submission.to_code(), 0));
    assert_eq!(Gradebook::new(exercise, &hand_ins).unwrap().rows.pop().unwrap().score(), Some(keys.count()));
    true
}
