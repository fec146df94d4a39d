//! Two tabs and a database, step by step beside the model.

use std::collections::BTreeSet;

use broker_store::{Change, Kind, Row, RowId, Undo, Work};
use proptest::test_runner::{Config, RngSeed};
use proptest_state_machine::{StateMachineTest, prop_state_machine};

use crate::{
    Database, add_hand_in,
    model::{Copy, Model, Step, Text},
    names, new_tab, old_hand_ins, retitle, titled,
};

struct Tab {
    work: Work,
    undos: Vec<(Text, Undo)>,
    writing: Option<(Vec<Change>, Vec<Row>)>,
}

struct Browser {
    database: Database,
    tabs: [Tab; 2],
    backup: String,
}

impl Tab {
    fn of(work: Work) -> Self {
        Self { work, undos: Vec::new(), writing: None }
    }

    fn id_of(&self, text: Text) -> RowId {
        let lines = [Kind::Exercise, Kind::HandIn].into_iter().flat_map(|kind| self.work.listed(kind));
        lines.into_iter().find(|line| line.name == name(text)).unwrap().id
    }
}

fn name(text: Text) -> String {
    format!("{text:?}")
}

fn shown(work: &Work) -> Vec<String> {
    let mut all = [names(work, Kind::Exercise), names(work, Kind::HandIn)].concat();
    all.sort();
    all
}

fn sorted(copies: &BTreeSet<Copy>) -> Vec<String> {
    let mut all: Vec<_> = copies.iter().map(|(text, _)| name(*text)).collect();
    all.sort();
    all
}

impl StateMachineTest for Browser {
    type SystemUnderTest = Self;
    type Reference = Model;

    fn init_test(_: &Model) -> Self {
        Self { database: Database::default(), tabs: [Tab::of(new_tab()), Tab::of(new_tab())], backup: String::new() }
    }

    fn apply(mut browser: Self, model: &Model, (number, step): (usize, Step)) -> Self {
        let (database, tab) = (&mut browser.database, &mut browser.tabs[number]);
        match step {
            Step::Make(text @ Text::Title(_)) => tab.work.take_up_draft(titled(&name(text))),
            Step::Make(text @ Text::HandIn(_)) => add_hand_in(&mut tab.work, &name(text)),
            Step::Edit(old, new) => {
                tab.work.use_version(&tab.id_of(old));
                retitle(&mut tab.work, &name(new));
            }
            Step::Delete(text) => {
                let undo = tab.work.delete([tab.id_of(text)]);
                tab.undos.push((text, undo));
            }
            Step::Undo(text) => {
                let (_, undo) = tab.undos.remove(tab.undos.iter().position(|(own, _)| *own == text).unwrap());
                tab.work.undo(undo);
            }
            Step::Write => {
                let changes = tab.work.changes();
                tab.writing = Some((changes.clone(), database.commit(&changes)));
            }
            Step::HearOfWrite | Step::Read => {
                tab.writing.take().into_iter().for_each(|(changes, rows)| tab.work.take_written(&changes, rows));
                database.tell(&mut tab.work);
            }
            Step::Reload { can_open, leaves_note } => {
                let note = tab.work.note_of_unwritten().filter(|_| leaves_note);
                *tab = Tab::of(if can_open { database.open_tab() } else { new_tab() });
                note.iter().for_each(|note| assert!(tab.work.take_over_note(note)));
                let old = model.old.iter().map(|number| (*number, name(Text::HandIn(*number))));
                tab.work.take_old_texts(&old_hand_ins(old));
            }
            Step::AddInOldRelease(_) => {}
            Step::SaveBackup => {
                let work = database.open_tab();
                browser.backup = work.backup(work.all_ids());
            }
            Step::OpenBackup => drop(tab.work.open_backup(browser.backup.as_bytes()).unwrap()),
        }
        browser
    }

    fn check_invariants(browser: &Self, model: &Model) {
        assert_eq!(shown(&browser.database.open_tab()), sorted(&model.saved), "what is saved");
        for (tab, expected) in browser.tabs.iter().zip(&model.tabs) {
            let (shown, at_most) = (shown(&tab.work), sorted(&expected.may_see));
            assert!(sorted(&expected.sees).iter().all(|text| shown.contains(text)), "a tab lacks some: {shown:?}");
            assert!(shown.iter().all(|text| at_most.contains(text)), "a tab shows too much: {shown:?}");
            let is_written = expected.added.is_subset(&model.known) && expected.removed.is_disjoint(&model.saved);
            assert!(is_written || !tab.work.is_all_written(), "a tab claims what it has not written");
        }
    }
}

prop_state_machine! {
    #![proptest_config(Config { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_saved_is_there_what_is_deleted_is_not_and_nothing_else_changes(sequential 10..80 => Browser);
}
