//! A hand-in names its sitting and its attempt, so nothing is guessed.

use broker_engine::{Gate, json};
use broker_teaching::{
    Answer, Challenges, Comparison, Exercise, Gradebook, Grader, HandIns, Lesson, LessonPart, OpenExercise, SamePeople,
    Submission, TaskCache,
};

use crate::{attempt, exercise, handing_in::HandingIn, rows, scores};

const THREE: &[&str] = &["catch-the-drift", "after-hours", "silence"];

fn sitting(id: &str, title: &str, ids: &[&str]) -> Exercise {
    Exercise { sitting: Some(id.into()), ..exercise(title, ids) }
}

/// The tables that have a score in them.
fn tables(known: &[&Exercise], work: &[Submission]) -> Vec<Gradebook> {
    let mut hand_ins = HandIns::default();
    work.iter().for_each(|work| hand_ins.add_codes(&work.to_code()));
    let mut grader = Grader::new(
        known.iter().map(|known| OpenExercise::new(known, known.open(&mut TaskCache::default()).unwrap())).collect(),
    );
    (0..work.len()).for_each(|position| grader.score(&hand_ins, position));
    grader.finish(&hand_ins).books.into_iter().filter(Gradebook::has_scores).collect()
}

fn scores_of(books: &[Gradebook]) -> Vec<Vec<usize>> {
    books.iter().map(|book| book.people().filter_map(|row| row.score()).collect()).collect()
}

#[test]
fn no_title_and_no_shared_task_draws_a_hand_in_to_another_exercise() {
    for id in [None, Some("a1".to_owned())] {
        let shared = Exercise { sitting: id, ..exercise("Weekly quiz", THREE) };
        let edited = Exercise {
            sitting: shared.sitting.clone(),
            ..exercise("Weekly quiz", &["catch-the-drift", "after-hours", "no-trace"])
        };
        let work = attempt(&shared, "Ann", "1", 2);
        assert_eq!(scores(&edited, work.to_code()), [None]);
        assert_eq!(scores_of(&tables(&[&edited, &shared], std::slice::from_ref(&work))), [[2]]);
        let mut reworded = Exercise { title: "Renamed".into(), ..shared };
        reworded.tasks.reverse();
        assert_eq!(
            rows(&reworded, work.to_code()).iter().map(|row| (row.score(), row.flags.len())).collect::<Vec<_>>(),
            [(Some(2), 0)]
        );
    }
}

#[test]
fn two_sittings_of_the_same_tasks_get_a_table_each_even_where_neither_was_shared() {
    let (before, after) = (sitting("a1", "Pre-test", THREE), sitting("b2", "Post-test", THREE));
    let work = [attempt(&before, "Ann", "1", 0), attempt(&after, "Ann", "2", 2)];
    for known in [vec![&before, &after], vec![&exercise("Draft", THREE)]] {
        let books = tables(&known, &work);
        assert_eq!(scores_of(&books), [[0], [2]]);
        assert_eq!(books[1].sitting.exercise.title, "Post-test");
    }
    let both = format!("{}\n{}", work[0].to_code(), work[1].to_code());
    assert_eq!(scores(&after, &both), [None, Some(2)]);
    assert_eq!(
        rows(&exercise("Any", THREE), &both).iter().map(|row| row.flags.join("")).collect::<Vec<_>>(),
        ["Sitting a1.", "Sitting b2."]
    );
}

#[test]
fn work_from_1_000_sittings_is_scored_and_the_rest_is_told_of_the_limit() {
    let quiz = exercise("Quiz", &THREE[..1]);
    let file = attempt(&sitting("first", "Quiz", &THREE[..1]), "Ann", "1", 1).to_draft().to_string();
    let mut hand_ins = HandIns::default();
    for number in (0..=1_000).chain([0]) {
        hand_ins.add_file("a.json", Ok(file.replace("first", &format!("s{number}")).as_bytes()));
    }
    let rows = Gradebook::new(&quiz, &hand_ins).unwrap().rows;
    assert!(rows[..1_000].iter().all(|row| row.score() == Some(1)));
    assert!(rows[1_000].score().is_none() && rows[1_000].flags[0].contains("limit of 1,000 sittings"));
    assert!(rows[1_001].flags.contains(&"Sitting s0.".to_owned()));

    // Rows with no score are held once, however many tables there are.
    let mut grader = Grader::new(vec![OpenExercise::new(&quiz, quiz.open(&mut TaskCache::default()).unwrap())]);
    (0..rows.len()).for_each(|position| grader.score(&hand_ins, position));
    let grades = grader.finish(&hand_ins);
    assert_eq!(grades.books.iter().map(|book| book.rows.len()).sum::<usize>() + grades.unscored.len(), rows.len());
    assert!(!grades.lacks_an_exercise);
}

