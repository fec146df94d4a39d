//! Where the person is. Going somewhere adds to the browser's history, and editing never does.

use std::time::Duration;

use broker_engine::{Field, InputError, Scenario, State};
use broker_teaching::{Link, LinkKey};
use gloo_timers::future::sleep;
use leptos::{prelude::*, task::spawn_local};

use super::{
    address::Address,
    browser_history::{Arrival, BrowserHistory, HistoryEntry, Visit},
    route::Route,
    view::View,
};
use crate::{
    browser::{
        self,
        focus::{self, Align, Landmark},
        history, timing,
    },
    request::{LiveRequest, RunInput},
    ui::{News, Notice, Tone},
};

#[derive(Clone, Copy)]
pub struct Navigation {
    request: LiveRequest,
    route: RwSignal<Route>,
    pub view: Memo<View>,
    /// Set while there is no state that anyone asked for, as after a bad first link.
    is_blank: RwSignal<bool>,
    /// News of the last link or file.
    pub notice: Notice,
    /// A figure has none, so that its host's history stays the host's own.
    entries: Option<StoredValue<BrowserHistory>>,
}

impl Navigation {
    fn new(request: LiveRequest, entries: Option<StoredValue<BrowserHistory>>) -> Self {
        let route = RwSignal::new(Route::default());
        let view = Memo::new(move |_| route.read().view);
        let is_blank = RwSignal::new(true);
        let notice = Notice::about(move || {
            (request.state.get(), request.faults.get(), route.get(), is_blank.get(), request.is_valid())
        });
        Self { request, route, view, is_blank, notice, entries }
    }

    pub fn for_figure(request: LiveRequest, link: &str) -> Self {
        let navigation = Self::new(request, None);
        navigation.load(link);
        navigation
    }

    /// Opens this link, and from then on keeps in step with the browser's address.
    pub fn for_page(request: LiveRequest, link: &str) -> Self {
        let entries = StoredValue::new(BrowserHistory::new());
        let navigation = Self::new(request, Some(entries));
        navigation.load(link);
        match HistoryEntry::current() {
            Some(reloaded) => {
                reloaded.invalid_text.iter().for_each(|edit| request.set(edit.field, &edit.value));
                focus::restore_scroll(reloaded.scroll);
            }
            None if navigation.subject().is_some() => navigation.lead_in(),
            None => {}
        }
        history::on_move(move || untrack(|| navigation.follow_browser(entries)));
        navigation.keep_address_written();
        navigation
    }

    /// The link that the page was opened with. Unless its fragment names a scenario, keys typed after `?` count too.
    pub fn first_link() -> String {
        let (query, fragment) = (history::query(), history::fragment());
        if Link::has_key(&fragment, &["scenario", "limit"]) {
            return fragment;
        }
        let is_ours = |pair: &&str| {
            let key = pair.split('=').next().unwrap_or_default().to_ascii_lowercase();
            matches!(&*key, "scenario" | "world" | "limit" | "without")
                || key.parse::<LinkKey>().is_ok()
                || key.parse::<Field>().is_ok()
        };
        query.split('&').filter(is_ours).chain([fragment.as_str()]).collect::<Vec<_>>().join("&")
    }

    pub fn is_figure(self) -> bool {
        self.entries.is_none()
    }

    pub fn is_blank(self) -> bool {
        self.is_blank.get()
    }

    pub fn route(self) -> impl std::ops::Deref<Target = Route> {
        self.route.read()
    }

    pub fn address(self) -> Address {
        Address { state: self.request.state.get(), faults: self.request.faults.get(), route: self.route.get() }
    }

    /// The address to give someone else: open at this view, and with only what that view uses.
    pub fn shared(self, view: View) -> Address {
        let address = Address { route: self.route.read().only(view), ..self.address() };
        match view {
            View::Decide | View::Run => address,
            View::Reference => address.with_only_its_gates(),
            View::Quarantine | View::Own | View::Workshop | View::Practice | View::Teach => address.without_request(),
        }
    }

    /// Changes the route, as an edit.
    pub fn edit(self, change: impl FnOnce(&mut Route)) {
        self.route.update(change);
    }

