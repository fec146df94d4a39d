use broker_teaching::Challenges;
use leptos::prelude::*;

use crate::{
    state::{Navigation, Route, View, progress},
    ui::{Button, Look},
};

#[component]
pub fn Header() -> impl IntoView {
    view! {
        <header class="shell">
            <h1 translate="no">"Execution Broker Lab"</h1>
            <nav aria-label="Views">{View::ALL.iter().map(|&view| view! { <Tab view /> }).collect_view()}</nav>
            <StartHere />
        </header>
    }
}

#[component]
fn Tab(view: View) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let open = move |_| navigation.go(|route| (route.view, route.topic, route.incident) = (view, None, None));
    view! {
        <button type="button" class="tab" aria-current=move || (navigation.view.get() == view).then_some("page") on:click=open>
            {view.label()}
        </button>
    }
}

/// Offered until it is taken or declined.
#[component]
fn StartHere() -> impl IntoView {
    let (navigation, progress) = (expect_context::<Navigation>(), progress());
    let decline = move || progress.edit(|progress| progress.has_seen_offer = true);
    let start = move || {
        decline();
        navigation.go(|route| {
            let challenge = Challenges::all().next().map(|first| first.id.clone());
            route.copy_view(View::Practice, &Route { challenge, ..Route::default() });
            route.view = View::Practice;
        });
    };
    let is_offered = move || !progress.read().has_seen_offer && navigation.view.get() != View::Practice;
    view! {
        <Show when=is_offered>
            <div class="offer">
                <Button look=Look::Main on_press=start>"New? Start here"</Button>
                <Button look=Look::Quiet on_press=decline>"No thanks"</Button>
            </div>
        </Show>
    }
}