#[test]
fn two_people_with_one_name_are_two_rows_and_one_attempt_is_one() {
    let quiz = sitting("a1", "Quiz", THREE);
    let work = [
        attempt(&quiz, "Sam", "1", 1),
        attempt(&quiz, "sam", "2", 0),
        attempt(&quiz, "Sam Lee", "1", 3),
        attempt(&quiz, "Sam", "3", 2),
    ];
    let books = tables(&[&quiz], &work);
    assert_eq!(scores_of(&books), [[0, 3, 2]]);
    let notes: Vec<String> = books[0].rows.iter().map(|row| row.flags.join("").chars().take(11).collect()).collect();
    assert_eq!(notes, ["Duplicate: ", "Another row", "", "Another row"]);
}

#[test]
fn a_test_takes_changes_until_it_is_closed_and_written_answers_reach_the_table() {
    let mut quiz = Exercise { test: true, ..sitting("a1", "Quiz", THREE) };
    quiz.tasks[1].written = "Why?".into();
    let mut work = attempt(&quiz, "Ann", "1", 2);
    work.revise(0, Answer::Impossible);
    work.write(1, "=Because".into());
    work.is_closed = true;
    let closed = work.clone();
    work.revise(1, Answer::Impossible);
    work.attempt(2, Answer::Impossible);
    work.write(1, String::new());
    work.merge(&attempt(&quiz, "Ann", "2", 3)).unwrap();
    assert_eq!(work, closed);
    let csv = tables(&[&quiz], &[work])[0].to_csv().replace('"', "");
    assert!(csv.contains("notes,Task 2, in writing: Why?\r\nAnn,code 1,1,3,0,1,,,'=Because"), "{csv}");
}

#[test]
fn rows_are_paired_only_where_it_is_certain_or_the_instructor_says_so() {
    let (before, after) = (sitting("a1", "Before", THREE), sitting("b2", "After", THREE));
    let from = |browser: &str, exercise, name, id, right| attempt(exercise, name, id, right).sent_from(browser);
    let work = [
        from("x", &before, "Ann", "1", 0),
        from("x", &after, " ann", "2", 3),
        from("y", &before, "Bo", "3", 1),
        from("z", &after, "Bo", "4", 2),
        from("x", &after, "Cy", "5", 0),
    ];
    let books = tables(&[&before, &after], &work);
    let compare = |said: Option<bool>| {
        let said: SamePeople = said.map(|is_same| ("4".into(), [("3".into(), is_same)].into())).into_iter().collect();
        let comparison = Comparison::of(&books[0], &books[1], &said);
        (comparison.people().iter().map(|gain| gain.points()).collect::<Vec<_>>(), comparison.possible_matches.len())
    };
    assert_eq!(compare(None), (vec![Some(100), None, None, None], 1));
    assert_eq!(compare(Some(true)), (vec![Some(100), Some(34), None], 0));
    assert_eq!(compare(Some(false)), (vec![Some(100), None, None, None], 0));

    let gates = Comparison::of(&books[0], &books[1], &SamePeople::new()).gates;
    let seen: Vec<_> = gates.iter().map(|gain| (gain.name.as_str(), gain.before, gain.after)).collect();
    assert_eq!(seen, [(Gate::Scope.label(), Some(50), Some(67)), (Gate::Window.label(), Some(0), Some(67))]);
}

#[test]
fn a_debrief_counts_each_answer() {
    let quiz = sitting("a1", "Quiz", THREE);
    let mut wrong = attempt(&quiz, "Cy", "3", 0);
    wrong.attempt(0, Answer::Impossible);
    let book = tables(
        &[&quiz],
        &[wrong, attempt(&quiz, "Ann", "1", 1), attempt(&quiz, "Bo", "2", 1), attempt(&quiz, "Bo", "2", 2)],
    )
    .remove(0);
    let chosen: Vec<_> = book.chosen(&book.sitting.open_tasks[0]).iter().map(|one| (one.count, one.is_right)).collect();
    assert_eq!(chosen, [(2, true), (1, false)]);
}

#[test]
fn built_in_tasks_go_in_a_link_by_id() {
    let ready = Exercise { sitting: Some("0a1b2c3d".into()), ..LessonPart::first().exercise().clone() };
    assert_eq!(ready.for_trainees().to_link_value(), "basics.0a1b2c3d");
    assert_eq!(Exercise::from_link_value("Basics.0A1B2C3D"), Ok(ready));

    let own = sitting(
        "0a1b2c3d",
        "Weekly quiz",
        &["catch-the-drift", "after-closing", "five-in-a-row", "silence", "first-read"],
    );
    let value = own.for_trainees().to_link_value();
    assert!(value.len() < 220, "{value}");
    assert_eq!(Exercise::from_link_value(&value), Ok(own));
}

#[test]
fn what_is_shared_gives_no_answer_away_and_asks_the_same() {
    let tasks = Challenges::all().map(|challenge| challenge.task.clone()).collect();
    let all = Exercise { title: "All".into(), tasks, plan: Some(Lesson::all()[0].plan()), ..Exercise::default() };
    let file = all.for_trainees().to_json();
    assert!(["without=", "card=", "policy=", "\"plan\""].iter().all(|key| !file.to_string().contains(key)));
    let shared = Exercise::from_json(&json::read(file.to_string().as_bytes()).unwrap()).unwrap();
    assert_eq!(scores(&all, attempt(&shared, "Ann", "1", 50).to_code()), [Some(all.tasks.len())]);
}
