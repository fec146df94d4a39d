use broker_engine::{Contract, Effect, Field, Level, counted};
use broker_stage::{Icon, ToolShelf, level_words};
use leptos::prelude::*;

use super::{
    cast::Board,
    parts::{Chip, Chips, ReadersChoice},
};
use crate::{
    explore::decision::weakened::Weakened,
    request::LiveRequest,
    stage::figures::Glyph,
    ui::{Button, Code, Snapshot, Text},
};

#[component]
pub fn Catalog() -> impl IntoView {
    let (request, choice) = (expect_context::<LiveRequest>(), ReadersChoice::here());
    let level = Memo::new(move |_| choice.get().unwrap_or(Level::L2));
    let chip = move |&each: &Level| {
        view! { <Chip label=level_words(each) is_chosen=move || level.get() == each on_press=move || choice.set(Some(each.id())) /> }
    };
    let count = move || {
        let scenario = request.scenario.read();
        let (offered, all) = (scenario.world().tools_offered_at(level.get()).len(), scenario.world().contracts.len());
        format!("It can reach {offered} of {}. Press one for its contract.", counted(all, "tool"))
    };
    view! {
        <Chips question="The agent works at:">{Level::ALL.iter().map(chip).collect_view()}</Chips>
        <Board class="of-catalog">
            <div>
                <p class="reacher" aria-live="polite"><Glyph icon=Icon::Agent /> <Text text=count /></p>
                <div class="shelves">
                    <Snapshot of=move || ToolShelf::all_of(request.scenario.read().world()) let:shelves>
                        {shelves.into_iter().map(|shelf| view! { <Shelf shelf level /> }).collect_view()}
                    </Snapshot>
                </div>
            </div>
            <div class="sheet" aria-live="polite">
                <Snapshot of=move || request.state.read().resolve().contract().cloned() let:contract>
                    {contract.map(|contract| view! { <Terms contract /> })}
                </Snapshot>
            </div>
        </Board>
        <Weakened is_fixed=true />
    }
}

#[component]
fn Shelf(shelf: ToolShelf, level: Memo<Level>) -> impl IntoView {
    let (request, name, operations) =
        (expect_context::<LiveRequest>(), shelf.level.map_or("Never", Level::id), shelf.operations.clone());
    let is_offered = Memo::new(move |_| shelf.is_in_reach_at(level.get()));
    let tool = move |operation: String| {
        let name = StoredValue::new(operation);
        view! {
            <li>
                <Button
                    is_pressed=move || request.text(Field::Operation) == *name.read_value()
                    on_press=move || request.set(Field::Operation, &name.read_value())
                >
                    <Code text=name.get_value() />
                    <Text class="unseen" text=move || if is_offered.get() { ", offered" } else { ", not offered" } />
                </Button>
            </li>
        }
    };
    view! {
        <div class="shelf" data-offered=move || is_offered.get().to_string()>
            <p class="out-of-reach">"Out of its reach"</p>
            <b>{name}</b>
            <ul>{operations.into_iter().map(tool).collect_view()}</ul>
        </div>
    }
}

#[component]
fn Terms(contract: Contract) -> impl IntoView {
    let places = contract.environments.iter().map(|place| place.label()).collect::<Vec<_>>().join(" or ");
    let (effect, identity) = (contract.effect.label(), contract.identity_class.label());
    let most = counted(contract.max_objects as usize, "object");
    let terms = format!("Effect: {effect}. Runs in: {places}. Runs as: {identity}. At most: {most}.");
    let shell = "A shell can do whatever its login can, so it is never read-only, and never offered.";
    view! {
        <p class="plane-name"><Code text=contract.operation /></p>
        <p>{contract.about}</p>
        <p>{terms}</p>
        {(contract.effect == Effect::Shell).then(|| view! { <p class="marked">{shell}</p> })}
    }
}
