//! The drafts that more than one view uses.

use broker_engine::Scenario;
use broker_teaching::{Exercise, Progress};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    draft::Draft,
    navigation::Navigation,
    saved::{Saved, SavedAsItIs},
    saved_kind::SavedKind,
    theme::Theme,
};
use crate::browser::Home;

pub fn progress() -> Draft<Progress> {
    Draft::open()
}

impl Saved for Progress {
    const KIND: SavedKind = SavedKind::Progress;

    fn write(&self) -> Value {
        self.to_json()
    }

    fn read(saved: &Value) -> Option<Self> {
        Self::from_json(saved).ok()
    }
}

/// The web address that an author typed for their copy of the lab.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PublishedAt(pub String);

impl Saved for PublishedAt {
    const KIND: SavedKind = SavedKind::PublishedAt;

    fn write(&self) -> Value {
        self.0.as_str().into()
    }

    fn read(saved: &Value) -> Option<Self> {
        saved.as_str().map(|address| Self(address.into()))
    }
}

impl PublishedAt {
    pub fn draft() -> Draft<Self> {
        Draft::open()
    }

    /// The link that trainees are given.
    pub fn link_to(&self, exercise: &Exercise) -> String {
        format!("{}#exercise={}", self.home().page, exercise.for_trainees().to_link_value())
    }

    /// Where shared links and snippets point.
    pub fn home(&self) -> Home {
        Home::typed(&self.0).or_else(Home::here).unwrap_or_default()
    }
}

/// The custom scenarios that this person has opened, which the picker keeps on offer.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct OwnScenarios {
    files: Vec<Value>,
}

impl SavedAsItIs for OwnScenarios {
    const KIND: SavedKind = SavedKind::OwnScenarios;
}

impl OwnScenarios {
    pub fn draft() -> Draft<Self> {
        Draft::open()
    }

    pub fn list(&self) -> Vec<Scenario> {
        self.files.iter().filter_map(|file| Scenario::from_json(file).ok()).collect()
    }

    /// Puts a scenario's new version in the old one's place.
    pub fn update(&mut self, old: &Scenario, new: &Scenario) {
        self.files
            .iter_mut()
            .filter(|file| Scenario::from_json(file).as_ref() == Ok(old))
            .for_each(|file| *file = new.to_json());
    }

    pub fn remove(&mut self, scenario: &Scenario) {
        self.files.retain(|file| Scenario::from_json(file).as_ref() != Ok(scenario));
    }
}

impl Draft<OwnScenarios> {
    pub fn add(self, scenario: &Scenario) {
        if scenario.is_custom() && !untrack(|| self.read().list().contains(scenario)) {
            self.edit(|own| own.files.push(scenario.to_json()));
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ChosenTheme {
    pub theme: Option<Theme>,
}

impl SavedAsItIs for ChosenTheme {
    const KIND: SavedKind = SavedKind::Theme;
}

/// The link's theme, or else the one that this person last chose.
pub fn current_theme() -> Memo<Theme> {
    let (navigation, chosen) = (expect_context::<Navigation>(), Draft::<ChosenTheme>::open());
    Memo::new(move |_| navigation.route().theme.or(chosen.read().theme).unwrap_or_default())
}
