//! The frame around the views, and the parts that tie a view to the page's stores.

mod draft_status;
mod footer;
mod header;
mod links;

use broker_engine::{LinkKey, Scenario, State};
pub use draft_status::DraftStatus;
pub use links::{BadLink, ExampleLink, MendFirst, TopicLink};

use self::{footer::Footer, header::Header};
use crate::{
    browser::{self, files},
    decide::{Decide, Picker, VerdictCard},
    figure::Embedded,
    open::FileOpener,
    practice::Practice,
    quarantine::Quarantine,
    reference::Reference,
    run::Job,
    state::{Lab, Named, Place, Shelf, View},
    teach::Teach,
    ui::{NoticeBox, Snapshot, prelude::*},
    workshop::WorkshopView,
};

#[component]
pub fn App() -> impl IntoView {
    // It stands in until the link has been read, and is never shown in its place.
    let lab = Lab::new(State::new(Scenario::shipped().first()?.clone()));
    let link = Place::first_link();
    let (is_figure, is_in_lms) = (has_key(&link, LinkKey::Show), has_key(&link, LinkKey::Lms));
    let place = if is_figure || is_in_lms { Place::for_figure(lab, &link) } else { Place::for_page(lab, &link) };
    provide_context(lab);
    provide_context(place);

    let theme = Memo::new(move |_| place.route().theme.unwrap_or_default());
    run_effect(move || browser::set_theme(theme.get().id()));
    Some(if is_figure {
        view! { <Embedded link /> }.into_any()
    } else if is_in_lms {
        view! { <InLms /> }.into_any()
    } else {
        Shelf::provide_saved();
        FileOpener::provide();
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
    Shelf::provide_unsaved();
    let notice = expect_context::<Place>().notice;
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
    let (place, opener) = (expect_context::<Place>(), expect_context::<FileOpener>());
    files::on_drop(move |files| opener.open_files(files));
    view! {
        <Header />
        <main class="shell">
            <NoticeBox notice=place.notice is_alert=true />
            <Snapshot of=move || (!place.is_blank()).then(|| place.view.get()) let:view>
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
        Some(View::Run) => view! { <Picker /> <VerdictCard /> <Job /> }.into_any(),
        Some(View::Quarantine) => view! { <Quarantine /> }.into_any(),
        Some(View::Workshop) => view! { <WorkshopView /> }.into_any(),
        Some(View::Practice) => view! { <Practice /> }.into_any(),
        Some(View::Teach) => view! { <Teach /> }.into_any(),
        Some(View::Reference) => view! { <Reference /> }.into_any(),
    }
}
