//! What can be taken back in this tab.

use broker_store::Kind;
use leptos::prelude::*;

/// Where an Undo is offered: beside one kind of work and, where there are many of a kind, beside one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UndoPlace {
    pub kind: Kind,
    pub subject: String,
}

impl From<Kind> for UndoPlace {
    fn from(kind: Kind) -> Self {
        Self { kind, subject: String::new() }
    }
}

struct Offer {
    number: usize,
    place: UndoPlace,
    what: String,
    /// Whether it can still be taken back after other edits.
    lasts: bool,
    /// It leaves its place at the next edit there. Your saved work still lists it.
    is_on_show: bool,
    take_back: Box<dyn FnOnce() + Send + Sync>,
}

#[derive(Clone, Copy, Default)]
pub struct Undos {
    offers: RwSignal<Vec<Offer>>,
    count: StoredValue<usize>,
    /// What was last taken back, until the next edit there.
    undone: RwSignal<Option<(UndoPlace, String)>>,
}

impl Undos {
    /// For a deletion, which can be undone until the tab closes.
    pub fn offer(self, place: UndoPlace, what: String, take_back: impl FnOnce() + Send + Sync + 'static) {
        self.add(place, what, true, Box::new(take_back));
    }

    /// For a change to many settings at once. Going back after another edit would take that away too.
    pub fn offer_until_next_edit(
        self,
        place: UndoPlace,
        what: String,
        take_back: impl FnOnce() + Send + Sync + 'static,
    ) {
        self.add(place, what, false, Box::new(take_back));
    }

    fn add(self, place: UndoPlace, what: String, lasts: bool, take_back: Box<dyn FnOnce() + Send + Sync>) {
        *self.count.write_value() += 1;
        self.undone.set(None);
        self.offers.write().push(Offer {
            number: self.count.get_value(),
            place,
            what,
            lasts,
            is_on_show: true,
            take_back,
        });
    }

    /// Follows an ordinary edit in these places.
    pub fn put_away(self, is_edited: impl Fn(&UndoPlace) -> bool) {
        if self.offers.read_untracked().iter().any(|offer| offer.is_on_show && is_edited(&offer.place)) {
            self.offers.write().retain_mut(|offer| {
                offer.is_on_show &= !is_edited(&offer.place);
                offer.is_on_show || offer.lasts
            });
        }
        if self.undone.read_untracked().as_ref().is_some_and(|(place, _)| is_edited(place)) {
            self.undone.set(None);
        }
    }

    /// The number and the words of the newest offer in a place.
    pub fn on_show(self, place: &UndoPlace) -> Option<(usize, String)> {
        let offers = self.offers.read();
        offers.iter().rfind(|offer| offer.is_on_show && offer.place == *place).map(Offer::line)
    }

    /// Every deletion that has not been undone, newest first.
    pub fn deletions(self) -> Vec<(usize, String)> {
        self.offers.read().iter().rev().filter(|offer| offer.lasts).map(Offer::line).collect()
    }

    pub fn undone_in(self, place: &UndoPlace) -> Option<String> {
        self.undone.get().filter(|(own, _)| own == place).map(|(_, what)| what)
    }

    pub fn undo(self, number: usize) {
        let mut offers = self.offers.write();
        let Some(at) = offers.iter().position(|offer| offer.number == number) else { return };
        let Offer { place, what, take_back, .. } = offers.remove(at);
        // Going back over a later change would now lose what returns here.
        offers.retain(|offer| offer.lasts || offer.number < number || offer.place != place);
        drop(offers);
        take_back();
        self.undone.set(Some((place, what)));
    }
}

impl Offer {
    fn line(&self) -> (usize, String) {
        (self.number, self.what.clone())
    }
}
