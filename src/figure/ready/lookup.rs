use broker_engine::{Asset, Edit, Field, State};
use broker_stage::Icon;
use leptos::prelude::*;

use super::parts::{Pick, Picks};
use crate::{
    explore::decision::verdict::VerdictCard,
    request::LiveRequest,
    stage::figures::Glyph,
    ui::{Code, Fact, Snapshot},
};

/// The request's own target, a few like it, and one that nobody registered.
fn names(state: &State) -> Vec<String> {
    let (own, found) = (state.get(Field::Target), state.resolve().asset());
    let is_alike = |asset: &&Asset| found.is_none_or(|found| found != *asset && found.environment == asset.environment);
    let others = state.world().assets.iter().rev().filter(is_alike).take(2).map(|asset| asset.alias.clone());
    let unknown = found.map(|_| format!("{own}-old"));
    [own].into_iter().chain(others).chain(unknown).collect()
}

#[component]
pub fn Lookup() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let state = request.state.get_untracked();
    let own = state.get(Field::Target);
    let pick = |name: String| match name == own {
        true => Some(Pick::of(name, state.clone())),
        false => Pick::edited(name.clone(), &state, Edit::new(Field::Target, name)),
    };
    let found = move || {
        let state = request.state.read();
        state.resolve().asset().cloned().map(|asset| (asset, state.resolve().in_scope()))
    };
    let entry = |found: Option<(Asset, bool)>| match found {
        Some((asset, is_in_scope)) => view! { <Entry asset is_in_scope /> }.into_any(),
        None => view! { <p class="news">"Nothing. The registry has no such name, and the broker never guesses."</p> }
            .into_any(),
    };
    view! {
        <Picks are_names=true question="The model says:" picks=names(&state).into_iter().filter_map(pick).collect() />
        <div class="stage tableau">
            <div class="actor">
                <p class="wish"><Code text=move || request.text(Field::Target) /></p>
                <Glyph icon=Icon::Agent />
            </div>
            <div class="sheet" aria-live="polite">
                <p class="plane-name"><Glyph icon=Icon::Lens /> "The broker's registry has"</p>
                <Snapshot of=found children=entry />
            </div>
        </div>
        <VerdictCard has_fixed_gates=true />
    }
}

#[component]
fn Entry(asset: Asset, is_in_scope: bool) -> impl IntoView {
    let (address, about) = (asset.address(), asset.about);
    view! {
        {(!about.is_empty()).then(|| view! { <Fact term="What it is">{about}</Fact> })}
        <Fact term="Real address"><Code text=address /></Fact>
        <Fact term="Environment">{asset.environment.label()}</Fact>
        <div class:marked=!is_in_scope><Fact term="Agreed for tests">{if is_in_scope { "yes, in scope" } else { "no, out of scope" }}</Fact></div>
    }
}
