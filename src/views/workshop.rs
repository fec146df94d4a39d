//! The Workshop view: build a policy for an agent's tools, and replay whole traces through it.

use broker_workshop::BuiltIn;
use leptos::prelude::*;

use crate::{
    panels::{
        draft_status::DraftStatus,
        links::BadLink,
        workshop::{
            bench::Bench,
            guide::Guide,
            import::{ImportCard, ImportProgress},
        },
    },
    state::{Navigation, OWN_WORKSHOP, Workbench},
    ui::{Button, Look, Snapshot, Text},
};

#[component]
pub fn WorkshopView() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let choice = move |id: &'static str, label: &'static str| {
        let is_open = move || Workbench::name_in(&navigation.route()).eq_ignore_ascii_case(id);
        view! { <Button look=Look::Choice is_pressed=is_open on_press=move || navigation.go_to_workshop(id, None)>{label}</Button> }
    };
    let linked = move || {
        let route = navigation.route();
        (route.workshop.clone(), route.policy.clone())
    };
    let page = move |_| match Workbench::of_route(navigation) {
        Ok(bench) => view! { <OpenWorkshop bench /> }.into_any(),
        Err(error) => view! { <BadLink error /> }.into_any(),
    };
    view! {
        <div class="picker workshops" role="group" aria-label="Workshops">
            {BuiltIn::ALL.iter().map(|built_in| choice(built_in.id(), built_in.label())).collect_view()}
            {choice(OWN_WORKSHOP, "Your own tools")}
        </div>
        <ImportProgress />
        <Snapshot of=linked children=page />
    }
}

#[component]
fn OpenWorkshop(bench: Workbench) -> impl IntoView {
    let name = Workbench::name_in(&expect_context::<Navigation>().route()).to_ascii_lowercase();
    let (is_own, is_guided) = (name == OWN_WORKSHOP, name == BuiltIn::Assessment.id());
    let is_empty = move || bench.read().workshop.tools.is_empty() && bench.read().workshop.traces.is_empty();
    let page = move |is_empty: bool| {
        if is_empty && is_own {
            return view! { <div class="reading"><DraftStatus draft=bench.work /><ImportCard /></div> }.into_any();
        }
        view! {
            <p class="typed"><Text text=move || bench.read().workshop.story.clone() /></p>
            {is_guided.then(|| view! { <Guide bench /> })}
            <Bench bench is_guided />
        }
        .into_any()
    };
    view! { <Snapshot of=is_empty children=page /> }
}
