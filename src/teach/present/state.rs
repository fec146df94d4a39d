//! The lab's own request or ticket, as a question for a room.

use broker_engine::{Record, Scenario, TicketResult};
use broker_stage::{Drawing, Scene, Withheld};
use broker_teaching::Answer;
use leptos::prelude::*;

use super::slide::Slide;
use crate::{
    explore::{decision::verdict::VerdictCard, quarantine::cell::ChosenTicket},
    navigation::Navigation,
    request::LiveRequest,
    stage::{
        job::{Showing, Stage},
        save::SavePicture,
        ticket::{TicketShowing, TicketStage},
    },
    ui::Text,
};

/// A record's name holds its verdict.
fn picture_name(record: &Record, is_hidden: bool) -> String {
    if is_hidden { "question".into() } else { record.file_name().trim_end_matches(".json").into() }
}

#[component]
pub fn RequestSlide() -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    // Whatever changes the request asks a new question.
    let (record, revealed) = (move || request.played.read().record.clone(), RwSignal::new(None));
    let is_hidden = Memo::new(move |_| revealed.get() != Some(record()));
    let showing = Showing::new(move || Scene {
        withheld: if is_hidden.get() { Withheld::Answer } else { Withheld::Nothing },
        ..Scene::of(record())
    });
    let turn = move |is_forwards: bool| {
        let count = Scenario::shipped().len();
        let place = Scenario::shipped().iter().position(|one| *one == *request.scenario.read_untracked());
        let next = place.map(|place| (place + if is_forwards { 1 } else { count - 1 }) % count);
        next.and_then(|next| Scenario::shipped().get(next)).into_iter().for_each(|scenario| navigation.pick(scenario));
    };
    let situation = move || {
        let state = request.state.read();
        let changes = Some(state.edits())
            .filter(|edits| !edits.is_empty())
            .map(|edits| format!(" Now: {}.", Answer::Edits(edits)));
        let faults = request.faults.get().into_iter().map(|fault| format!(" {}.", fault.label()));
        [state.scenario().story().story.into()].into_iter().chain(changes).chain(faults).collect::<String>()
    };
    let drawing =
        move || Some((picture_name(&record(), is_hidden.get()), Drawing::of_job(&showing.picture.read(), &record())));
    view! {
        <Slide
            is_hidden
            on_reveal=move |is_shown: bool| revealed.set(is_shown.then(|| untrack(record)))
            on_turn=turn
            buttons=move || view! { <SavePicture drawing is_ready=true /> }
        >
            <p class="tale"><Text text=situation /></p>
            <Stage showing can_switch=true />
            <div class="outcome">
                <Show when=move || !is_hidden.get() fallback=|| view! { <h2>"Allow, Hold or Deny?"</h2> }><VerdictCard /></Show>
            </div>
        </Slide>
    }
}

#[component]
pub fn TicketSlide() -> impl IntoView {
    let (ticket, is_told) = (ChosenTicket::new(), RwSignal::new(false));
    let (showing, is_hidden) =
        (TicketShowing::new(ticket.record, is_told.into()), Signal::derive(move || !is_told.get()));
    let drawing = move || {
        Some((picture_name(&ticket.record.get()?, is_hidden.get()), Drawing::of_ticket(&showing.picture.read())))
    };
    view! {
        <Slide
            is_hidden
            on_reveal=move |is_shown: bool| is_told.set(is_shown)
            on_turn=|_: bool| ()
            buttons=move || view! { <SavePicture drawing is_ready=true /> }
        >
            <p class="tale"><Text text=move || ticket.cell.get().map_or("", |(_, design)| design.about()) /></p>
            <TicketStage showing />
            <h2 class="outcome"><Text text=move || showing.picture.read().result.map_or("What becomes of the canaries?", TicketResult::label) /></h2>
        </Slide>
    }
}
