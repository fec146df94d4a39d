//! The frame around the views: the full lab, a figure in an article, or an exercise in an LMS.

mod embedded;
mod footer;
mod header;
mod question;
mod saved_work;

use broker_engine::{Link, LinkKey, Scenario, State};
use leptos::prelude::*;

use self::{embedded::Embedded, footer::Footer, header::Header, question::OpenQuestion, saved_work::UnreadableWork};
use crate::{
    browser::{self, files},
    panels::{decision::scenarios::Picker, links::ExampleLink, reference::Reference},
    state::{FileOpener, LiveRequest, Navigation, SavedWork, Stores, View, current_theme, use_store},
    ui::{NoticeBox, Snapshot},
    views::{explore::Explore, practice::Practice, present::Present, teach::Teach, workshop::WorkshopView},
};

/// What the page was opened as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    FullLab,
    Figure,
    Lms,
}

impl Setting {
    /// Reads the raw text, so that a figure with a bad link still behaves as a figure.
    pub fn of(link: &str) -> Self {
        let has = |key: LinkKey| Link::has_key(link, &[key.id()]);
        if has(LinkKey::Show) || has(LinkKey::Figure) {
            Self::Figure
        } else if has(LinkKey::Lms) {
            Self::Lms
        } else {
            Self::FullLab
        }
    }
}

#[component]
pub fn App(
    /// Only the full lab keeps work in the browser.
    saved: Option<SavedWork>,
) -> impl IntoView {
    // It stands in until the link has been read, and is never shown in its place.
    let request = LiveRequest::new(State::new(Scenario::shipped().first()?.clone()));
    let link = Navigation::first_link();
    let setting = Setting::of(&link);
    provide_context(request);
    provide_context(match setting {
        Setting::FullLab => Navigation::for_page(request, &link),
        Setting::Figure | Setting::Lms => Navigation::for_figure(request, &link),
    });
    let stores = Stores::provide();
    saved.into_iter().for_each(|saved| stores.insert(saved));

    let theme = current_theme();
    Effect::new(move || browser::set_theme(theme.get().id()));
    Some(match setting {
        Setting::FullLab => view! { <FullLab /> }.into_any(),
        Setting::Figure => view! { <Embedded link /> }.into_any(),
        Setting::Lms => view! { <InLms /> }.into_any(),
    })
}

/// One exercise, and nothing else. The LMS keeps the work, so that learners who share a browser share none of it.
#[component]
fn InLms() -> impl IntoView {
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
        <Show when=move || !navigation.route().is_presenting fallback=Present><Views /></Show>
        <OpenQuestion />
    }
}

#[component]
fn Views() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    view! {
        <Header />
        <main class="shell">
            <NoticeBox notice=navigation.notice is_alert=true />
            <UnreadableWork />
            <Snapshot of=move || (!navigation.is_blank()).then(|| navigation.view.get().tab()) let:view>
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
        Some(View::Decide | View::Run | View::Quarantine) => view! { <Explore /> }.into_any(),
        Some(View::Workshop) => view! { <WorkshopView /> }.into_any(),
        Some(View::Practice) => view! { <Practice /> }.into_any(),
        Some(View::Teach) => view! { <Teach /> }.into_any(),
        Some(View::Reference) => view! { <Reference /> }.into_any(),
    }
}
