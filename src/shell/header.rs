use broker_store::Work;
use leptos::prelude::*;

use crate::{
    state::{Navigation, SavedWork, View, use_store},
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
    let (navigation, saved) = (expect_context::<Navigation>(), use_store::<SavedWork>());
    view! {
        <div class="offer" class:is-new=move || !saved.read(Work::progress).has_seen_offer>
            <Button on_press=move || navigation.begin_start_here(saved)>"Start here"</Button>
        </div>
    }
}
