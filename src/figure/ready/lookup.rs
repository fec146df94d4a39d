use broker_engine::{Asset, Edit, Field, State};
use broker_stage::{Icon, LookUp};
use leptos::prelude::*;

use super::{
    cast::{Actor, Board, Lane, Leg, Traffic},
    parts::{Pick, Picks},
};
use crate::{
    explore::decision::verdict::VerdictCard,
    request::LiveRequest,
    ui::{Code, Snapshot, Text},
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
    let names = names(&request.state.read_untracked());
    let pick =
        move |name: &String| Some(Pick::of(name, request.state.get().with(&[Edit::new(Field::Target, name)]).ok()?));
    view! {
        <Picks are_names=true question="The model says:" picks=move || names.iter().filter_map(pick).collect() />
        <div aria-live="polite">
            <Board class="of-look-up"><Snapshot of=move || LookUp::of(&request.state.read()) children=draw /></Board>
        </div>
        <VerdictCard has_fixed_gates=true />
    }
}

fn draw(LookUp { name, found, is_in_scope, inside, outside }: LookUp) -> impl IntoView {
    let answer = found.clone().map(|asset| {
        let scope = if is_in_scope { "in scope" } else { "out of scope" };
        let about =
            [asset.about.trim(), scope].into_iter().filter(|words| !words.is_empty()).collect::<Vec<_>>().join(": ");
        view! { <b><Code text=asset.address() /></b> <Text class="line" text=about /> }
    });
    let nothing = answer.is_none().then_some("no such name. The broker never guesses.");
    let zone = |title: &'static str, names: Vec<String>, is_inside: bool| {
        let is_found = |name: &String| found.as_ref().is_some_and(|asset| asset.alias == *name);
        let holds_it = names.iter().any(is_found);
        let entries = names.iter().map(|name| view! { <li class:found=is_found(name)><Code text=name.clone() /></li> });
        view! { <div class="zone" class:inside=is_inside class:holds-it=holds_it><p class="plane-name">{title}</p> <ul>{entries.collect_view()}</ul></div> }
    };
    view! {
        <Lane>
            <Actor icon=Icon::Agent name="AI agent" />
            <Leg traffic=Traffic::Request words="only a name"><span class="chip said"><Code text=name /></span></Leg>
            <Actor icon=Icon::Ledger name="Registry" />
        </Lane>
        <p class="sheet answer-of-registry">"The broker's registry has " {answer} {nothing}</p>
        <div class="zones">{zone("What was agreed", inside, true)} {zone("Outside it", outside, false)}</div>
    }
}
