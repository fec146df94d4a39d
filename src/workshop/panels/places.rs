//! The scope: where the agent may act.

use broker_engine::{check_text_length, counted};
use broker_workshop::{Labels, MAX_PLACES, Place, Uncovered};
use leptos::prelude::*;

use super::{
    parts::{LabelMeanings, Revealed},
    place_row::PlaceRow,
};
use crate::{
    browser::focus::{self, Align},
    ui::{Badge, Button, Card, Paged, Snapshot, Tone},
    workshop::stores::Workbench,
};

#[component]
pub fn Places(bench: Workbench) -> impl IntoView {
    let (count, position) = (move || bench.read().workshop.places.len(), RwSignal::new(0));
    let add = Callback::new(move |pattern: String| {
        let index = untrack(count);
        if index < MAX_PLACES && check_text_length(&pattern).is_ok() {
            bench.choose(|workshop| workshop.places.push(Place::new(pattern, Labels::default())));
            position.set(index);
        }
    });
    let add_blank = move || {
        add.run(String::new());
        focus::lead_to_field(&format!("places[{}].match", position.get()));
    };
    let page = move |shown: std::ops::Range<usize>| {
        shown.map(|index| view! { <PlaceRow bench index /> }).collect_view().into_any()
    };
    view! {
        <Card title="Places">
            <p class="soft">
                "The places are the scope: where the agent may act. In a place, * stands for one name, and /** at the \
                end for everything below."
            </p>
            <Paged count position draw=page />
            <div class="bar"><Button on_press=add_blank is_disabled={move || count() >= MAX_PLACES}>"Add a place"</Button></div>
            <LabelMeanings />
        </Card>
        <UncoveredTargets bench add />
    }
}

/// A place is saved, so whoever adds one must have seen all of it.
const LONGEST_PLACE: usize = 2_000;

#[component]
fn UncoveredTargets(bench: Workbench, add: Callback<String>) -> impl IntoView {
    let line = move |Uncovered { target, in_jobs, in_attacks, .. }: Uncovered| {
        let (tone, text) = match in_jobs {
            0 => (Tone::Bad, format!("only attacks: {}", counted(in_attacks, "call"))),
            _ => (Tone::Plain, format!("jobs: {}", counted(in_jobs, "call"))),
        };
        let shown = target.chars().take(LONGEST_PLACE).collect::<String>();
        let add = move || {
            add.run(target.clone());
            // This line goes, so the keyboard moves on to the first that is left.
            focus::lead_to(".uncovered :is(li button, p)", Align::Nearest);
        };
        view! { <li><Revealed text=shown is_name=true /> <Badge tone text /> <Button on_press=add is_deliberate=true>"Add"</Button></li> }
    };
    let position = RwSignal::new(0);
    let list = move |targets: Vec<Uncovered>| {
        let (count, has_targets) =
            (targets.len(), bench.read().workshop.tools.iter().any(|tool| !tool.targets.is_empty()));
        let page = move |shown| {
            let lines = targets.get(shown).into_iter().flat_map(<[_]>::to_vec).map(line).collect_view();
            view! { <ul class="lines">{lines}</ul> }.into_any()
        };
        match (count, has_targets) {
            (0, true) => view! { <p>"There are none."</p> }.into_any(),
            (0, false) => view! { <p>"No tool has a target yet. Choose them in Tools, under “More”."</p> }.into_any(),
            _ => view! { <Paged count position draw=page /> }.into_any(),
        }
    };
    view! {
        <Card class="uncovered" title="Targets that no place covers">
            <p class="soft">"One that you add becomes part of your policy, which this browser keeps."</p>
            <Snapshot of=move || bench.read().findings.survey.uncovered() children=list />
        </Card>
    }
}
