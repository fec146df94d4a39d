//! The open workshop, and the ways to change it.

use std::ops::Deref;

use broker_engine::{InputError, json};
use broker_workshop::{BuiltIn, Tool, Trace, TraceResult, Workshop};
use leptos::prelude::*;

use super::{
    draft::Draft, navigation::Navigation, replayed_workshop::ReplayedWorkshop, route::Route, section::Section,
    stores::StorePerKey, tool_filter::ToolFilter,
};

/// The name of the workshop that imports go into.
pub const OWN_WORKSHOP: &str = "own";

#[derive(Clone, Copy)]
pub struct Workbench {
    pub work: Draft<ReplayedWorkshop>,
    /// Only the policy can be changed.
    pub is_locked: bool,
    pub browsing: Browsing,
}

/// How far a person has narrowed and paged a workshop's lists. It lasts until the page closes.
#[derive(Clone, Copy, Default)]
pub struct Browsing {
    pub tool_search: RwSignal<String>,
    pub tool_filter: RwSignal<ToolFilter>,
    pub trace_filter: RwSignal<Option<TraceResult>>,
    pub trace_position: RwSignal<usize>,
    /// Whether the open trace shows its fields.
    pub is_editing: RwSignal<bool>,
}

impl Workbench {
    pub fn own() -> Self {
        Self::open(OWN_WORKSHOP, Workshop::default())
    }

    /// A task's workshop, in which only the policy can be changed. That is saved with the trainee's other answers.
    pub fn locked(start: Workshop) -> Self {
        Self { work: Draft::unsaved(ReplayedWorkshop::new(start)), is_locked: true, browsing: Browsing::default() }
    }

    /// The work that is saved under this name, or else a start on this workshop.
    fn open(name: &str, start: Workshop) -> Self {
        StorePerKey::get_or_create(name.to_owned(), || Self {
            work: Draft::named(name, || ReplayedWorkshop::new(start)),
            is_locked: false,
            browsing: Browsing::default(),
        })
    }

    pub fn name_in(route: &Route) -> &str {
        route.workshop.as_deref().unwrap_or(BuiltIn::Assessment.id())
    }

    /// The workshop that a route names, before anyone has changed it.
    pub fn start_of(route: &Route) -> Result<Workshop, InputError> {
        match Self::name_in(route) {
            name if name.eq_ignore_ascii_case(OWN_WORKSHOP) => Ok(Workshop::default()),
            value => Workshop::from_link_value(value),
        }
    }

    /// Opens the route's workshop, under the route's policy if it has one.
    pub fn of_route(navigation: Navigation) -> Result<Self, InputError> {
        let route = untrack(|| navigation.route().clone());
        let (name, start) = (Self::name_in(&route), Self::start_of(&route)?);
        let linked = route.policy.as_ref().map(|packed| start.with_policy(&json::unpack(packed)?));
        let linked = linked.transpose().map_err(|error| error.at("policy"))?;
        let is_named = name.eq_ignore_ascii_case(OWN_WORKSHOP) || name.parse::<BuiltIn>().is_ok();
        let name = if is_named { name.to_ascii_lowercase() } else { json::digest(&name.into()) };
        let bench = Self::open(&name, linked.clone().unwrap_or_else(|| start.clone()));
        if let Some(linked) = linked.filter(|_| !navigation.is_figure()) {
            // Only the policy is the link's: traces that were written here stay.
            let (own, policy) = (untrack(|| bench.read().workshop.clone()), linked.policy());
            let chosen = own.with_policy(&policy)?;
            if own != chosen && own.policy() == start.policy() {
                bench.choose(|workshop| *workshop = chosen);
            } else if own != chosen {
                bench.destroy("The link's policy has replaced your own.", |workshop| *workshop = chosen);
            }
            navigation.edit(|route| route.policy = None);
        }
        Ok(bench)
    }

    pub fn has(self, section: Section) -> bool {
        !self.is_locked || section != Section::Files
    }

    pub fn read(self) -> impl Deref<Target = ReplayedWorkshop> {
        self.work.read()
    }

    /// A change to the policy.
    pub fn choose(self, change: impl FnOnce(&mut Workshop)) {
        self.change(None, change, ReplayedWorkshop::after_choice);
    }

    /// A change to more than the policy.
    pub fn rewrite(self, change: impl FnOnce(&mut Workshop)) {
        self.change(None, change, ReplayedWorkshop::after_rewrite);
    }

    /// A change that can be undone. `what` says what happened, as a sentence.
    pub fn destroy(self, what: &str, change: impl FnOnce(&mut Workshop)) {
        self.change(Some(what), change, ReplayedWorkshop::after_rewrite);
    }

    fn change(self, undo: Option<&str>, change: impl FnOnce(&mut Workshop), follow: fn(&mut ReplayedWorkshop)) {
        let change = |work: &mut ReplayedWorkshop| {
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
