//! The same questions, about other facts.

use broker_engine::{Field, Gate, Verdict};
use broker_teaching::{Answer, Ask, Challenges, Exercise, Lesson, LessonPart, TaskCache};

use crate::{exercise, task};

#[test]
fn each_task_of_a_second_form_has_other_facts_and_the_same_point() {
    let first = exercise("All", &Challenges::all().map(|challenge| challenge.id.as_str()).collect::<Vec<_>>());
    let second = first.second_form();
    assert_eq!(second.exercise.mistakes(&mut TaskCache::default()), []);
    for ((one, other), number) in first.tasks.iter().zip(&second.exercise.tasks).zip(1..) {
        assert_eq!(one == other, second.unchanged.contains(&number));
        assert!(one != other || matches!(one.ask, Ask::Policy | Ask::Ticket), "{}", one.title);
        let (one, other) = (one.open().unwrap(), other.open().unwrap());
        assert_eq!(
            (one.task().ask, one.gate(), one.start().verdict()),
            (other.task().ask, other.gate(), other.start().verdict())
        );
        if matches!(one.task().ask, Ask::Verdict | Ask::Outcome | Ask::MissingGate) {
            assert_eq!(one.key(), other.key());
            assert!(Field::ALL.iter().any(|field| one.start().get(*field) != other.start().get(*field)));
        }
    }
}

#[test]
fn a_record_task_moves_to_another_scenario_where_one_fits() {
    let tasks = vec![
        task("scenario=directory-inspection&minute=480&kill_switch=true", Ask::Record),
        task("worker_isolated=false", Ask::Record),
    ];
    let second = Exercise { tasks, ..Exercise::default() }.second_form();
    assert_eq!(second.unchanged, [1]);
    assert_eq!(second.exercise.tasks[1].link, "scenario=directory-inspection&worker_isolated=false");
}

#[test]
fn the_hour_on_the_broker_tests_twice_with_the_same_answers() {
    let lesson = Lesson::with_part("broker-records").unwrap();
    assert_eq!((lesson.minutes(), lesson.parts.len()), (60, 3));
    let (deny, hold) = (Verdict::Deny, Verdict::Hold);
    let expected = [
        (deny, Gate::Scope),
        (hold, Gate::ObjectCap),
        (deny, Gate::Window),
        (hold, Gate::Approval),
        (deny, Gate::Quarantine),
    ];
    let [before, after] = ["broker-before", "broker-after"].map(|id| LessonPart::find(id).unwrap().exercise());
    for test in [before, after] {
        let keys: Vec<_> = test.tasks.iter().map(|task| task.open().unwrap().key()).collect();
        assert!(test.test);
        assert_eq!(keys, expected.map(|(verdict, gate)| Answer::Verdict(verdict, Some(gate))));
    }
    assert!(before.tasks.iter().zip(&after.tasks).all(|(one, other)| one.link != other.link));

    let records = lesson.parts[1].exercise().open(&mut TaskCache::default()).unwrap();
    assert_eq!(records.len(), 6);
    assert!(records.iter().all(|open_task| open_task.mark(&open_task.key()).is_right && !open_task.needs_no_change()));
}
