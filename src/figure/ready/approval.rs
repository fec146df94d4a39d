use broker_engine::{Edit, Field, Gate, State, listed};
use broker_stage::{Icon, Swap, SwapEnding};
use leptos::prelude::*;

use super::{
    cast::{Board, Lane, Leg, Target, Traffic},
    parts::{Pick, Picks},
};
use crate::{
    explore::decision::verdict::VerdictCard,
    request::LiveRequest,
    stage::figures::Glyph,
    ui::{Snapshot, Text},
};

const SWAPPED: [Field; 3] = [Field::Target, Field::ObjectCount, Field::Minute];

/// The request with those three fields as they were signed, and every other as it is.
fn before_the_swap(state: &State) -> Option<State> {
    let edits = state.edits();
    let signing = edits.iter().position(|edit| *edit == Edit::sign()).map_or(0, |at| at + 1);
    let signed = State::new(state.scenario().clone()).with(edits.get(..signing)?).ok()?;
    state.clone().with(&SWAPPED.map(|field| Edit::new(field, signed.get(field)))).ok()
}

fn swaps(state: &State) -> Vec<Pick> {
    let found = state.resolve();
    let mut assets = state.world().assets.iter();
    let other =
        assets.find(|other| found.asset().is_some_and(|own| own != *other && own.environment == other.environment));
    let minute: u32 = state.get(Field::Minute).parse().unwrap_or_default();
    let swap =
        |label, field, value: String| Some(Pick::of(label, state.clone().with(&[Edit::new(field, value)]).ok()?));
    let picks = [
        Some(Pick::of("nothing", state.clone())),
        other.and_then(|other| swap("the target", Field::Target, other.alias.clone())),
        swap("the count", Field::ObjectCount, (found.object_count() + 1).to_string()),
        swap("the time, by 20 minutes", Field::Minute, (minute + 20).to_string()),
    ];
    picks.into_iter().flatten().collect()
}

#[component]
pub fn Signature() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let swap = Memo::new(move |_| Swap::of(&request.state.read()));
    let others = move || {
        let gates = swap.read().as_ref().map(|swap| listed(swap.other_failures.iter().map(|gate| gate.label())));
        let note = |gates| format!("Both lanes show the approval alone. This request also fails {gates}.");
        gates.filter(|gates| !gates.is_empty()).map(note).unwrap_or_default()
    };
    view! {
        <Picks question="After the yes, change:" picks=move || before_the_swap(&request.state.read()).map(|state| swaps(&state)).unwrap_or_default() />
        <Board class="of-signature"><Snapshot of=move || swap.get() let:swap>{swap.map(draw)}</Snapshot></Board>
        <Text class="result" text=others />
        <VerdictCard has_fixed_gates=true about=Gate::Approval />
    }
}

fn draw(Swap { change, signed, more_facts, after_a_yes, after_a_signature, .. }: Swap) -> impl IntoView {
    let fact = |(words, has_changed): (String, bool)| view! { <p class:marked=has_changed><Text text=words /></p> };
    let lane = |kind: &'static str, card: AnyView, SwapEnding { is_through, words, target }| {
        let traffic = match (is_through, target.is_harmed) {
            (false, _) => Traffic::Stopped,
            (true, true) => Traffic::Harm,
            (true, false) => Traffic::Permitted,
        };
        let change = change.clone().map(|change| view! { <Text class="chip troubled" text=change /> });
        view! {
            <div data-approval=kind>
                <Lane><div class="sheet">{card}</div> <Leg traffic words>{change}</Leg> <Target objects=target /></Lane>
            </div>
        }
    };
    let yes =
        view! { <p class="plane-name"><Glyph icon=Icon::Person /> "A mere yes"</p> <p>"“Are you sure?” Yes."</p> };
    let signature = view! {
        <p class="plane-name"><Glyph icon=Icon::Person /> "A signature"</p>
        {signed.into_iter().map(fact).collect_view()}
        <p>{format!("and {more_facts} more facts")}</p>
    };
    view! { {lane("yes", yes.into_any(), after_a_yes)} {lane("signature", signature.into_any(), after_a_signature)} }
}
