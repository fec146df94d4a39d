use broker_engine::{CardFact, Edit, Field, Gate, State};
use broker_stage::Icon;
use leptos::prelude::*;

use super::parts::{Pick, Picks};
use crate::{
    panels::{decision::verdict::VerdictCard, stage::figures::Glyph},
    state::LiveRequest,
    ui::{Code, Fact, Snapshot, Text},
};

/// The keys of the facts that are shown even when they have not changed.
const MAIN_FACTS: [&str; 5] = ["operation", "target", "object_count", "identity", "expires_at"];

fn changes(state: &State) -> Vec<Pick> {
    let found = state.resolve();
    let mut assets = state.world().assets.iter();
    let other =
        assets.find(|other| found.asset().is_some_and(|own| own != *other && own.environment == other.environment));
    let minute: u32 = state.get(Field::Minute).parse().unwrap_or_default();
    let picks = [
        Some(Pick::of("nothing", state.clone())),
        other.and_then(|other| Pick::edited("the target", state, Edit::new(Field::Target, &other.alias))),
        Pick::edited("the count", state, Edit::new(Field::ObjectCount, (found.object_count() + 1).to_string())),
        Pick::edited("the time, by 20 minutes", state, Edit::new(Field::Minute, (minute + 20).to_string())),
    ];
    picks.into_iter().flatten().collect()
}

#[component]
pub fn Signature() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let card = Memo::new(move |_| request.state.read().approval_card());
    let facts = move || card.get().facts.into_iter().filter(|fact| MAIN_FACTS.contains(&fact.key)).collect::<Vec<_>>();
    let has_run_out = move || request.found(Gate::Approval, |result| result.code) == Some("expired");
    let line = move |CardFact { key, label, value, changed_to, .. }| {
        let has_changed = changed_to.is_some();
        view! {
            <div class:marked=move || has_changed || (key == "expires_at" && has_run_out())>
                <Fact term=label><Code text=value /> {changed_to.map(|now| view! { <span class="line">"now " <Code text=now /></span> })}</Fact>
            </div>
        }
    };
    let total = move || {
        let card = card.read();
        format!(
            "{} {} facts, such as:",
            if card.is_signed { "A person signed" } else { "A person would sign" },
            card.facts.len()
        )
    };
    view! {
        <Picks question="After the signing, change:" picks=changes(&request.state.read_untracked()) />
        <div class="stage tableau of-signature">
            <div class="sheet">
                <p class="plane-name"><Glyph icon=Icon::Person /> <Text text=total /></p>
                <Snapshot of=facts let:facts>{facts.into_iter().map(line).collect_view()}</Snapshot>
            </div>
            <div class="sheet blank">
                <p class="plane-name">"“Are you sure?” Yes."</p>
                <p>"It names no fact, so it still says yes whatever changes."</p>
            </div>
        </div>
        <VerdictCard has_fixed_gates=true />
    }
}
