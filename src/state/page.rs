use broker_engine::{Fault, Link, LinkKey, Scenario, State};
use broker_teaching::Progress;
use leptos::prelude::*;

use super::{
    Lab,
    route::{self, Show, TABS, THEMES, Tab},
};
use crate::browser::{address::Home, storage};

const PROGRESS_KEY: &str = "progress";
const PUBLISHED_KEY: &str = "published-at";

/// A message about the last link or file.
#[derive(Clone)]
pub struct Notice {
    pub words: String,
    /// Good news is about one state, and shows only beside it. Bad news has none.
    pub about: Option<State>,
}

/// All that the views share.
#[derive(Clone, Copy)]
pub struct Page(&'static Shared);

impl std::ops::Deref for Page {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        self.0
    }
}

/// It lives as long as the page, so the hundreds of closures that use it each hold one pointer.
#[derive(Clone, Copy)]
pub struct Shared {
    pub lab: Lab,
    /// The link's keys other than fields.
    options: RwSignal<Vec<(LinkKey, String)>>,
    pub notice: RwSignal<Option<Notice>>,
    /// Set while there is no state that anyone asked for, as after a bad first link.
    pub is_blank: RwSignal<bool>,
    /// The last custom scenario, which the picker keeps on offer.
    pub own_scenario: RwSignal<Option<Scenario>>,
    pub published_at: RwSignal<String>,
    pub progress: RwSignal<Progress>,
    pub is_embed: bool,
}

impl Page {
    pub fn new(fragment: &str) -> Option<Self> {
        let shared = Shared {
            lab: Lab::new(State::new(Scenario::shipped().first()?.clone())),
            options: RwSignal::new(Vec::new()),
            notice: RwSignal::new(None),
            own_scenario: RwSignal::new(None),
            is_blank: RwSignal::new(true),
            published_at: RwSignal::new(
                storage::load(PUBLISHED_KEY).and_then(|saved| saved.as_str().map(str::to_owned)).unwrap_or_default(),
            ),
            progress: RwSignal::new(
                storage::load(PROGRESS_KEY).and_then(|saved| Progress::from_json(&saved).ok()).unwrap_or_default(),
            ),
            // Read from the raw text, so that an embed with a bad link still behaves as an embed.
            is_embed: fragment
                .split('&')
                .any(|pair| pair.split('=').next().is_some_and(|key| key.eq_ignore_ascii_case("show"))),
        };
        let page = Self(Box::leak(Box::new(shared)));
        page.open_fragment(fragment);
        Some(page)
    }

    /// The same page, for drawing a preview of an embed.
    pub fn as_embed(self) -> Self {
        Self(Box::leak(Box::new(Shared { is_embed: true, ..*self })))
    }

    pub fn open_fragment(self, fragment: &str) {
        match route::parse(fragment) {
            Ok(link) => self.open(link),
            Err(error) => {
                if self.is_embed {
                    self.is_blank.set(true);
                }
                let kept =
                    if self.is_blank.get_untracked() { "" } else { " The lab still shows the state from before." };
                self.warn(format!("This link cannot be opened: {error}{kept}"));
            }
        }
    }

    pub fn open(self, mut link: Link) {
        // In an embed, Reset returns to what the author set.
        let start = if self.is_embed { link.state.clone() } else { State::new(link.state.scenario().clone()) };
        if !self.is_embed && link.option(LinkKey::Theme).is_none() {
            link.options
                .extend(self.options.read_untracked().iter().filter(|(key, _)| *key == LinkKey::Theme).cloned());
        }
        // A key such as `fault` implies its view.
        if link.option(LinkKey::View).is_none() {
            link.options.extend(link.options.iter().find_map(|(key, _)| Tab::of(*key)).and_then(Tab::link_option));
        }
        link.options.retain(|(key, _)| self.is_embed || *key != LinkKey::Show);
        self.options.set(link.options);
        if link.state.scenario().is_custom() {
            self.own_scenario.set(Some(link.state.scenario().clone()));
        }
        self.show_state(link.state, start);
    }

