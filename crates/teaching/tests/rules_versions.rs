//! A handed-in policy is scored under the workshop's rules that made it.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod handing_in;

use broker_engine::json;
use broker_teaching::{Answer, Ask, Exercise, Gradebook, HandIns, Submission, Task, TaskCache};
use broker_workshop::{BuiltIn, Rules};
use handing_in::HandingIn;
use serde_json::Value;

const EXERCISE: &[u8] = include_bytes!("../../../tests/frozen/v2/exercise-empty-list.json");
/// Its policy reaches the goal only while an empty list passes Scope.
const UNDER_FIRST_RULES: &[u8] = include_bytes!("../../../tests/frozen/v2/submission-empty-list.json");
const UNDER_SECOND_RULES: &[u8] = include_bytes!("../../../tests/frozen/v3/submission.json");

fn exercise() -> Exercise {
    Exercise::from_json(&json::read(EXERCISE).unwrap()).unwrap()
}

fn work(file: &[u8]) -> Submission {
    Submission::from_json(&json::read(file).unwrap()).unwrap()
}

fn blank() -> Submission {
    Submission::new(&exercise(), &exercise().open(&mut TaskCache::default()).unwrap())
}

fn scores(files: &[Value]) -> Vec<(Option<usize>, Vec<String>)> {
    let mut hand_ins = HandIns::default();
    files.iter().for_each(|file| hand_ins.add_file("a.json", Ok(file.to_string().as_bytes())));
    Gradebook::new(&exercise(), &hand_ins).unwrap().rows.into_iter().map(|row| (row.score(), row.flags)).collect()
}

#[test]
fn the_same_policy_is_right_under_one_version_and_wrong_under_the_next() {
    let mut today = blank();
    today.attempt(0, work(UNDER_FIRST_RULES).answer(0).unwrap().clone());
    let files = [json::read(UNDER_FIRST_RULES).unwrap(), today.to_json(), json::read(UNDER_SECOND_RULES).unwrap()];
    assert_eq!(scores(&files), [(Some(1), vec![]), (Some(0), vec![]), (Some(1), vec![])]);
}

#[test]
fn an_answer_keeps_its_rules_when_it_is_resumed_or_merged() {
    let open_tasks = exercise().open(&mut TaskCache::default()).unwrap();
    for earlier in [work(UNDER_FIRST_RULES), work(UNDER_SECOND_RULES)] {
        let mut merged = blank();
        merged.merge(&earlier).unwrap();
        for mut later in [blank().resume(&earlier, &open_tasks), merged] {
            later.attempt(0, Answer::Policy(Value::Null));
            assert!(later.mark(0, &open_tasks[0]).unwrap().is_right);
            assert_eq!(later.to_json(), earlier.to_json());
        }
    }
}

#[test]
fn only_a_hand_in_that_names_its_rules_is_version_3() {
    let versions =
        [blank(), work(UNDER_FIRST_RULES), work(UNDER_SECOND_RULES)].map(|work| work.to_json()["version"].clone());
    assert_eq!(versions, [2, 2, 3]);
}

#[test]
fn a_built_in_workshops_earlier_solution_keeps_its_mark_under_its_own_rules() {
    for built_in in [BuiltIn::Coding, BuiltIn::Support] {
        let task =
            Task { title: "A task".into(), link: format!("workshop={built_in}"), ask: Ask::Policy, ..Task::default() };
        let exercise = Exercise { title: "A class".into(), tasks: vec![task], ..Exercise::default() };
        let open_tasks = exercise.open(&mut TaskCache::default()).unwrap();
        let is_right = |solved_under, handed_in_under: Rules| {
            let mut work = Submission::new(&exercise, &open_tasks);
            work.attempt(0, Answer::Policy(built_in.as_of(solved_under).solution.unwrap()));
            let mut file = work.to_json();
            json::unseal(&mut file);
            file["attempts"][0]["rules_version"] = (handed_in_under as u32).into();
            Submission::from_json(&json::seal(file)).unwrap().mark(0, &open_tasks[0]).unwrap().is_right
        };
        assert!(Rules::ALL.iter().all(|rules| is_right(*rules, *rules)), "{built_in}");
        assert!(!is_right(Rules::V2, Rules::V3), "{built_in}");
    }
}

#[test]
fn an_exercise_whose_goal_names_its_traces_opens() {
    let file = json::read(include_bytes!("../../../tests/frozen/v4/exercise.json")).unwrap();
    let exercise = Exercise::from_json(&file).unwrap();
    assert!(exercise.open(&mut TaskCache::default()).is_ok());
    assert_eq!(exercise.to_json()["version"], 4);
}
