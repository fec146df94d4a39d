//! `figure.html`: the page that has only figures.

use broker_engine::{Scenario, State};
use leptos::prelude::*;

use super::embedded::Embedded;
use crate::{
    browser::{self, Home},
    navigation::{FullLabElsewhere, Navigation},
    request::LiveRequest,
};

#[component]
pub fn SmallPage() -> impl IntoView {
    // It stands in until the link has been read, and is never shown in its place.
    let request = LiveRequest::new(State::new(Scenario::shipped().first()?.clone()));
    let link = Navigation::first_link();
    let navigation = Navigation::for_figure(request, &link);
    provide_context(request);
    provide_context(navigation);
    provide_context(FullLabElsewhere(Home::here().unwrap_or_default().beside(Home::FULL_LAB)));
    Effect::new(move || browser::set_theme(navigation.route().theme.unwrap_or_default().id()));
    Some(view! { <Embedded link /> })
}
