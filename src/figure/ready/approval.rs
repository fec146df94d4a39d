use broker_engine::{CardFact, Edit, Field, Gate, State, Status};
use broker_stage::Icon;
use leptos::prelude::*;

use super::parts::{Pick, Picks};
use crate::{
    explore::decision::verdict::VerdictCard,
    request::LiveRequest,
    stage::figures::Glyph,
    ui::{Code, Fact, Snapshot, Text, Words},
};

/// The keys of the facts that are shown even when they have not changed.
const MAIN_FACTS: [&str; 5] = ["operation", "target", "object_count", "identity", "expires_at"];

/// The request as it was signed. An author may have changed a signed fact already.
fn as_signed(state: &State) -> State {
    if state.approval_card().facts.iter().all(|fact| fact.changed_to.is_none()) && !has_run_out(state) {
        return state.clone();
    }
    let mut signed = State::new(state.scenario().clone());
    Gate::ALL.iter().for_each(|gate| signed.switch_gate(*gate, state.is_gate_on(*gate)));
    signed
}

fn has_run_out(state: &State) -> bool {
    state.decide().gate(Gate::Approval).is_some_and(|result| result.code == "expired")
}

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
    let facts = move || {
        let (main, others): (Vec<_>, Vec<_>) =
            card.get().facts.into_iter().partition(|fact| MAIN_FACTS.contains(&fact.key));
        let explains_it = main.iter().all(|fact| fact.changed_to.is_none());
        main.into_iter()
            .chain(others.into_iter().find(|fact| explains_it && fact.changed_to.is_some()))
            .collect::<Vec<_>>()
    };
    let standing = move || {
        request.found(Gate::Approval, |result| (result.status == Status::Fail).then(|| result.gist())).flatten()
    };
    let line = move |CardFact { key, label, value, changed_to, .. }| {
        let has_changed = changed_to.is_some();
        view! {
            <div class:marked=move || has_changed || (key == "expires_at" && has_run_out(&request.state.read()))>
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
        <Picks question="After the signing, change:" picks=changes(&as_signed(&request.state.read_untracked())) />
        <div class="stage tableau of-signature">
            <div class="sheet">
                <p class="plane-name"><Glyph icon=Icon::Person /> <Text text=total /></p>
                <Snapshot of=facts let:facts>{facts.into_iter().map(line).collect_view()}</Snapshot>
                <Words class="line news" sentence=move || standing().unwrap_or_default() />
            </div>
            <div class="sheet blank">
                <p class="plane-name">"“Are you sure?” Yes."</p>
                <p>"It names no fact, so it still says yes whatever changes."</p>
            </div>
        </div>
        <VerdictCard has_fixed_gates=true />
    }
}