    /// Starts another scenario. While faults are being chosen, those that its job can suffer stay.
    pub fn pick(self, scenario: &Scenario) {
        let Address { state, mut faults, route } = untrack(|| self.address());
        if state.scenario() == scenario && !self.is_blank.get_untracked() {
            return self.go_within(Route::leave_tickets);
        }
        let (state, keeps_faults) = (State::new(scenario.clone()), route.view == View::Run || self.is_figure());
        faults.retain(|fault| keeps_faults && fault.needs().is_none_or(|level| level == state.resolve().level()));
        self.move_on(RunInput { state, faults });
    }

    /// Moves to another example, and leaves the scroll position and the focus where they are.
    pub fn move_on(self, RunInput { state, faults }: RunInput) {
        let mut address = Address { state, faults, route: self.route.get_untracked() };
        address.route.leave_tickets();
        self.add_entry(&address, true);
        self.show(address);
    }

    /// Moves to another view, challenge or entry, and takes the lab's state along.
    pub fn go(self, change: impl FnOnce(&mut Route)) {
        self.go_within(change);
        self.lead_in();
    }

    /// The same, for a move that leaves the scroll position and the focus where they are.
    pub fn go_within(self, change: impl FnOnce(&mut Route)) {
        let mut route = self.route.get_untracked();
        change(&mut route);
        self.go_to(route);
    }

    fn go_to(self, route: Route) {
        let address = Address { route, ..untrack(|| self.address()) };
        self.add_entry(&address, false);
        self.set_route(address.route);
    }

    /// Moves to an example, or to what a file holds.
    pub fn open(self, address: Address) {
        let address = self.keeping_other_views(address);
        let is_new = self.add_entry(&address, true);
        self.show(address);
        self.lead_in();
        if !is_new {
            self.notice.say(Tone::Good, "The lab is already in that state.");
        }
    }

    /// Follows one of the lab's own links.
    pub fn follow(self, link: &str) {
        match link.parse() {
            Ok(address) => self.open(address),
            Err(error) => self.refuse(&error),
        }
    }

    /// Shows a link, with no new entry.
    pub fn load(self, link: &str) {
        match link.parse::<Address>() {
            // A figure's changes count from what its author set.
            Ok(address) if self.is_figure() => {
                self.show_from(RunInput { state: address.state.clone(), faults: address.faults.clone() }, address);
            }
            Ok(address) => self.show(self.keeping_other_views(address)),
            Err(error) => self.refuse(&error),
        }
    }

    /// Makes the edits that the article around a figure asks for.
    pub fn edit_figure(self, edits: &str) {
        match self.address().edited(edits) {
            Ok(Address { state, faults, route }) => {
                self.request.jump_to(RunInput { state, faults });
                self.set_route(route);
            }
            Err(error) => {
                self.tell(vec![(Tone::Bad, format!("The article asked for a change that cannot be made: {error}"))])
            }
        }
    }

    /// Shows an address, with no new entry. Undo leads back, and Reset to its scenario.
    pub fn show(self, address: Address) {
        self.show_from(State::new(address.state.scenario().clone()).into(), address);
    }

    /// Gives news of a link or a file, where it will be seen.
    pub fn tell(self, lines: News) {
        if lines.is_empty() {
            return;
        }
        self.notice.say_all(lines);
        focus::bring_into_sight(Landmark::Alert);
    }

    /// Goes to a field of the lab, from any view.
    pub fn lead_to_field(self, name: &str) {
        if !focus::has_field(name) {
            self.go(|route| route.view = View::Decide);
        }
        focus::lead_to_field(name);
    }

    fn show_from(self, start: RunInput, Address { state, faults, route }: Address) {
        let next = RunInput { state, faults };
        if self.is_blank.get_untracked() {
            self.request.open_first(next, start);
        } else {
            self.request.open(next, start);
        }
        self.set_route(route);
    }

    fn set_route(self, mut route: Route) {
        // A design may be someone else's, so it stays in its view. Back returns to it.
        if route.view != View::Own {
            route.copy_view(View::Own, &Route::default());
        }
        self.route.set(route);
        self.is_blank.set(false);
        self.notice.clear();
    }

