//! What the store promises, with no rows or ids: saved work is a set of texts.
//!
//! Every edit types a text that was never typed before, in the place of one that the tab can see. A write takes the
//! texts that its tab removed out of the set, and puts in those that it added. Nothing else changes the set.

use std::collections::BTreeSet;

use proptest::{prelude::*, sample::select};
use proptest_state_machine::ReferenceStateMachine;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Text {
    /// The title of an exercise.
    Title(usize),
    HandIn(usize),
}

/// A text, and when it came. One that is brought back is a new copy, which an earlier deletion does not touch.
pub type Copy = (Text, usize);

#[derive(Clone, Debug, Default)]
pub struct Tab {
    /// It shows at least these.
    pub sees: BTreeSet<Copy>,
    /// It shows no others.
    pub may_see: BTreeSet<Copy>,
    pub added: BTreeSet<Copy>,
    pub removed: BTreeSet<Copy>,
    /// What each of its deletions took, until that is undone.
    pub deleted: Vec<Text>,
    has_read: bool,
    /// Its write is done, and it has not heard yet.
    is_writing: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub saved: BTreeSet<Copy>,
    /// All that was ever written, or deleted before it was. None of it is added again.
    pub known: BTreeSet<Copy>,
    pub tabs: [Tab; 2],
    /// What an earlier release has stored. It is never cleared, which is the worst case.
    pub old: Vec<usize>,
    backup: Option<Vec<Text>>,
    steps: usize,
}

#[derive(Clone, Debug)]
pub enum Step {
    Make(Text),
    Edit(Text, Text),
    Delete(Text),
    Undo(Text),
    /// A write that fails changes nothing, so it is a stretch with no `Write`.
    Write,
    HearOfWrite,
    Read,
    Reload {
        can_open: bool,
        leaves_note: bool,
    },
    AddInOldRelease(usize),
    SaveBackup,
    OpenBackup,
}

pub fn copy_of(copies: &BTreeSet<Copy>, text: Text) -> Option<Copy> {
    copies.iter().find(|(own, _)| *own == text).copied()
}

impl Tab {
    fn add(&mut self, copy: Copy) {
        for set in [&mut self.sees, &mut self.may_see, &mut self.added] {
            set.insert(copy);
        }
    }

    fn remove(&mut self, text: Text) {
        let copy = copy_of(&self.sees, text).unwrap();
        for set in [&mut self.sees, &mut self.may_see, &mut self.added] {
            set.remove(&copy);
        }
        self.removed.insert(copy);
    }

    /// While it has a change of its own to write, that may hide another tab's change to the same thing.
    fn read(&mut self, saved: &BTreeSet<Copy>) {
        self.may_see = &(saved - &self.removed) | &self.added;
        self.sees = if self.is_clean() { saved.clone() } else { &self.sees & &self.may_see };
        self.has_read = true;
    }

    fn is_clean(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty()
    }
}

impl Model {
    /// Two tabs that bring back one text at once may end with one copy or two, so the model does not try that.
    fn can_bring_back(&self, tab: usize, text: Text) -> bool {
        let own = &self.tabs[tab];
        let mut elsewhere = self.saved.iter().chain(&self.tabs[1 - tab].added).chain(&own.may_see);
        let unmerged = self.old.iter().any(|number| text == Text::HandIn(*number))
            && !self.known.contains(&(text, 0))
            && !own.removed.contains(&(text, 0));
        !unmerged && elsewhere.all(|copy| copy.0 != text || own.removed.contains(copy))
    }
}

impl ReferenceStateMachine for Model {
    type State = Self;
    type Transition = (usize, Step);

    fn init_state() -> BoxedStrategy<Self> {
        let tab = Tab { has_read: true, ..Tab::default() };
        Just(Self { tabs: [tab.clone(), tab], steps: 1, ..Self::default() }).boxed()
    }

