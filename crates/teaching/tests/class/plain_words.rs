//! A test's words give no answer away.

use std::collections::BTreeSet;

use broker_engine::{Gate, Scenario, json};
use broker_teaching::{Ask, Challenges, Exercise, Task};

use crate::{attempt, exercise, scores, task};

fn test_of(ids: &[&str]) -> Exercise {
    Exercise { test: true, sitting: Some("0a1b2c3d".into()), ..exercise("Test", ids) }
}

fn words(exercise: &Exercise) -> Vec<(&str, &str)> {
    exercise.tasks.iter().map(|task| (task.title.as_str(), task.prompt.as_str())).collect()
}

#[test]
fn no_challenge_keeps_its_words_in_a_test_and_each_scores_as_before() {
    let ids: Vec<_> = Challenges::all().map(|challenge| challenge.id.as_str()).collect();
    let test = test_of(&ids);
    let given = test.for_trainees();
    for (own, (title, prompt)) in test.tasks.iter().zip(words(&given)) {
        assert!(title != own.title || title == "A gate is off", "{title}");
        assert_ne!(prompt, own.prompt);
        // A target's name is one of the facts.
        let told = format!("{} {prompt}", title.split(" on ").next().unwrap()).to_lowercase();
        assert!(Gate::ALL.iter().all(|gate| !told.contains(&gate.label().to_lowercase())), "{told}");
    }
    assert_eq!(given.tasks.iter().map(|task| &task.title).collect::<BTreeSet<_>>().len(), ids.len());
    assert_eq!(given.for_trainees(), given);

    let link_value = given.to_link_value();
    assert_eq!(json::unpack(&link_value).unwrap()["tasks"], json::value(&ids));
    let linked = Exercise::from_link_value(&link_value).unwrap();
    assert_eq!(words(&linked), words(&given));
    for taken in [&test, &given, &linked] {
        assert_eq!(scores(&test, attempt(taken, "Ann", "1", 50).to_code()), [Some(ids.len())]);
    }
}

#[test]
fn an_instructors_own_words_stay_and_so_do_those_of_an_exercise_for_practice() {
    let mut test = test_of(&["catch-the-drift", "greedy-read", "after-hours"]);
    test.tasks[0].written = "Why?".into();
    test.tasks[1].title = "Mine".into();
    test.tasks[2].prompt = "My own.".into();
    let story = Scenario::shipped().last().unwrap().story().story;
    test.tasks.push(Task { prompt: story.into(), ..task("scenario=scope-drift", Ask::Outcome) });
    let plain = "Read the request, and how it is set up.";
    let linked = Exercise::from_link_value(&test.for_trainees().to_link_value()).unwrap();
    assert_eq!(
        words(&linked),
        [
            ("A request on customer-backup", plain),
            ("Mine", plain),
            ("A request on corp.local", "My own."),
            ("Task", plain)
        ]
    );
    assert_eq!(linked.tasks[0].written, "Why?");

    let practice = Exercise { test: false, ..test };
    assert_eq!(words(&practice.for_trainees()), words(&practice));
}
