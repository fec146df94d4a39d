//! The Workshop view: build a policy for an agent's tools, and replay whole traces through it.

pub mod panels;
pub mod stores;

use broker_engine::visible;
use broker_store::Work;
use broker_workshop::BuiltIn;
use leptos::prelude::*;

use self::{
    panels::{
        bench::Bench,
        guide::Guide,
        import::{ImportCard, ImportProgress},
    },
    stores::{Importer, OWN_WORKSHOP, Workbench, Workbenches},
};
use crate::{
    navigation::{BadLink, Navigation},
    saved::{SaveStatus, SavedWork},
    ui::{Button, Callout, Look, Snapshot, Text},
};

pub fn provide_stores() {
    provide_context(Workbenches::new());
    provide_context(Importer::new());
}

#[component]
pub fn WorkshopView() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let (saved, name) = (expect_context::<SavedWork>(), Memo::new(move |_| Workbench::name_in(&navigation.route())));
    let choice = move |(id, label): (String, String)| {
        let id = StoredValue::new(id);
        let is_open = move || *name.read() == *id.read_value();
        // A link's workshop has a name of its own only once it is saved.
        let open = move || {
            if !(is_open() && id.read_value().starts_with("sha256:")) {
                navigation.go_to_workshop(&id.read_value(), None);
            }
        };
        view! { <Button look=Look::Choice is_pressed=is_open on_press=open>{visible(&label).into_owned()}</Button> }
    };
    let choices = move || {
        let built_in = BuiltIn::ALL.iter().map(|built_in| (built_in.id(), built_in.label()));
        let mut choices: Vec<(String, String)> =
            built_in.chain([(OWN_WORKSHOP, "Your own tools")]).map(|(id, label)| (id.into(), label.into())).collect();
        let mut others = saved.read(Work::workshop_titles);
        others.retain(|name, _| name.starts_with("sha256:"));
        if name.read().starts_with("sha256:") {
            others.entry(name.get()).or_insert("From a link".into());
        }
        for (id, title) in others {
            let title = if title.trim().is_empty() { "Untitled".into() } else { title };
            let label = match choices.iter().filter(|(_, label)| label.starts_with(&title)).count() {
                0 => title,
                earlier => format!("{title} ({})", earlier + 1),
            };
            choices.push((id, label));
        }
        choices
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
            <For each=choices key=Clone::clone children=choice />
        </div>
        <ImportProgress />
        <Snapshot of=linked children=page />
    }
}

#[component]
fn OpenWorkshop(bench: Workbench) -> impl IntoView {
    let route = expect_context::<Navigation>().route().clone();
    let (value, has_linked_policy) = (Workbench::value_in(&route), route.policy.is_some());
    let (is_own, built_in) = (Workbench::is_local(value), value.parse::<BuiltIn>().ok());
    let is_empty = move || bench.is_empty();
    let page = move |is_empty: bool| {
        if is_empty && is_own {
            return view! { <div class="reading"><SaveStatus place=bench.work.undo_place() /><ImportCard /></div> }
                .into_any();
        }
        view! {
            {has_linked_policy.then(|| view! { <Callout>"This policy came with the link. Your own is as you left it, under the buttons above."</Callout> })}
            <p class="typed"><Text text=move || bench.read().workshop.story.clone() /></p>
            {built_in.map(|built_in| view! { <Guide bench built_in /> })}
            <Bench bench is_guided=built_in.is_some() />
        }
        .into_any()
    };
    view! { <Snapshot of=is_empty children=page /> }
}