    fn transitions(model: &Self) -> BoxedStrategy<(usize, Step)> {
        let (new, mut all) = (model.steps, Vec::new());
        for (number, tab) in model.tabs.iter().enumerate() {
            let mut steps =
                vec![Step::Make(Text::Title(new)), Step::Make(Text::HandIn(new)), Step::AddInOldRelease(new)];
            steps.extend([Step::SaveBackup, Step::OpenBackup, Step::OpenBackup]);
            steps.extend([Step::Write, Step::HearOfWrite, Step::Read].iter().cycle().take(15).cloned());
            steps.push(Step::Reload { can_open: new % 3 != 0, leaves_note: new % 4 != 0 });
            steps.extend(tab.deleted.iter().map(|text| Step::Undo(*text)));
            for (text, _) in &tab.sees {
                steps.push(Step::Delete(*text));
                steps.extend(vec![Step::Edit(*text, Text::Title(new)); 3]);
            }
            all.extend(steps.into_iter().map(|step| (number, step)).filter(|step| Self::preconditions(model, step)));
        }
        select(all).boxed()
    }

    fn preconditions(model: &Self, (number, step): &(usize, Step)) -> bool {
        let tab = &model.tabs[*number];
        let sees = |text: &Text| copy_of(&tab.sees, *text).is_some();
        match step {
            Step::Make(_) | Step::AddInOldRelease(_) | Step::SaveBackup => true,
            Step::Edit(text, _) => matches!(text, Text::Title(_)) && sees(text),
            Step::Delete(text) => sees(text),
            Step::Undo(text) => tab.deleted.contains(text) && model.can_bring_back(*number, *text),
            Step::Write => tab.has_read && !tab.is_writing,
            Step::HearOfWrite => tab.is_writing,
            Step::Read => !tab.is_writing,
            Step::Reload { leaves_note, .. } => !(*leaves_note && tab.is_writing),
            Step::OpenBackup => (model.backup.as_ref())
                .is_some_and(|texts| texts.iter().all(|text| sees(text) || model.can_bring_back(*number, *text))),
        }
    }

    fn apply(mut model: Self, (number, step): &(usize, Step)) -> Self {
        let (tab, now) = (&mut model.tabs[*number], model.steps);
        match *step {
            Step::Make(text) => tab.add((text, now)),
            Step::Edit(old, new) => {
                tab.remove(old);
                tab.add((new, now));
            }
            Step::Delete(text) => {
                tab.remove(text);
                tab.deleted.push(text);
            }
            Step::Undo(text) => {
                tab.deleted.remove(tab.deleted.iter().position(|own| *own == text).unwrap());
                tab.add((text, now));
            }
            Step::Write => {
                let (added, removed) = (std::mem::take(&mut tab.added), std::mem::take(&mut tab.removed));
                model.saved = &(&model.saved - &removed) | &(&added - &model.known);
                model.known.extend(added.into_iter().chain(removed));
                tab.is_writing = true;
            }
            Step::HearOfWrite | Step::Read => {
                tab.is_writing = false;
                tab.read(&model.saved);
            }
            Step::Reload { can_open, leaves_note } => {
                let left = if leaves_note { std::mem::take(tab) } else { Tab::default() };
                *tab = Tab { removed: left.removed, ..Tab::default() };
                let old = model.old.iter().map(|number| (Text::HandIn(*number), 0));
                let is_new = |(text, _): &Copy| copy_of(&left.added, *text).or(copy_of(&tab.removed, *text)).is_none();
                for copy in Vec::from_iter(old.filter(is_new)).into_iter().chain(left.added) {
                    if !(can_open && model.known.contains(&copy)) {
                        tab.add(copy);
                    }
                }
                if can_open {
                    tab.read(&model.saved);
                }
            }
            Step::AddInOldRelease(number) => model.old.push(number),
            Step::SaveBackup => model.backup = Some(model.saved.iter().map(|(text, _)| *text).collect()),
            Step::OpenBackup => {
                for text in model.backup.iter().flatten() {
                    if copy_of(&tab.sees, *text).is_none() {
                        tab.add((*text, now));
                    }
                }
            }
        }
        model.steps += 1;
        model
    }
}
