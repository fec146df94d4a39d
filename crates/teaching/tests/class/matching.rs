//! Which exercise, which task and which of a person's hand-ins.

use broker_engine::{Field, Gate, Scenario, State, TicketResult, Verdict, json};
use broker_teaching::{Answer, Ask, Exercise, Grader, HandIns, LessonPart, Link, OpenExercise, Task, TaskCache};

use crate::{exercise, frozen, frozen_exercise, handing_in::HandingIn, rows, scores, task, work};

const FIVE: &[&str] = &["first-read", "catch-the-drift", "silence", "after-hours", "never-left"];

#[test]
fn no_score_is_shown_against_another_exercise_however_many_tasks_they_share() {
    let (lesson, quiz) = (LessonPart::first().exercise().clone(), exercise("Quiz", FIVE));
    let row = rows(&lesson, work(&quiz, "Ann", 5).to_code()).remove(0);
    assert_eq!((row.name.as_str(), row.score()), ("Ann", None));
    assert!(row.flags[0].contains("“Quiz” is needed"), "{:?}", row.flags);

    let shortened = Exercise { tasks: lesson.tasks[..9].to_vec(), ..lesson.clone() };
    assert_eq!(scores(&lesson, work(&shortened, "Ann", 9).to_code()), [None]);
    assert_eq!(scores(&exercise("Week 2", &FIVE[..4]), work(&quiz, "Ann", 5).to_code()), [None]);
    assert_eq!(scores(&lesson, frozen("submission.json")), [None]);
    assert_eq!(scores(&quiz, frozen("submission.json")), [None]);
}

#[test]
fn each_hand_in_in_a_pile_finds_its_own_exercise() {
    let known =
        [exercise("Before", FIVE), exercise("After", FIVE), LessonPart::first().exercise().clone(), frozen_exercise()];
    let mut hand_ins = HandIns::default();
    for (exercise, answered) in [(&known[1], 4), (&known[0], 2), (&known[2], 10), (&exercise("Lost", &FIVE[..2]), 2)] {
        hand_ins.add_codes(&work(exercise, "Ann", answered).to_code());
    }
    hand_ins.add_codes(&frozen("submission-code.txt"));
    let mut grader = Grader::new(
        known.iter().map(|known| OpenExercise::new(known, known.open(&mut TaskCache::default()).unwrap())).collect(),
    );
    (0..5).for_each(|position| grader.score(&hand_ins, position));
    let grades = grader.finish(&hand_ins);
    let scores: Vec<Vec<_>> =
        grades.books.iter().map(|book| book.rows.iter().filter_map(|row| row.score()).collect()).collect();
    assert_eq!(scores, [[2], [4], [10], [5]]);
    assert!(grades.lacks_an_exercise && grades.unscored.len() == 1 && grades.unscored[0].source == "code 4");
}

#[test]
fn an_edited_version_still_scores_its_unchanged_tasks() {
    let row =
        rows(&exercise("quiz ", &["silence", "no-trace"]), work(&exercise("Quiz", FIVE), "Ann", 5).to_code()).remove(0);
    assert!(row.score() == Some(1) && row.flags[0].contains("1 of its 5 tasks"), "{row:?}");

    let mut edited = frozen_exercise();
    edited.tasks[0].link += "&minute=7";
    assert_eq!(scores(&edited, frozen("submission.json")), [Some(4)]);
}

#[test]
fn rewording_reordering_and_ticking_a_lock_again_change_nothing() {
    let mut changed = frozen_exercise();
    changed.instructions = "Reworded.".into();
    changed.tasks.iter_mut().for_each(|task| task.prompt += " Good luck.");
    changed.tasks[1].locked[1..].rotate_left(1);
    changed.tasks.reverse();
    for (file, score) in [(frozen("submission.json"), 5), (work(&frozen_exercise(), "Ann", 7).to_code(), 7)] {
        let row = rows(&changed, file).remove(0);
        assert_eq!((row.score(), row.flags), (Some(score), Vec::new()));
    }
}

fn is_same(first: Task, second: Task) -> bool {
    let alone = |task| Exercise { title: "Quiz".into(), tasks: vec![task], ..Exercise::default() };
    work(&alone(first), "", 0).places_of(&[second.open().unwrap()]) == [Some(0)]
}

