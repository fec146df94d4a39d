//! A trainee's work, through new versions of an exercise and on to another computer.

use broker_engine::{Gate, Verdict};
use broker_teaching::{Answer, Challenges, Exercise, Progress, Submission, TaskCache};

use crate::{exercise, work};

fn resumed(earlier: &Submission, exercise: &Exercise) -> Submission {
    work(exercise, "", 0).resume(earlier, &exercise.open(&mut TaskCache::default()).unwrap())
}

#[test]
fn answers_follow_their_tasks_and_outlast_a_version_that_lacks_them() {
    let (first, second) = (exercise("Quiz", &["silence", "no-trace"]), exercise("Quiz", &["confidence", "silence"]));
    let done = work(&first, "Ann", 2);
    let moved = resumed(&done, &second);
    assert_eq!((moved.name.as_str(), moved.answer(0), moved.answer(1)), ("Ann", None, done.answer(0)));
    assert_eq!(resumed(&moved, &first), done);
    assert_eq!(moved.cut_to(2).answer(2), None);
}

#[test]
fn merged_work_has_the_answers_of_both_unless_it_is_someone_elses() {
    let quiz = exercise("Quiz", &["silence", "no-trace", "try-a-deletion"]);
    let (mut here, mut there) = (work(&quiz, "", 2), work(&quiz, "Ann", 0));
    there.attempt(0, Answer::Impossible);
    there.attempt(2, Answer::Impossible);
    here.merge(&there).unwrap();
    assert_eq!(here, work(&quiz, "Ann", 3));
    assert!(work(&quiz, "Bo", 0).merge(&here).is_err());
}

#[test]
fn a_trip_stays_through_another_wrong_answer_and_through_a_merge() {
    let open_task = Challenges::find("confidence").unwrap().task.open().unwrap();
    let (mut here, mut there) = (Progress::default(), Progress::default());
    for gate in [Gate::Scope, Gate::Identity] {
        here.note("confidence", &open_task.mark(&Answer::Verdict(Verdict::Deny, Some(gate))), true);
    }
    there.note("silence", &open_task.mark(&open_task.key()), true);
    there.merge(&here);
    assert_eq!(there.trips(), [(Gate::Scope, "confidence"), (Gate::Identity, "confidence")]);
    assert!(there.has_solved("silence") && !there.has_solved("confidence"));
}
