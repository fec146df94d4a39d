//! Whose each hand-in is.

use broker_store::{RowId, Work};
use broker_teaching::{Download, Exercise, Gradebook, GroupBy, HandIns, LessonPart, Received, WhoseQuestion};

use crate::{Database, new_tab};

const RECORD: &str = include_str!("../../../../tests/frozen/v2/record-decide.json");
const UNCLEAR: &[&str] = &["class/ann/a.json", "class/ann/b.json", "class/bo/a.json"];

fn exercise() -> &'static Exercise {
    LessonPart::find("broker-records").unwrap().exercise()
}

fn add(tab: &mut Work, paths: &[&str], handle: Option<&str>) -> usize {
    let mut download = Download::default();
    paths.iter().for_each(|path| download.add_file(path, Ok(RECORD.as_bytes())).unwrap());
    tab.add_download(download, handle).unwrap()
}

fn rows(tab: &Work) -> Vec<Received> {
    tab.hand_ins().iter().map(|(_, row)| Received::clone(row)).collect()
}

fn people(tab: &Work) -> Vec<String> {
    Gradebook::new(exercise(), &HandIns::of(&rows(tab))).unwrap().people().map(|row| row.name.clone()).collect()
}

fn ids(tab: &Work) -> Vec<RowId> {
    tab.hand_ins().into_iter().map(|(id, _)| id).collect()
}

#[test]
fn the_question_outlasts_a_reload_and_each_correction_can_be_undone() {
    let (mut database, mut first) = (Database::default(), new_tab());
    add(&mut first, UNCLEAR, Some("a1"));
    database.write(&mut first);

    let mut tab = database.open_tab();
    let (question, ids) = (WhoseQuestion::all(&rows(&tab)).remove(0), ids(&tab));
    let mut undos = vec![(people(&tab), tab.say_whose(&question.download, GroupBy::Folder))];
    assert_eq!(people(&tab), ["ann", "bo"]);
    undos.push((people(&tab), tab.give_to_one_person(&ids[2..], "Bo Wu")));
    assert_eq!(people(&tab), ["ann", "Bo Wu"]);
    undos.push((people(&tab), tab.give_to_one_person(&ids, "Ann Lee")));
    assert_eq!(people(&tab), ["Ann Lee"]);
    undos.push((people(&tab), tab.set_apart(&ids)));
    database.write(&mut tab);
    assert_eq!(people(&database.open_tab()), ["ann/a", "b", "bo/a"]);

    for (before, undo) in undos.into_iter().rev() {
        tab.undo(undo);
        assert_eq!(people(&tab), before);
    }
    assert_eq!(WhoseQuestion::all(&rows(&tab)), [question]);
}

#[test]
fn undoing_a_correction_neither_doubles_a_row_nor_brings_one_back() {
    let mut tab = new_tab();
    add(&mut tab, &["ann.json", "bo.json"], None);
    let ids = ids(&tab);
    let undo = tab.give_to_one_person(&ids, "Ann");
    tab.score_records_on(&ids, "a1");
    drop(tab.remove_hand_ins(ids[1..].into()));
    tab.undo(undo);
    assert_eq!((people(&tab), rows(&tab)[0].answers.as_deref()), (vec!["ann".into()], Some("a1")));
}

#[test]
fn a_record_that_is_here_gets_no_second_row_unless_it_answers_another_sitting() {
    let mut tab = new_tab();
    let copies = [None, Some("a1"), Some("a1"), Some("b2")].map(|handle| add(&mut tab, &["ann.json"], handle));
    assert_eq!(copies, [0, 1, 1, 0]);
    assert_eq!(Vec::from_iter(rows(&tab).into_iter().filter_map(|row| row.answers)), ["a1", "b2"]);
}

#[test]
fn the_second_version_of_a_stored_hand_in_opens_with_its_person() {
    let mut tab = new_tab();
    tab.open_backup(include_bytes!("../../../../tests/frozen/v2/hand-ins.json")).unwrap();
    assert_eq!(people(&tab), ["Ann Lee", "Bo Wu", "cy", "Dee", "eve"]);
    let asked = WhoseQuestion::all(&rows(&tab)).into_iter().map(|question| (question.title, question.chosen));
    let expected = [("monday", Some(GroupBy::File)), ("tuesday/eve", Some(GroupBy::Folder)), ("friday", None)];
    assert_eq!(Vec::from_iter(asked), expected.map(|(title, chosen)| (title.to_owned(), chosen)));
}

#[test]
fn a_backup_doubles_nobody_who_was_renamed_since() {
    let mut tab = new_tab();
    add(&mut tab, &["ann.json", "bo.json"], Some("a1"));
    let backup = tab.backup(tab.all_ids());
    drop(tab.give_to_one_person(&ids(&tab)[..1], "Ann Lee"));
    assert_eq!(tab.open_backup(backup.as_bytes()).unwrap(), 0);
    assert_eq!(people(&tab), ["Ann Lee", "bo"]);
}

#[test]
fn a_hand_in_that_two_tabs_renamed_at_once_counts_once() {
    let (mut database, mut first) = (Database::default(), new_tab());
    add(&mut first, &["ann.json"], Some("a1"));
    database.write(&mut first);
    let tabs = [database.open_tab(), database.open_tab()];
    for (mut tab, name) in tabs.into_iter().zip(["Ann P", "Ann Q"]) {
        drop(tab.give_to_one_person(&ids(&tab), name));
        database.write(&mut tab);
    }
    let mut tab = database.open_tab();
    assert_eq!((people(&tab), tab.hand_in_count()), (vec!["Ann P".into()], 2));
    drop(tab.clear_results());
    assert_eq!(tab.hand_in_count(), 0);
}

#[test]
fn undoing_a_removal_doubles_no_class_that_was_added_again() {
    let mut tab = new_tab();
    add(&mut tab, &["monday/ann.json", "monday/bo.json"], Some("a1"));
    let undo = tab.clear_results();
    add(&mut tab, &["monday/ann.json"], Some("a1"));
    tab.undo(undo);
    assert_eq!(people(&tab), ["bo", "ann"]);
}

#[test]
fn undoing_a_rename_leaves_a_later_join() {
    let mut tab = new_tab();
    add(&mut tab, &["ann.json", "annie.json"], Some("a1"));
    let undo = tab.give_to_one_person(&ids(&tab)[..1], "Ann Lee");
    drop(tab.give_to_one_person(&ids(&tab), "Ann Lee"));
    tab.undo(undo);
    assert_eq!(people(&tab), ["Ann Lee"]);
}
