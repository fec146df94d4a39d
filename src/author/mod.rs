//! For authors: links, embeds and their own scenarios.

mod embed;
mod embed_choices;
mod gallery;
pub mod own_scenarios;
mod pasted_contract;
mod preview;
mod scenario_editor;
mod scenario_form;
mod snippets;
mod world_form;

use leptos::prelude::*;

use self::{embed::EmbedStudio, own_scenarios::PickerWithOwn, scenario_form::ScenarioForm};
use crate::{
    explore::author_tools::AuthorTools,
    navigation::{Navigation, View},
    own::OfferOwnOperation,
    request::LiveRequest,
    saved::{Published, PublishedAtField},
    ui::{CopyBox, DialogButton},
    workshop::panels::share::WorkshopLink,
};

pub const AUTHOR_TOOLS: AuthorTools = AuthorTools {
    picker: || PickerWithOwn().into_any(),
    copy_link: || CopyLinkButton().into_any(),
    save_scenario: || SaveScenarioButton().into_any(),
    embed: || EmbedButton().into_any(),
    offer_own_operation: || OfferOwnOperation().into_any(),
};

/// While a field is invalid, there is no state to share.
fn is_stale() -> Signal<bool> {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    Signal::derive(move || !request.is_valid() && matches!(navigation.view.get(), View::Decide | View::Run))
}

#[component]
pub fn CopyLinkButton() -> impl IntoView {
    view! { <DialogButton label="Copy link" title="Link to this state" is_disabled=is_stale()><SharedLink /></DialogButton> }
}

#[component]
pub fn EmbedButton() -> impl IntoView {
    let (navigation, is_stale) = (expect_context::<Navigation>(), is_stale());
    let is_in_exercise = move || navigation.view.get() == View::Practice && navigation.route().exercise.is_some();
    view! {
        <DialogButton label="Embed" title="Embed in an article" is_wide=true is_disabled=move || is_stale.get() || is_in_exercise()>
            <EmbedStudio />
        </DialogButton>
    }
}

#[component]
fn SaveScenarioButton() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    view! {
        <DialogButton label="Save as scenario" title="Save as a scenario" is_disabled=move || !request.is_valid()>
            <ScenarioForm />
        </DialogButton>
    }
}

#[component]
fn SharedLink() -> impl IntoView {
    let (navigation, published) = (expect_context::<Navigation>(), Published::open());
    let link = move || format!("{}#{}", published.home().page, navigation.shared(navigation.view.get()));
    let link = match navigation.view.get() {
        View::Workshop => view! { <WorkshopLink /> }.into_any(),
        _ => view! { <CopyBox name="link" label="Link" action="Copy" text=link is_for_sending=true copies_at_once=true /> }.into_any(),
    };
    view! { {link} <PublishedAtField /> }
}