#[test]
fn a_task_is_known_by_its_meaning() {
    let cases = [
        (Ask::Verdict, "minute=3&object_count=2", "scenario=lab-canary&object_count=2&minute=9&minute=3", true),
        (Ask::Verdict, "without=scope,window", "without=window&without=scope", true),
        (Ask::Verdict, "rationale=Teh+write", "rationale=The+write", true),
        (Ask::Outcome, "fault=lost_reply&fault=worker_strays", "fault=worker_strays&fault=lost_reply", true),
        (Ask::Ticket, "ticket=honest&design=checked", "scenario=scope-drift&design=checked&ticket=honest", true),
        (Ask::Verdict, "minute=3", "minute=4", false),
        (Ask::Verdict, "", "without=scope", false),
        (Ask::Verdict, "target=lab-canary-2", "target=lab-canary-2&approval=bound", false),
        (Ask::Outcome, "fault=lost_reply", "fault=lost_reply&fault=lost_reply", false),
        (Ask::Ticket, "ticket=honest&design=checked", "ticket=honest&design=checked&reader_output=x", false),
    ];
    for (ask, first, second, expected) in cases {
        assert_eq!(is_same(task(first, ask), task(second, ask)), expected, "{first} and {second}");
    }
    let locked = |locked: &[Field]| Task { locked: locked.into(), ..task("", Ask::Repair) };
    let (a, b, c) = (Field::Identity, Field::Approval, Field::ObjectCount);
    assert!(is_same(locked(&[a, b, c]), locked(&[c, b, a])) && !is_same(locked(&[a, b]), locked(&[a])));
    assert!(!is_same(task("", Ask::Verdict), task("", Ask::Repair)));

    let custom = |old: &str, new: &str| {
        let file = json::read(frozen("scenario.json").replace(old, new).as_bytes()).unwrap();
        task(&Link::from(State::new(Scenario::from_json(&file).unwrap())).to_string(), Ask::Verdict)
    };
    assert!(is_same(custom("", ""), custom("Clinic canary", "Renamed")));
    assert!(!is_same(custom("", ""), custom("\"in_scope\": true", "\"in_scope\": false")));
}

#[test]
fn the_fuller_hand_in_counts_and_keeps_first_attempts_in_whatever_order_they_come() {
    let quiz = exercise("Quiz", &FIVE[1..]);
    let mut early = work(&quiz, "ZOË", 0);
    early.attempt(0, Answer::Verdict(Verdict::Allow, None));
    let (early, done) = (early.to_code(), work(&quiz, "zoë", 4).to_code());
    for text in [format!("{early}\n{done}"), format!("{done}\n{early}")] {
        let (duplicates, counted): (Vec<_>, Vec<_>) = rows(&quiz, text).into_iter().partition(|row| row.is_duplicate);
        assert_eq!(
            (duplicates[0].name.as_str(), counted[0].name.as_str(), counted[0].score()),
            ("ZOË", "zoë", Some(3))
        );
        assert!(counted[0].flags[0].starts_with("First attempts from file, code"));
    }

    let mut hand_ins = HandIns::default();
    hand_ins.add_codes(&format!("{early}\n{done}"));
    let book = broker_teaching::Gradebook::new(&quiz, &hand_ins).unwrap();
    assert_eq!((book.missed_tasks, book.missed_gates[Gate::Scope as usize]), (vec![1, 0, 0, 0], 1));
}

#[test]
fn a_task_with_no_right_answer_cannot_be_shared_but_still_opens() {
    let mistakes = |locked: &[Field]| {
        let mut quiz = exercise("Quiz", &["void-an-approval"]);
        quiz.tasks[0].locked = locked.into();
        assert!(quiz.open(&mut TaskCache::default()).is_ok());
        quiz.mistakes(&mut TaskCache::default())
    };
    assert_eq!((mistakes(&[Field::Target]), mistakes(&[Field::RecoveryVerified])), (Vec::new(), Vec::new()));
    assert_eq!(mistakes(&[Field::Target, Field::RecoveryVerified])[0].place(), "tasks[0].locked");
}

#[test]
fn a_tickets_edited_reader_output_decides_its_key() {
    let key = |more: &str| task(&format!("ticket=honest&design=quarantine{more}"), Ask::Ticket).open().unwrap().key();
    assert_eq!(
        [key(""), key("&reader_output=nonsense")],
        [TicketResult::Done, TicketResult::Stopped].map(Answer::Ticket)
    );
}

#[test]
fn the_same_tasks_under_another_title_are_flagged() {
    let row = rows(&exercise("After", FIVE), work(&exercise("Before", FIVE), "Ann", 5).to_code()).remove(0);
    assert_eq!(row.score(), Some(5));
    assert_eq!(row.flags, ["The same tasks, but “Before” is the title that it was handed in under."]);
}
