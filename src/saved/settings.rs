//! Choices that are kept between visits.

use std::sync::Arc;

use broker_store::{Kind, Plain, PublishedAt, Setting};
use broker_teaching::Exercise;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::saved_work::SavedWork;
use crate::{
    browser::Home,
    navigation::{Navigation, Theme},
};

/// One setting, and what it is until it is chosen.
pub struct SavedSetting<T: 'static> {
    saved: SavedWork,
    subject: &'static str,
    blank: StoredValue<Arc<T>>,
}

impl<T> Clone for SavedSetting<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for SavedSetting<T> {}

impl<T: Setting> SavedSetting<T> {
    pub fn open() -> Self
    where
        T: Default,
    {
        Self::about("", T::default())
    }

    /// One of several of its type.
    pub fn about(subject: &'static str, blank: T) -> Self {
        Self { saved: expect_context(), subject, blank: StoredValue::new(blank.into()) }
    }

    pub fn read(self) -> Arc<T> {
        self.saved.read(|work| work.setting(self.subject)).unwrap_or_else(|| self.blank.get_value())
    }

    pub fn edit(self, change: impl FnOnce(&mut T)) {
        let mut setting = T::clone(&untrack(|| self.read()));
        change(&mut setting);
        self.saved.act(|work| work.choose(self.subject, setting));
    }
}

/// Where the person's copy of the lab is published.
pub type Published = SavedSetting<PublishedAt>;

impl Published {
    /// The link that trainees are given.
    pub fn link_to(self, exercise: &Exercise) -> String {
        format!("{}#exercise={}", self.home().page, exercise.for_trainees().to_link_value())
    }

    /// Where shared links and snippets point.
    pub fn home(self) -> Home {
        Home::typed(&self.read().typed).or_else(Home::here).unwrap_or_default()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ChosenTheme {
    pub theme: Option<Theme>,
}

impl Plain for ChosenTheme {
    const KIND: Kind = Kind::Theme;
}

impl Setting for ChosenTheme {}

/// The link's theme, or else the one that this person last chose.
pub fn current_theme() -> Memo<Theme> {
    let (navigation, chosen) = (expect_context::<Navigation>(), SavedSetting::<ChosenTheme>::open());
    Memo::new(move |_| navigation.route().theme.or(chosen.read().theme).unwrap_or_default())
}
