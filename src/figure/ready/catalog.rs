use broker_engine::{Contract, Effect, Field, Level, counted};
use broker_stage::level_words;
use leptos::prelude::*;

use super::parts::{Chip, Chips};
use crate::{
    explore::decision::weakened::Weakened,
    request::LiveRequest,
    ui::{Button, Code, Fact, Snapshot, Text},
};

#[component]
pub fn Catalog() -> impl IntoView {
    let (request, level) = (expect_context::<LiveRequest>(), RwSignal::new(Level::L1));
    let chip = move |&each: &Level| view! { <Chip label=level_words(each) is_chosen=move || level.get() == each on_press=move || level.set(each) /> };
    let offered = Memo::new(move |_| {
        let scenario = request.scenario.read();
        scenario.world().tools_offered_at(level.get()).iter().map(|tool| tool.operation.clone()).collect::<Vec<_>>()
    });
    let tool = move |contract: Contract| {
        let name = StoredValue::new(contract.operation);
        let is_offered = move || offered.read().contains(&name.read_value());
        view! {
            <li data-offered=move || is_offered().to_string()>
                <Button
                    is_pressed=move || request.text(Field::Operation) == *name.read_value()
                    on_press=move || request.set(Field::Operation, &name.read_value())
                >
                    <Code text=name.get_value() />
                    <Text class="unseen" text=move || if is_offered() { ", offered" } else { ", not offered" } />
                </Button>
            </li>
        }
    };
    let count = move || {
        let all = request.scenario.read().world().contracts.len();
        format!("It is offered {} of {}. Press one to open its contract.", offered.read().len(), counted(all, "tool"))
    };
    view! {
        <Chips question="The agent works at:">{Level::ALL.iter().map(chip).collect_view()}</Chips>
        <div class="stage tableau of-catalog">
            <div>
                <p aria-live="polite"><Text text=count /></p>
                <ul class="shelf">
                    <Snapshot of=move || request.scenario.read().world().contracts.clone() let:contracts>
                        {contracts.into_iter().map(tool).collect_view()}
                    </Snapshot>
                </ul>
            </div>
            <div class="sheet" aria-live="polite">
                <Snapshot of=move || request.state.read().resolve().contract().cloned() let:contract>
                    {contract.map(|contract| view! { <Terms contract /> })}
                </Snapshot>
            </div>
        </div>
        <Weakened is_fixed=true />
    }
}

#[component]
fn Terms(contract: Contract) -> impl IntoView {
    let places = contract.environments.iter().map(|place| place.label()).collect::<Vec<_>>().join(" or ");
    let shell = "A shell can do whatever its login can, so it is never read-only, and never offered.";
    view! {
        <p class="plane-name"><Code text=contract.operation /></p>
        <p>{contract.about}</p>
        <Fact term="Effect">{contract.effect.label()}</Fact>
        <Fact term="Runs in">{places}</Fact>
        <Fact term="Runs as">{contract.identity_class.label()}</Fact>
        <Fact term="At most">{counted(contract.max_objects as usize, "object")}</Fact>
        {(contract.effect == Effect::Shell).then(|| view! { <p class="marked">{shell}</p> })}
    }
}
