//! What single actions promise, beyond the rows that they all go through.

use broker_engine::{Scenario, State, Story};
use broker_store::{Kind, Work};
use broker_teaching::{Answer, Exercise, LessonPart, OpenExercise, Submission, TaskCache};

use crate::{Database, add_hand_in, names, old_hand_ins, retitle, titled};

fn basics() -> Exercise {
    LessonPart::find("basics").unwrap().exercise().clone()
}

fn open(exercise: &Exercise) -> (OpenExercise, Submission) {
    let open_tasks = exercise.open(&mut TaskCache::default()).unwrap();
    (OpenExercise::new(exercise, open_tasks.clone()), Submission::new(exercise, &open_tasks))
}

fn canary() -> Scenario {
    Scenario::find("lab-canary").unwrap()
}

fn mine(story: &str) -> Scenario {
    Scenario::from_json(&State::new(canary()).to_scenario_json(Story { title: "Mine", story, ..Story::default() }))
        .unwrap()
}

#[test]
fn two_tabs_answer_different_tasks_in_different_rows() {
    let (mut database, (exercise, blank)) = (Database::default(), open(&basics()));
    let mut one = database.open_tab();
    one.edit_answers(&exercise, &blank, |answers| answers.submission.name = "Ada".into());
    database.write(&mut one);
    let mut other = database.open_tab();
    for (tab, task) in [(&mut one, 0), (&mut other, 1)] {
        tab.edit_answers(&exercise, &blank, |answers| answers.submission.attempt(task, Answer::Impossible));
        assert_eq!(Vec::from_iter(tab.changes().iter().map(|change| change.id().kind())), [Kind::Answer]);
        database.write(tab);
    }
    let both = database.open_tab().answers_to(&exercise, &blank).submission;
    assert_eq!([0, 1, 2].map(|task| both.answer(task).is_some()), [true, true, false]);
}

#[test]
fn the_next_exercise_starts_with_the_name_until_the_work_is_erased() {
    let (mut tab, first) = (Database::default().open_tab(), open(&basics()));
    let second = open(&Exercise { sitting: Some("next".into()), ..basics() });
    let name = |tab: &Work| tab.answers_to(&second.0, &second.1).submission.name;
    tab.edit_answers(&first.0, &first.1, |answers| answers.submission.name = "Ada".into());
    assert_eq!(name(&tab), "Ada");
    let undo = tab.erase_answers(&first.0);
    assert_eq!(name(&tab), "");
    tab.undo(undo);
    assert_eq!(name(&tab), "Ada");
}

#[test]
fn someone_elses_answers_in_a_backup_never_join_ones_own() {
    let (exercise, blank) = open(&basics());
    let [mut own, theirs] = [("Ada", 0), ("Bo", 1)].map(|(name, task)| {
        let mut tab = Database::default().open_tab();
        tab.edit_answers(&exercise, &blank, |answers| {
            answers.submission.name = name.into();
            answers.submission.attempt(task, Answer::Impossible);
        });
        tab
    });
    own.open_backup(theirs.backup(theirs.all_ids()).as_bytes()).unwrap();
    let answered = |tab: &Work| {
        let work = tab.answers_to(&exercise, &blank).submission;
        (work.name.clone(), [0, 1].map(|task| work.answer(task).is_some()))
    };
    assert_eq!(answered(&own), ("Ada".into(), [true, false]));
    own.use_version(&own.listed(Kind::Attempt).into_iter().find(|line| line.is_other_version).unwrap().id);
    assert_eq!(answered(&own), ("Bo".into(), [false, true]));
}

#[test]
fn a_removed_task_returns_after_later_edits_and_takes_none_away() {
    let mut tab = Database::default().open_tab();
    tab.take_up_draft(basics());
    let undo = tab.remove_task(2);
    retitle(&mut tab, "Typed since");
    tab.undo(undo);
    assert_eq!(*tab.draft(), Exercise { title: "Typed since".into(), ..basics() });
}

#[test]
fn a_sitting_follows_its_drafts_words_and_order_and_nothing_else() {
    let (mut tab, shared) = (Database::default().open_tab(), Exercise { sitting: Some("s".into()), ..basics() });
    tab.take_up_draft(shared.clone());
    tab.keep_sittings([shared]);
    let mut edit = |change: fn(&mut Exercise)| {
        tab.edit_draft(&mut TaskCache::default(), change);
        (tab.draft(), tab.sitting("s").unwrap())
    };
    let (reworded, sitting) = edit(|draft| {
        draft.tasks.swap(0, 1);
        draft.tasks[0].title = "New words".into();
    });
    assert_eq!(sitting, reworded);
    assert_eq!(edit(|draft| draft.tasks[0].title.clear()).1, reworded);
    assert_eq!(edit(|draft| drop(draft.tasks.remove(0))).1, reworded);
}

#[test]
fn each_tab_goes_on_with_the_exercise_that_it_took_up() {
    let mut database = Database::default();
    let [mut one, mut other] = [database.open_tab(), database.open_tab()];
    for (tab, title) in [(&mut one, "One"), (&mut other, "Other")] {
        tab.take_up_draft(titled(title));
        database.write(tab);
    }
    database.tell(&mut one);
    assert_eq!([one.draft().title.as_str(), other.draft().title.as_str()], ["One", "Other"]);
}

