//! The lab's entries under the Back button.
//!
//! A *visit* is a stretch of work on one example. Back and Forward within a visit change only the view, so they never
//! take an edit away. Between visits, they return to each as it was left.

use broker_engine::{Edit, json};
use serde::{Deserialize, Serialize};

use super::{address::Address, route::Route};
use crate::{
    browser::{focus, history},
    request::EditSession,
};

/// What the browser keeps with each entry, through a reload too.
#[derive(Clone, Serialize, Deserialize)]
pub struct HistoryEntry {
    id: u32,
    visit: u32,
    pub scroll: i32,
    /// Text that no field could take, and so no address can hold.
    pub invalid_text: Vec<Edit>,
}

impl HistoryEntry {
    fn new(visit: u32) -> Self {
        Self { id: history::new_id(), visit, scroll: 0, invalid_text: Vec::new() }
    }

    /// The entry that the browser is at, if the lab has been there before.
    pub fn current() -> Option<Self> {
        json::typed(&json::read(history::note()?.as_bytes()).ok()?).ok()
    }

    fn note(&self) -> String {
        json::value(self).to_string()
    }
}

/// A visit as it was left, with all that could be undone in it.
#[derive(Clone)]
pub struct Visit {
    pub session: EditSession,
    pub route: Route,
}

/// How the browser came to another entry.
pub enum Arrival {
    /// Someone typed or followed an address.
    New,
    /// Back or Forward, with the visit as it was left if this load of the page has seen it.
    Return { scroll: i32, left: Option<Box<Visit>> },
}

pub struct BrowserHistory {
    entry: HistoryEntry,
    /// The browser has already left an entry when it tells of Back, so the last scroll position is kept here.
    scrolls: Vec<(u32, i32)>,
    visits: Vec<(u32, Visit)>,
}

impl BrowserHistory {
    pub fn new() -> Self {
        let entry = HistoryEntry::current().unwrap_or_else(|| HistoryEntry::new(history::new_id()));
        Self { entry, scrolls: Vec::new(), visits: Vec::new() }
    }

    /// Rewrites the current entry, and says whether the browser took that.
    pub fn write(&mut self, address: &Address, invalid_text: Vec<Edit>) -> bool {
        (self.entry.scroll, self.entry.invalid_text) = (focus::scrolled(), invalid_text);
        history::replace(&address.to_string(), &self.entry.note())
    }

    pub fn push(&mut self, from: Visit, to: &Address, is_new_visit: bool) {
        self.leave(from);
        self.entry = match is_new_visit {
            true => HistoryEntry::new(history::new_id()),
            false => HistoryEntry { id: history::new_id(), scroll: 0, ..self.entry.clone() },
        };
        history::push(&to.to_string(), &self.entry.note());
    }

    /// Follows the browser to the entry that it has moved to.
    pub fn arrive(&mut self, from: Visit) -> Arrival {
        self.leave(from);
        let Some(entry) = HistoryEntry::current() else {
            self.entry = HistoryEntry::new(history::new_id());
            return Arrival::New;
        };
        let scroll = find(&self.scrolls, entry.id).copied().unwrap_or(entry.scroll);
        let left = find(&self.visits, entry.visit).cloned().map(Box::new);
        self.entry = entry;
        Arrival::Return { scroll, left }
    }

    fn leave(&mut self, visit: Visit) {
        put(&mut self.scrolls, self.entry.id, focus::scrolled());
        put(&mut self.visits, self.entry.visit, visit);
    }
}

fn find<T>(list: &[(u32, T)], id: u32) -> Option<&T> {
    list.iter().find(|(known, _)| *known == id).map(|(_, value)| value)
}

fn put<T>(list: &mut Vec<(u32, T)>, id: u32, value: T) {
    match list.iter_mut().find(|(known, _)| *known == id) {
        Some((_, old)) => *old = value,
        None => list.push((id, value)),
    }
}
