//! The open workshop, and the ways to change it.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Deref,
};

use broker_engine::{InputError, json};
use broker_store::StoredWorkshop;
use broker_workshop::{BuiltIn, PathKind, Place, Tool, Trace, TraceResult, Waiver, Workshop};
use leptos::prelude::*;

use super::{
    background_replay::replay_in_background, replayed_workshop::ReplayedWorkshop, tool_filter::ToolFilter,
    workshop_draft::WorkshopDraft,
};
use crate::{
    browser::lasting,
    navigation::{Navigation, Route, Section},
    saved::{Keeping, SavedWork},
};

/// The name of the workshop that imports go into.
pub const OWN_WORKSHOP: &str = StoredWorkshop::OWN;

#[derive(Clone, Copy)]
pub struct Workbench {
    pub work: WorkshopDraft,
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
    /// The tool and the kind of the path that was pressed.
    pub open_path: RwSignal<Option<(String, PathKind)>>,
    /// Whether a task gets the probe's attacks, if the person has said.
    pub locks_in_paths: RwSignal<Option<bool>>,
    /// The patterns of the drafted places that a person has unticked. They may be secret, so only this tab knows them.
    pub left_out_places: RwSignal<BTreeSet<String>>,
    /// The waivers that a person has taken or taken back in a draft that is not yet in use.
    pub waivers: RwSignal<BTreeMap<Waiver, bool>>,
    /// The position of a tool whose settings a person is being led to.
    pub sought_tool: RwSignal<Option<usize>>,
}

/// Each workshop that has been opened, by its name, so that leaving one loses nothing.
#[derive(Clone)]
pub struct Workbenches {
    /// It outlives the view that opens a workshop.
    owner: Owner,
    by_name: StoredValue<BTreeMap<String, Workbench>>,
}

impl Workbenches {
    pub fn new() -> Self {
        Self { owner: Owner::current().unwrap_or_default(), by_name: StoredValue::default() }
    }
}

impl Workbench {
    /// A task's workshop, in which only the policy can be changed. That is saved with the trainee's other answers.
    pub fn locked(start: Workshop) -> Self {
        let work = WorkshopDraft::unsaved(start);
        replay_in_background(work);
        Self { work, is_locked: true, browsing: Browsing::default() }
    }

    /// The work that is saved under this name.
    pub fn saved(name: &str) -> Self {
        Self::open(name, name.parse().map(BuiltIn::open).unwrap_or_default())
    }

    /// The same, or else a start on this workshop.
    fn open(name: &str, start: Workshop) -> Self {
        let Workbenches { owner, by_name } = expect_context();
        if let Some(bench) = by_name.read_value().get(name) {
            return *bench;
        }
        let create = || {
            let work = WorkshopDraft::saved(name, start);
            replay_in_background(work);
            if expect_context::<SavedWork>().keeping.get_untracked() != Keeping::NotMeantTo {
                lasting::ask_before_leaving(move || untrack(|| work.read().would_lose_traces()));
            }
            Self { work, is_locked: false, browsing: Browsing::default() }
        };
        let bench = owner.with(|| untrack(create));
        by_name.write_value().insert(name.into(), bench);
        bench
    }

    /// The value of the route's `workshop` key.
    pub fn value_in(route: &Route) -> &str {
        route.workshop.as_deref().unwrap_or(BuiltIn::Assessment.id())
    }

    /// Whether this names a workshop that only this browser has: one's own, or one from a file or a link.
    pub fn is_local(name: &str) -> bool {
        name.eq_ignore_ascii_case(OWN_WORKSHOP) || name.starts_with("sha256:")
    }

    /// The name that the route's workshop is saved under. With a link's policy, it stands beside one's own.
    pub fn name_in(route: &Route) -> String {
        let value = Self::value_in(route);
        match &route.policy {
            Some(policy) => json::digest(&format!("{value}&{policy}").into()),
            None if Self::is_local(value) || value.parse::<BuiltIn>().is_ok() => value.to_ascii_lowercase(),
            None => json::digest(&value.into()),
        }
    }

    /// The workshop that a route names, with the route's policy, before anyone has changed it.
    pub fn start_of(route: &Route) -> Result<Workshop, InputError> {
        let value = Self::value_in(route);
        let start = if Self::is_local(value) { Workshop::default() } else { Workshop::from_link_value(value)? };
        let Some(packed) = &route.policy else { return Ok(start) };
        json::unpack(packed).and_then(|policy| start.with_policy(&policy)).map_err(|error| error.at("policy"))
    }

    pub fn of_route(navigation: Navigation) -> Result<Self, InputError> {
        let route = untrack(|| navigation.route().clone());
        Ok(Self::open(&Self::name_in(&route), Self::start_of(&route)?))
    }

    pub fn is_empty(self) -> bool {
        let work = self.read();
        work.workshop.tools.is_empty() && work.workshop.traces.is_empty() && work.logs.is_empty()
    }

    pub fn has(self, section: Section) -> bool {
        !self.is_locked || !matches!(section, Section::Paths | Section::Files | Section::Draft)
    }

    /// Without an attack of its own, a task would ask for nothing.
    pub fn locks_in_paths(self) -> bool {
        self.browsing.locks_in_paths.get().unwrap_or_else(|| self.read().findings.replay.totals.attacks() == 0)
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

    /// A change to much at once, which can be undone. `what` says what happened, as a sentence.
    pub fn overwrite(self, what: &str, change: impl FnOnce(&mut Workshop)) {
        self.change(Some(what), change, ReplayedWorkshop::after_rewrite);
    }

    fn change(self, undo: Option<&str>, change: impl FnOnce(&mut Workshop), follow: fn(&mut ReplayedWorkshop)) {
        let change = |work: &mut ReplayedWorkshop| {
            change(&mut work.workshop);
            follow(work);
        };
        match undo {
            Some(what) => self.work.overwrite(what, change),
            None => self.work.edit(change),
        }
    }

    /// Something of one tool. A row may outlive its tool for a moment, and then gets the default.
    pub fn of_tool<T: Default>(self, index: usize, read: impl FnOnce(&Tool) -> T) -> T {
        self.read().workshop.tools.get(index).map(read).unwrap_or_default()
    }

    pub fn edit_tool(self, index: usize, change: impl FnOnce(&mut Tool)) {
        self.choose(|workshop| {
            if let Some(tool) = workshop.tools.get_mut(index) {
                // Whoever changes a tool has looked at it, so no later draft may undo that.
                tool.guessed = false;
                change(tool);
            }
        });
    }

    pub fn of_place<T: Default>(self, index: usize, read: impl FnOnce(&Place) -> T) -> T {
        self.read().workshop.places.get(index).map(read).unwrap_or_default()
    }

    pub fn edit_place(self, index: usize, change: impl FnOnce(&mut Place)) {
        self.choose(|workshop| _ = workshop.places.get_mut(index).map(change));
    }

    pub fn of_trace<T: Default>(self, index: usize, read: impl FnOnce(&Trace) -> T) -> T {
        self.read().workshop.traces.get(index).map(read).unwrap_or_default()
    }

    pub fn edit_trace(self, index: usize, change: impl FnOnce(&mut Trace)) {
        self.work.edit(|work| work.edit_trace(index, change));
    }
}
