//! The frame around the views: the full lab, a figure in an article, or an exercise in an LMS.

mod embedded;
mod footer;
mod header;

use broker_engine::{LinkKey, Scenario, State};
use leptos::prelude::*;

use self::{embedded::Embedded, footer::Footer, header::Header};
use crate::{
    browser::{self, files},
    panels::{decision::scenarios::Picker, links::ExampleLink, quarantine::Quarantine, reference::Reference},
    state::{FileOpener, LiveRequest, Navigation, Stores, View, use_store},
    ui::{NoticeBox, Snapshot},
    views::{decide::Decide, practice::Practice, run::RunView, teach::Teach, workshop::WorkshopView},
};

#[component]
pub fn App() -> impl IntoView {
    // It stands in until the link has been read, and is never shown in its place.
    let request = LiveRequest::new(State::new(Scenario::shipped().first()?.clone()));
    let link = Navigation::first_link();
    let (is_figure, is_in_lms) = (has_key(&link, LinkKey::Show), has_key(&link, LinkKey::Lms));
    let navigation = if is_figure || is_in_lms {
        Navigation::for_figure(request, &link)
    } else {
        Navigation::for_page(request, &link)
    };
    provide_context(request);
    provide_context(navigation);

    let theme = Memo::new(move |_| navigation.route().theme.unwrap_or_default());
    Effect::new(move || browser::set_theme(theme.get().id()));
    Some(if is_figure {
        view! { <Embedded link /> }.into_any()
    } else if is_in_lms {
        view! { <InLms /> }.into_any()
    } else {
        Stores::provide_saved();
        view! { <FullLab /> }.into_any()
    })
}

/// Reads the raw text, so that a figure with a bad link still behaves as a figure.
fn has_key(link: &str, key: LinkKey) -> bool {
    link.split(['&', ';']).any(|pair| pair.split('=').next().is_some_and(|name| name.eq_ignore_ascii_case(key.id())))
}

/// One exercise, and nothing else. The LMS keeps the work, so that learners who share a browser share none of it.
#[component]
fn InLms() -> impl IntoView {
    Stores::provide_unsaved();
    let notice = expect_context::<Navigation>().notice;
    view! {
        <main class="embed">
            <h1 class="unseen">"Execution Broker Lab"</h1>
            <NoticeBox notice is_alert=true />
            <Practice />
            <p><ExampleLink link="view=decide" text="Open the full lab in a new tab" /></p>
        </main>
    }
}

#[component]
fn FullLab() -> impl IntoView {
    let (navigation, opener) = (expect_context::<Navigation>(), use_store::<FileOpener>());
    files::on_drop(move |files| opener.open_files(files));
    view! {
        <Header />
        <main class="shell">
            <NoticeBox notice=navigation.notice is_alert=true />
            <Snapshot of=move || (!navigation.is_blank()).then(|| navigation.view.get()) let:view>
                <OpenView view />
            </Snapshot>
        </main>
        <Footer />
    }
}

#[component]
fn OpenView(view: Option<View>) -> impl IntoView {
    match view {
        None => view! { <p>"Pick a scenario to start from instead."</p> <Picker /> }.into_any(),
        Some(View::Decide) => view! { <Decide /> }.into_any(),
        Some(View::Run) => view! { <RunView /> }.into_any(),
        Some(View::Quarantine) => view! { <Quarantine /> }.into_any(),
        Some(View::Workshop) => view! { <WorkshopView /> }.into_any(),
        Some(View::Practice) => view! { <Practice /> }.into_any(),
        Some(View::Teach) => view! { <Teach /> }.into_any(),
        Some(View::Reference) => view! { <Reference /> }.into_any(),
    }
}
