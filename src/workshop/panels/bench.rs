use leptos::prelude::*;

use super::{
    downloads::Downloads,
    gates::GatePositions,
    import::ImportCard,
    logs::Logs,
    paths::Paths,
    places::Places,
    proposal::{DraftOffer, Proposal},
    score::{Score, TradeOff},
    summary::SummaryCard,
    tools::Tools,
    traces::Traces,
};
use crate::{
    navigation::{Navigation, Section},
    saved::SaveStatus,
    ui::{Button, Snapshot},
    workshop::stores::Workbench,
};

/// The score, beside the parts of the policy.
#[component]
pub fn Bench(
    bench: Workbench,
    /// A task's own goal, in place of the workshop's.
    #[prop(optional)]
    goal: String,
    #[prop(optional)] is_guided: bool,
) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    // In a built-in workshop, a draft would take the exercise away.
    let offers_draft = !bench.is_locked && untrack(|| Workbench::is_local(Workbench::value_in(&navigation.route())));
    let current = move || {
        let route = navigation.route();
        let named = route.section.filter(|section| bench.has(*section)).unwrap_or_default();
        if route.trace.is_some() { Section::Traces } else { named }
    };
    let tells_of_logs = move || {
        !matches!(current(), Section::Paths | Section::Draft) || bench.read().findings.replay.totals.jobs() == 0
    };
    let tab = move |&section: &Section| {
        let open = move || navigation.go_within(|route| (route.section, route.trace) = (Some(section), None));
        view! { <Button is_pressed=move || current() == section on_press=open>{section.label()}</Button> }
    };
    let section = move |section| match section {
        Section::Tools => view! { <Tools bench /> }.into_any(),
        Section::Places => view! { <Places bench /> }.into_any(),
        Section::Gates => view! { <GatePositions bench /> }.into_any(),
        Section::Traces => view! { <Traces bench /> }.into_any(),
        Section::Paths => view! { <Paths bench /> }.into_any(),
        Section::Draft => view! { <Proposal bench /> }.into_any(),
        Section::Files => view! { <Downloads bench /> <SummaryCard bench /> <ImportCard /> }.into_any(),
    };
    view! {
        <div class="workshop">
            <div class="results-column"><Score bench is_guided counts_paths=!bench.is_locked /> <TradeOff bench goal /></div>
            <div class="section">
                <div class="sections" role="group" aria-label="Parts of the workshop">
                    {Section::ALL.iter().filter(|&&section| section != Section::Draft && bench.has(section)).map(tab).collect_view()}
                </div>
                <SaveStatus place=bench.work.undo_place() />
                {offers_draft.then(|| view! { <DraftOffer bench /> })}
                <Show when=tells_of_logs><Logs bench /></Show>
                <Snapshot of=current children=section />
            </div>
        </div>
    }
}
