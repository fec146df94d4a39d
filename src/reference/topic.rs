//! What every entry in the reference is made of.

use leptos::prelude::*;

use crate::navigation::{ExampleLink, Navigation};

/// Something that a link's `topic` can lead to.
#[component]
pub fn Topic(id: &'static str, #[prop(optional)] is_wide: bool, children: Children) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let is_topic = move || navigation.route().topic.as_deref() == Some(id);
    view! { <div data-topic=id class="topic" class:wide=is_wide class:is-topic=is_topic>{children()}</div> }
}

#[component]
pub fn SeeIt(link: Option<&'static str>) -> impl IntoView {
    link.map(|link| view! { " " <ExampleLink link text="See\u{a0}it" /> })
}
