use broker_engine::{Level, State};
use broker_stage::{Icon, Rung, level_words};
use broker_teaching::{Link, Reference};
use leptos::prelude::*;

use super::{
    cast::Board,
    parts::{Pick, Picks, own_request},
};
use crate::{
    explore::decision::verdict::VerdictCard,
    request::LiveRequest,
    stage::figures::Glyph,
    ui::{Snapshot, Text},
};

/// The figure's own request stands on its rung, and one of the lab's on each other, with the same gates off.
fn request_at(level: Level, own: &State) -> Option<State> {
    if own.resolve().level() == level {
        return Some(own.clone());
    }
    let mut state = Reference::get().example(level.id())?.parse::<Link>().ok()?.state;
    own.without().into_iter().for_each(|gate| state.switch_gate(gate, false));
    Some(state)
}

#[component]
pub fn Ladder() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let own = own_request(|own, now| request_at(now.state.resolve().level(), &own.state).as_ref() == Some(&now.state));
    let requests =
        move || Level::ALL.iter().filter_map(move |&level| Some((level, request_at(level, &own.read().state)?)));
    let picks = move || requests().map(|(level, state)| Pick::of(level_words(level), state)).collect();
    let rungs = move || Vec::from_iter(requests().filter_map(|(_, state)| Rung::of(&state.record())));
    let rung = move |Rung { level, adds, icon, gets }| {
        view! {
            <li aria-current=move || (request.state.read().resolve().level() == level).then_some("true")>
                <p class="gets"><Glyph icon /> <Text text=gets /></p>
                <div class="step"><p class="plane-name">{level_words(level)}</p> <p>{adds}</p> <Glyph icon=Icon::Agent /></div>
            </li>
        }
    };
    view! {
        <Picks question="Pick a rung:" picks />
        <Board class="of-ladder"><ol><Snapshot of=rungs let:rungs>{rungs.into_iter().map(rung).collect_view()}</Snapshot></ol></Board>
        <p class="result">"Each rung must pass its own gates, and all of those below it."</p>
        <VerdictCard has_fixed_gates=true />
    }
}
