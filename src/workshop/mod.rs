//! The Workshop view: build a policy for an agent's tools, and replay whole traces through it.

mod bulk;
mod call_editor;
mod downloads;
mod gates;
mod guide;
mod import;
mod parts;
mod places;
mod score;
mod share;
mod timeline;
mod tool_row;
mod tools;
mod traces;
mod work;
mod workbench;

use broker_workshop::BuiltIn;
pub use import::Importer;
pub use share::{WorkshopFigure, WorkshopLink, WorkshopWarning};
use strum::VariantArray;
pub use workbench::Workbench;

use self::{
    downloads::Downloads,
    gates::GatePositions,
    guide::Guide,
    import::{ImportCard, ImportProgress},
    places::Places,
    score::{Score, TradeOff},
    tools::Tools,
    traces::Traces,
    workbench::OWN,
};
use crate::{
    browser::focus::{self, Align},
    shell::{BadLink, DraftStatus},
    state::{Place, Section, View},
    ui::{Button, Callout, Look, Snapshot, Text, Tone, prelude::*},
};

#[component]
pub fn WorkshopView() -> impl IntoView {
    let place = expect_context::<Place>();
    let choice = move |id: &'static str, label: &'static str| {
        let is_open = move || Workbench::name_in(&place.route()).eq_ignore_ascii_case(id);
        view! { <Button look=Look::Choice is_pressed=is_open on_press=move || open(place, id, None)>{label}</Button> }
    };
    let linked = move || {
        let route = place.route();
        (route.workshop.clone(), route.policy.clone())
    };
    let page = move |_| match Workbench::of_route(place) {
        Ok(bench) => view! { <OpenWorkshop bench /> }.into_any(),
        Err(error) => view! { <BadLink error /> }.into_any(),
    };
    view! {
        <div class="picker workshops" role="group" aria-label="Workshops">
            {BuiltIn::ALL.iter().map(|built_in| choice(built_in.id(), built_in.label())).collect_view()}
            {choice(OWN, "Your own tools")}
        </div>
        <ImportProgress />
        <Snapshot of=linked children=page />
    }
}

fn open(place: Place, name: &str, section: Option<Section>) {
    place.go(|route| {
        (route.view, route.workshop, route.section) = (View::Workshop, Some(name.into()), section);
        (route.policy, route.trace) = (None, None);
    });
}

/// Goes to a part of the open workshop. A trace counts from 0.
fn go_to(place: Place, section: Section, trace: Option<usize>) {
    place.go(|route| (route.section, route.trace) = (Some(section), trace.map(|index| index + 1)));
    focus::lead_to(if trace.is_some() { ".trace" } else { ".section" }, Align::Top);
}

#[component]
fn OpenWorkshop(bench: Workbench) -> impl IntoView {
    let name = Workbench::name_in(&expect_context::<Place>().route()).to_ascii_lowercase();
    let (is_own, is_guided) = (name == OWN, name == BuiltIn::Assessment.id());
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

/// The score, beside the parts of the policy.
#[component]
pub fn Bench(
    bench: Workbench,
    /// A task's own goal, in place of the workshop's.
    #[prop(optional)]
    goal: String,
    #[prop(optional)] is_guided: bool,
) -> impl IntoView {
    let place = expect_context::<Place>();
    let current = move || {
        let route = place.route();
        let named = route.section.filter(|section| bench.has(*section)).unwrap_or_default();
        if route.trace.is_some() { Section::Traces } else { named }
    };
    let tab = move |&section: &Section| {
        let open = move || place.go_within(|route| (route.section, route.trace) = (Some(section), None));
        view! { <Button is_pressed=move || current() == section on_press=open>{section.label()}</Button> }
    };
    let section = move |section| match section {
        Section::Tools => view! { <Tools bench /> }.into_any(),
        Section::Places => view! { <Places bench /> }.into_any(),
        Section::Gates => view! { <GatePositions bench /> }.into_any(),
        Section::Traces => view! { <Traces bench /> }.into_any(),
        Section::Files => view! { <Downloads bench /> <ImportCard /> }.into_any(),
    };
    view! {
        <div class="workshop">
            <div class="results-column"><Score bench is_guided /> <TradeOff bench goal /></div>
            <div class="section">
                <div class="sections" role="group" aria-label="Parts of the workshop">
                    {Section::VARIANTS.iter().filter(|section| bench.has(**section)).map(tab).collect_view()}
                </div>
                <DraftStatus draft=bench.work advice="Download the workshop to keep it." />
                <Show when=move || !bench.read().is_saved_whole>
                    <Callout tone=Tone::Wary>
                        "These traces are too large for the browser to keep. After a reload you will have the tools \
                        and the policy only, so download the workshop first."
                    </Callout>
                </Show>
                <Snapshot of=current children=section />
            </div>
        </div>
    }
}
