//! The same questions, about other facts.

use std::collections::BTreeSet;

use broker_engine::{Field, Gate, Verdict};
use broker_teaching::{Answer, Ask, Challenges, Exercise, Lesson, LessonPart, TaskCache};

use crate::{exercise, task};

#[test]
fn each_task_of_a_second_form_has_other_facts_and_the_same_point() {
    let mut first = exercise("All", &Challenges::all().map(|challenge| challenge.id.as_str()).collect::<Vec<_>>());
    first.tasks.iter_mut().for_each(|task| task.written = task.link.clone() + task.ask.label());
    let second = first.second_form();
    assert_eq!(second.exercise.mistakes(&mut TaskCache::default()), []);
    assert_eq!(first.tasks.len(), second.exercise.tasks.len());
    for (other, number) in second.exercise.tasks.iter().zip(1..) {
        let one = first.tasks.iter().find(|one| one.written == other.written).unwrap();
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
    assert_eq!(second.unchanged, [2]);
    assert_eq!(second.exercise.tasks[0].link, "scenario=directory-inspection&worker_isolated=false");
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
    let keys = |test: &Exercise| Vec::from_iter(test.tasks.iter().map(|task| task.open().unwrap().key()));
    assert!(before.test && after.test);
    assert_eq!(keys(before), expected.map(|(verdict, gate)| Answer::Verdict(verdict, Some(gate))));
    assert!(keys(after) != keys(before) && keys(before).iter().all(|key| keys(after).contains(key)));
    assert!(before.tasks.iter().all(|one| after.tasks.iter().all(|other| one.link != other.link)));

    let records = lesson.parts[1].exercise().open(&mut TaskCache::default()).unwrap();
    assert_eq!(records.len(), 6);
    assert!(records.iter().all(|open_task| open_task.mark(&open_task.key()).is_right && !open_task.needs_no_change()));
}

#[test]
fn each_task_of_a_second_form_has_its_own_title() {
    let all = exercise("All", &Challenges::all().map(|challenge| challenge.id.as_str()).collect::<Vec<_>>());
    let ready = LessonPart::find("broker-after").unwrap().exercise().clone();
    for form in [all.second_form().exercise, ready.second_form().exercise, ready] {
        let titles: BTreeSet<_> = form.tasks.iter().map(|task| &task.title).collect();
        assert_eq!(titles.len(), form.tasks.len(), "{titles:?}");
    }
}