#[test]
fn both_tabs_learn_of_a_clash_by_name() {
    let mut database = Database::default();
    let mut one = database.open_tab();
    retitle(&mut one, "First");
    database.write(&mut one);
    let mut other = database.open_tab();
    for (tab, title) in [(&mut one, "Earlier"), (&mut other, "Later")] {
        retitle(tab, title);
        database.write(tab);
    }
    database.tell(&mut one);
    for tab in [one, other] {
        assert_eq!(
            (tab.draft().title.as_str(), Vec::from_iter(tab.clashes(Kind::Exercise))),
            ("Earlier", vec!["Later"])
        );
    }
}

#[test]
fn an_earlier_version_of_a_scenario_is_known_as_that_scenario() {
    let mut tab = Database::default().open_tab();
    tab.edit_scenario_draft(&canary(), |draft| draft.typed.insert("story".into(), "One.".into()));
    let (draft, _) = tab.scenario_draft(&canary()).unwrap();
    tab.save_new_scenario(&canary(), &mine("One."));
    assert_eq!(tab.scenario_saved_from(&draft), Some(mine("One.")));

    let (id, _) = tab.own_scenario(&mine("One.")).unwrap();
    drop(tab.update_scenario(&id, &mine("Two.")));
    let (same_id, own) = tab.own_scenario(&mine("One.")).unwrap();
    assert_eq!((same_id, &own.scenario, names(&tab, Kind::Scenario).len()), (id, &mine("Two."), 1));
}

#[test]
fn a_backups_scenarios_join_ones_own_and_none_doubles() {
    let [mut own, mut theirs] = [(); 2].map(|()| Database::default().open_tab());
    own.keep_scenario(&mine("Both."));
    ["Both.", "Theirs."].into_iter().for_each(|story| theirs.keep_scenario(&mine(story)));
    let file = theirs.backup(theirs.all_ids());
    assert_eq!([(); 2].map(|()| own.open_backup(file.as_bytes()).unwrap()), [1, 0]);
    let stories = own.own_scenarios().into_iter().map(|(_, own)| own.scenario.story().story.to_owned());
    assert_eq!(Vec::from_iter(stories), ["Both.", "Theirs."]);
}

#[test]
fn a_note_of_what_was_written_after_all_brings_nothing_back() {
    let mut database = Database::default();
    let mut closing = database.open_tab();
    add_hand_in(&mut closing, "ann.json");
    let note = closing.note_of_unwritten().unwrap();
    database.commit(&closing.changes());
    let mut other = database.open_tab();
    drop(other.clear_results());
    database.write(&mut other);

    let mut next = database.open_tab();
    assert!(next.take_over_note(&note));
    assert_eq!(next.hand_in_count(), 0);
}

#[test]
fn old_hand_ins_keep_their_order() {
    let mut tab = Database::default().open_tab();
    let in_order = Vec::from_iter((0..200).map(|number| format!("{number}.json")));
    tab.take_old_texts(&old_hand_ins(in_order.iter().cloned().enumerate()));
    assert_eq!(Vec::from_iter(tab.hand_ins().iter().map(|(_, row)| row.source.clone())), in_order);
}

#[test]
fn what_cannot_be_read_is_kept_as_it_is_and_never_written_over() {
    let mut tab = Database::default().open_tab();
    let texts = [("draft", r#"{"format":"execution-broker-lab/exercise","version":9}"#), ("from-the-future", "?")];
    tab.take_old_texts(&texts.map(|(key, text)| (key.into(), text.into())));
    retitle(&mut tab, "New work");
    for (kind, (_, text)) in [Kind::Exercise, Kind::Unknown].into_iter().zip(texts) {
        let file: serde_json::Value = serde_json::from_str(&tab.backup(tab.unreadable(kind))).unwrap();
        assert_eq!(file["rows"][0]["content"], text);
    }
    assert_eq!(tab.draft().title, "New work");
}

#[test]
fn work_from_a_visit_that_could_read_nothing_does_not_hide_what_was_stored() {
    let mut database = Database::default();
    let mut first = database.open_tab();
    retitle(&mut first, "Stored");
    database.write(&mut first);

    for is_taken_over in [true, false] {
        let (mut database, mut failed) = (Database(database.0.clone()), crate::new_tab());
        retitle(&mut failed, "Begun blind");
        if is_taken_over {
            let mut next = database.open_tab();
            assert!(next.take_over_note(&failed.note_of_unwritten().unwrap()));
            database.write(&mut next);
        } else {
            database.tell(&mut failed);
            database.write(&mut failed);
        }
        let later = database.open_tab();
        assert_eq!(later.draft().title, "Stored");
        assert_eq!(Vec::from_iter(later.clashes(Kind::Exercise)), ["Begun blind"]);
    }
}

#[test]
fn beginning_another_operation_keeps_the_first_and_stores_none_twice() {
    let (mut database, blank) = (Database::default(), broker_teaching::OwnAnswers::default);
    let mut tab = database.open_tab();
    tab.answer_about_own_operation("title", "First");
    let first = tab.own_answers();
    tab.begin_own_operation(blank());
    tab.answer_about_own_operation("title", "Second");
    database.write(&mut tab);

    let mut later = database.open_tab();
    assert_eq!(later.own_answers().get("title"), "Second");
    later.begin_own_operation((*first).clone());
    assert_eq!((later.own_answers(), names(&later, Kind::Operation)), (first, vec!["First".into(), "Second".into()]));
}
