//! The open workshop, and the ways to change it.

use std::ops::Deref;

use broker_engine::{InputError, json};
use broker_workshop::{BuiltIn, Tool, Trace, Workshop};
use leptos::prelude::*;

use super::work::Work;
use crate::state::{Draft, Place, Route, Section, kept};

/// The name of the workshop that imports go into.
pub const OWN: &str = "own";

#[derive(Clone, Copy)]
pub struct Workbench {
    pub work: Draft<Work>,
    /// Only the policy can be changed.
    pub is_locked: bool,
    name: StoredValue<String>,
}

impl Workbench {
    pub fn own() -> Self {
        Self::open(OWN, Workshop::default())
    }

    /// A task's workshop, in which only the policy can be changed.
    pub fn locked(start: Workshop) -> Self {
        Self { is_locked: true, ..Self::open("task", start) }
    }

    /// The work that is saved under this name, or else a start on this workshop.
    fn open(name: &str, start: Workshop) -> Self {
        let key = format!("workshop/{name}");
        Self {
            work: Draft::open_or(&key, || Work::new(start)),
            is_locked: false,
            name: kept(&format!("{key}/name"), || StoredValue::new(key.clone())),
        }
    }

    /// Names something that is [`kept`] for this workshop alone, such as a search.
    pub fn key_for(self, part: &str) -> String {
        format!("{}/{part}", self.name.read_value())
    }

    /// Whether the open trace shows its fields.
    pub fn is_editing(self) -> RwSignal<bool> {
        kept(&self.key_for("editing"), RwSignal::default)
    }

    pub fn name_in(route: &Route) -> &str {
        route.workshop.as_deref().unwrap_or(BuiltIn::Assessment.id())
    }

    /// The workshop that a route names, before anyone has changed it.
    pub fn start_of(route: &Route) -> Result<Workshop, InputError> {
        match Self::name_in(route) {
            name if name.eq_ignore_ascii_case(OWN) => Ok(Workshop::default()),
            value => Workshop::from_link_value(value),
        }
    }

    /// Opens the route's workshop, under the route's policy if it has one.
    pub fn of_route(place: Place) -> Result<Self, InputError> {
        let route = untrack(|| place.route().clone());
        let (name, start) = (Self::name_in(&route), Self::start_of(&route)?);
        let linked = route.policy.as_ref().map(|packed| start.with_policy(&json::unpack(packed)?));
        let linked = linked.transpose().map_err(|error| error.at("policy"))?;
        let is_named = name.eq_ignore_ascii_case(OWN) || name.parse::<BuiltIn>().is_ok();
        let name = if is_named { name.to_ascii_lowercase() } else { json::digest(&name.into()) };
        let bench = Self::open(&name, linked.clone().unwrap_or_else(|| start.clone()));
        if let Some(linked) = linked.filter(|_| !place.is_figure()) {
            // Only the policy is the link's: traces that were written here stay.
            let (own, policy) = (untrack(|| bench.read().workshop.clone()), linked.policy());
            let chosen = own.with_policy(&policy)?;
            if own != chosen && own.policy() == start.policy() {
                bench.choose(|workshop| *workshop = chosen);
            } else if own != chosen {
                bench.destroy("The link's policy has replaced your own.", |workshop| *workshop = chosen);
            }
            place.edit(|route| route.policy = None);
        }
        Ok(bench)
    }

    pub fn has(self, section: Section) -> bool {
        !self.is_locked || section != Section::Files
    }

    pub fn read(self) -> impl Deref<Target = Work> {
        self.work.read()
    }

    /// A change to the policy.
    pub fn choose(self, change: impl FnOnce(&mut Workshop)) {
        self.change(None, Box::new(change), Work::after_choice);
    }

    /// A change to more than the policy.
    pub fn rewrite(self, change: impl FnOnce(&mut Workshop)) {
        self.change(None, Box::new(change), Work::after_rewrite);
    }

    /// A change that can be undone. `what` says what happened, as a sentence.
    pub fn destroy(self, what: &str, change: impl FnOnce(&mut Workshop)) {
        self.change(Some(what), Box::new(change), Work::after_rewrite);
    }

    fn change(self, undo: Option<&str>, change: Box<dyn FnOnce(&mut Workshop) + '_>, follow: fn(&mut Work)) {
        let change = |work: &mut Work| {
            change(&mut work.workshop);
            follow(work);
        };
        match undo {
            Some(what) => self.work.destroy(what, change),
            None => self.work.edit(change),
        }
    }

    /// Something of one tool. A row may outlive its tool for a moment, and then gets the default.
    pub fn of_tool<T: Default>(self, index: usize, read: impl FnOnce(&Tool) -> T) -> T {
        self.read().workshop.tools.get(index).map(read).unwrap_or_default()
    }

    pub fn edit_tool(self, index: usize, change: impl FnOnce(&mut Tool)) {
        self.choose(|workshop| _ = workshop.tools.get_mut(index).map(change));
    }

    pub fn of_trace<T: Default>(self, index: usize, read: impl FnOnce(&Trace) -> T) -> T {
        self.read().workshop.traces.get(index).map(read).unwrap_or_default()
    }

    pub fn edit_trace(self, index: usize, change: impl FnOnce(&mut Trace)) {
        self.rewrite(|workshop| _ = workshop.traces.get_mut(index).map(change));
    }
}
