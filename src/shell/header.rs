use broker_store::Work;
use leptos::prelude::*;

use crate::{
    navigation::{Navigation, View},
    practice::start_here::begin_start_here,
    saved::SavedWork,
    ui::Button,
};

#[component]
pub fn Header() -> impl IntoView {
    view! {
        <header class="shell">
            <h1 translate="no">"Execution Broker Lab"</h1>
            <nav aria-label="Views">{View::ALL.iter().filter(|view| view.tab() == **view).map(|&view| view! { <Tab view /> }).collect_view()}</nav>
            <StartHere />
        </header>
    }
}

#[component]
fn Tab(view: View) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let open = move |_| {
        navigation.go(|route| (route.view, route.topic, route.incident, route.start) = (view, None, None, None))
    };
    view! {
        <button type="button" class="tab" aria-current=move || (navigation.view.get().tab() == view).then_some("page") on:click=open>
            {view.tab_label()}
        </button>
    }
}

/// It stands out until it is taken.
#[component]
fn StartHere() -> impl IntoView {
    let (navigation, saved) = (expect_context::<Navigation>(), expect_context::<SavedWork>());
    view! {
        <div class="offer" class:is-new=move || !saved.read(Work::progress).has_seen_offer>
            <Button on_press=move || begin_start_here(navigation, saved)>"Start here"</Button>
        </div>
    }
}