    fn refuse(self, error: &InputError) {
        if self.is_figure() {
            self.is_blank.set(true);
        }
        let kept = if self.is_blank.get_untracked() { "" } else { " The lab still shows the state from before." };
        self.tell(vec![(Tone::Bad, format!("This link cannot be opened: {error}{kept}"))]);
    }

    /// A link replaces the lab's state and its own view. An open exercise, say, is none of its business.
    fn keeping_other_views(self, mut address: Address) -> Address {
        let now = self.route.get_untracked();
        for view in [View::Quarantine, View::Workshop, View::Practice] {
            if view != address.route.view && address.route.only(view).view_keys().is_empty() {
                address.route.copy_view(view, &now);
            }
        }
        address.route.theme = address.route.theme.or(now.theme);
        (address.route.show, address.route.figure, address.route.words) = (None, None, None);
        address
    }

    /// Returns whether the address is another one than the current.
    fn add_entry(self, address: &Address, is_new_visit: bool) -> bool {
        let is_new = untrack(|| self.address()) != *address || self.is_blank.get_untracked();
        if let Some(entries) = self.entries.filter(|_| is_new) {
            self.write_address();
            entries.write_value().push(self.visit(), address, is_new_visit);
        }
        is_new
    }

    fn follow_browser(self, entries: StoredValue<BrowserHistory>) {
        browser::close_dialog();
        let arrival = entries.write_value().arrive(self.visit());
        let link = history::fragment();
        match (arrival, link.parse::<Address>()) {
            (Arrival::Return { scroll, left }, Ok(entry)) => {
                self.return_to(entry, left);
                focus::restore_scroll(scroll);
            }
            (Arrival::New, Ok(address)) => {
                self.show(self.keeping_other_views(address));
                self.lead_in();
            }
            (_, Err(error)) => self.refuse(&error),
        }
    }

    fn visit(self) -> Visit {
        Visit { session: self.request.session(), route: self.route.get_untracked() }
    }

    fn return_to(self, mut entry: Address, left: Option<Box<Visit>>) {
        entry.route.theme = self.route.read().theme;
        let Some(left) = left else { return self.show(entry) };
        self.request.resume(left.session);
        self.set_route(Route { theme: entry.route.theme, ..left.route.moved_to(&entry.route) });
    }

    /// The part of the view that the route names.
    fn subject(self) -> Option<Landmark> {
        let route = self.route.read_untracked();
        match route.view {
            View::Decide => route.incident.map(|_| Landmark::Incident),
            View::Reference => route.topic.as_ref().map(|_| Landmark::Topic),
            View::Run | View::Quarantine | View::Own | View::Workshop | View::Practice | View::Teach => None,
        }
    }

    fn lead_in(self) {
        match self.subject() {
            Some(subject) => focus::lead_to(subject, Align::Top),
            None if self.is_figure() => {}
            None => focus::lead_to(Landmark::Main, Align::Top),
        }
    }

    /// Returns whether the browser took it.
    fn write_address(self) -> bool {
        let Some(entries) = self.entries.filter(|_| !self.is_blank.get_untracked()) else { return true };
        untrack(|| entries.write_value().write(&self.address(), self.request.invalid_text()))
    }

    fn keep_address_written(self) {
        let is_due = StoredValue::new(false);
        Effect::new(move || {
            self.request.mistakes.track();
            self.request.faults.track();
            self.route.track();
            // A memo is only worked out, and so only followed, once it is read.
            drop(self.request.state.read());
            if is_due.get_value() {
                return;
            }
            is_due.set_value(true);
            spawn_local(async move {
                // The verdict is painted first. Before that, reading the scroll position would force a layout.
                timing::next_paint().await;
                // Browsers drop writes that come too fast, for up to half a minute.
                for _ in 0..30 {
                    if self.write_address() {
                        break;
                    }
                    sleep(Duration::from_secs(1)).await;
                }
                is_due.set_value(false);
            });
        });
    }
}