    pub fn pick(self, scenario: &Scenario) {
        self.set_options(LinkKey::Fault, &[]);
        self.show_state(State::new(scenario.clone()), State::new(scenario.clone()));
    }

    fn show_state(self, state: State, start: State) {
        if self.is_blank.get_untracked() {
            self.lab.session.set(super::session::Session::new(state.clone()));
        }
        self.lab.session.write().open(state, start);
        self.is_blank.set(false);
        self.notice.set(None);
    }

    pub fn options(self, key: LinkKey) -> Vec<String> {
        self.options.read().iter().filter(|(given, _)| *given == key).map(|(_, value)| value.clone()).collect()
    }

    /// The last value given for a key; empty if there is none.
    pub fn option(self, key: LinkKey) -> String {
        self.options(key).pop().unwrap_or_default()
    }

    pub fn set_options(self, key: LinkKey, values: &[&str]) {
        let mut options = self.options.write();
        options.retain(|(given, _)| *given != key);
        options.extend(values.iter().map(|value| (key, (*value).to_owned())));
    }

    pub fn faults(self) -> Vec<Fault> {
        self.options(LinkKey::Fault).iter().filter_map(|name| name.parse().ok()).collect()
    }

    pub fn tab(self) -> Tab {
        route::find(TABS, "", &self.option(LinkKey::View)).map_or(Tab::Decide, |(tab, ..)| tab)
    }

    pub fn go_to(self, tab: Tab) {
        self.set_options(LinkKey::View, &[]);
        self.options.write().extend(tab.link_option());
        if self.is_blank.get_untracked() {
            self.is_blank.set(false);
            self.notice.set(None);
        }
    }

    pub fn theme(self) -> &'static str {
        route::find(THEMES, "", &self.option(LinkKey::Theme)).map_or("auto", |(_, id, _)| id)
    }

    pub fn show(self) -> Show {
        let list = self.option(LinkKey::Show);
        Show::parse(if list.trim().is_empty() { self.tab().default_show() } else { &list }).unwrap_or_default()
    }

    /// The link to the full lab, open at this tab.
    pub fn link_to(self, tab: Tab) -> Link {
        let mut link = self.link_for(&[tab]);
        link.options = tab.link_option().into_iter().chain(link.options).collect();
        link
    }

    /// The state, with the keys that these tabs use.
    pub fn link_for(self, tabs: &[Tab]) -> Link {
        let is_used = |key: LinkKey| key == LinkKey::Theme || Tab::of(key).is_some_and(|tab| tabs.contains(&tab));
        Link {
            state: self.lab.state.get(),
            options: self.options.read().iter().filter(|(key, _)| is_used(*key)).cloned().collect(),
        }
    }

    pub fn link(self) -> Link {
        self.link_to(self.tab())
    }

    /// Where shared links and snippets point.
    pub fn home(self) -> Option<Home> {
        Home::typed(&self.published_at.read()).or_else(Home::here)
    }

    pub fn address_of(self, fragment: &str) -> String {
        format!("{}#{fragment}", self.home().map(|home| home.page).unwrap_or_default())
    }

    pub fn publish_at(self, address: String) {
        storage::save(PUBLISHED_KEY, &address.as_str().into());
        self.published_at.set(address);
    }

    pub fn change_progress(self, change: &dyn Fn(&mut Progress)) {
        // Another tab or embed may have saved since this one loaded.
        let saved = storage::load(PROGRESS_KEY).and_then(|saved| Progress::from_json(&saved).ok());
        let mut progress = saved.unwrap_or_else(|| self.progress.get_untracked());
        change(&mut progress);
        storage::save(PROGRESS_KEY, &progress.to_json());
        self.progress.set(progress);
    }

    pub fn tell(self, text: String) {
        self.notice.set(Some(Notice { words: text, about: Some(self.lab.state.get_untracked()) }));
    }

    pub fn warn(self, text: String) {
        self.notice.set(Some(Notice { words: text, about: None }));
    }
}
