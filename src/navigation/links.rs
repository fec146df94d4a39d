//! Ways from one place in the lab to another.

use broker_engine::{Field, InputError};
use leptos::{ev::MouseEvent, prelude::*};

use super::{moves::Navigation, view::View};
use crate::{
    request::LiveRequest,
    ui::{Button, Callout, Snapshot, Tone},
};

/// The address of the full lab, where this page is not that.
#[derive(Clone)]
pub struct FullLabElsewhere(pub String);

fn href_of(link: &str) -> String {
    format!("{}#{link}", use_context().map(|FullLabElsewhere(page)| page).unwrap_or_default())
}

/// Handles a plain click in the full lab. A click for a new tab is the browser's, and so is every click in a figure,
/// which must stay what its author made.
fn on_plain_click(navigation: Navigation, follow: impl Fn()) -> impl Fn(MouseEvent) {
    move |click| {
        if !(navigation.is_figure() || click.ctrl_key() || click.meta_key() || click.shift_key()) {
            click.prevent_default();
            follow();
        }
    }
}

/// A link to another state of the lab.
#[component]
pub fn ExampleLink(#[prop(into)] link: String, #[prop(into)] text: String) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let href = href_of(&link);
    let follow = on_plain_click(navigation, move || navigation.follow(&link));
    view! { <a href=href target=navigation.is_figure().then_some("_blank") on:click=follow>{text}</a> }
}

/// A link to an entry in the reference. It keeps the lab's state.
#[component]
pub fn TopicLink(topic: &'static str, text: &'static str) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let follow = on_plain_click(navigation, move || {
        navigation.go(|route| (route.view, route.topic) = (View::Reference, Some(topic.into())))
    });
    view! { <a href=href_of(&format!("topic={topic}")) target=navigation.is_figure().then_some("_blank") on:click=follow>{text}</a> }
}

/// While a field is invalid, the way to it.
#[component]
pub fn MendFirst() -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let button = move |field: Field| {
        view! {
            <Button on_press=move || navigation.lead_to_field(field.id())>{format!("Mend “{}” first", field.label())}</Button>
        }
    };
    view! {
        <Snapshot of=move || request.invalid_field() let:field>{field.map(button)}</Snapshot>
    }
}

/// For a key that only its own view can look up.
#[component]
pub fn BadLink(error: InputError) -> impl IntoView {
    view! { <div role="alert"><Callout tone=Tone::Bad>{format!("This link cannot be opened: {error}")}</Callout></div> }
}
