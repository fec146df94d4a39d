//! The frame around the views: the full lab, a figure in an article, or an exercise in an LMS.

mod file_opener;
mod file_reading;
mod file_routing;
mod footer;
mod header;
mod lab_panels;
mod saved_work;

use broker_engine::{Scenario, State};
use broker_teaching::{Link, LinkKey};
use leptos::prelude::*;

use self::{
    file_opener::FileOpener, footer::Footer, header::Header, lab_panels::LAB_PANELS, saved_work::UnreadableWork,
};
use crate::{
    author::{AUTHOR_TOOLS, own_scenarios::PickerWithOwn},
    browser::{self, files},
    explore::{self, Explore},
    figure::embedded::Embedded,
    navigation::{ExampleLink, Navigation, View},
    own::YourOperation,
    practice::{self, Practice},
    reference::{self, Reference},
    request::LiveRequest,
    saved::{SavedWork, current_theme},
    teach::{self, Teach, present::Present},
    ui::{Confirmations, NoticeBox, OpenConfirmation, OpenFiles, Snapshot},
    workshop::{self, WorkshopView},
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
    provide_context(saved.unwrap_or_else(SavedWork::in_memory));
    provide_stores();

    let theme = current_theme();
    Effect::new(move || browser::set_theme(theme.get().id()));
    Some(match setting {
        Setting::FullLab => view! { <FullLab /> }.into_any(),
        Setting::Figure => view! { <Embedded link /> }.into_any(),
        Setting::Lms => view! { <InLms /> }.into_any(),
    })
}

/// Each feature's stores, after those that they are built on. They last as long as the page.
fn provide_stores() {
    provide_context(Confirmations::default());
    provide_context(LAB_PANELS);
    explore::provide_stores();
    workshop::provide_stores();
    practice::provide_stores();
    teach::provide_stores();
    reference::provide_stores();
    let opener = FileOpener::new();
    provide_context(OpenFiles(Callback::new(move |files| opener.open_files(files))));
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
    let (navigation, OpenFiles(open_files)) = (expect_context::<Navigation>(), expect_context());
    files::on_drop(move |files| open_files.run(files));
    view! {
        <Show when=move || !navigation.route().is_presenting fallback=Present><Views /></Show>
        <OpenConfirmation />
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
            <Snapshot of=move || (!navigation.is_blank()).then(|| navigation.view.get().page()) let:view>
                <OpenView view />
            </Snapshot>
        </main>
        <Footer />
    }
}

#[component]
fn OpenView(view: Option<View>) -> impl IntoView {
    match view {
        None => view! { <p>"Pick a scenario to start from instead."</p> <PickerWithOwn /> }.into_any(),
        Some(View::Decide | View::Run | View::Quarantine) => view! { <Explore tools=AUTHOR_TOOLS /> }.into_any(),
        Some(View::Own) => view! { <YourOperation /> }.into_any(),
        Some(View::Workshop) => view! { <WorkshopView /> }.into_any(),
        Some(View::Practice) => view! { <Practice /> }.into_any(),
        Some(View::Teach) => view! { <Teach /> }.into_any(),
        Some(View::Reference) => view! { <Reference /> }.into_any(),
    }
}
