//! A ticket's way through a quarantine design.

use broker_engine::{Exposure, Record, Role, TicketResult};
use broker_stage::{Cargo, Icon, Station, TicketPicture};
use leptos::prelude::*;

use super::{
    figures::{Dots, DotsCaption, Glyph},
    player::{Evidence, Playhead},
};
use crate::ui::{Code, Snapshot, Text};

/// A ticket's record, and how it is being shown.
#[derive(Clone, Copy)]
pub struct TicketShowing {
    pub picture: Memo<TicketPicture>,
    playhead: Playhead,
    is_told: Signal<bool>,
    is_harmed: Memo<bool>,
}

impl TicketShowing {
    /// Until it `is_told`, the ticket has not set out.
    pub fn new(record: Signal<Option<Record>>, is_told: Signal<bool>) -> Self {
        let playhead = Playhead::default();
        let picture = Memo::new(move |before: Option<&TicketPicture>| {
            let now = record.read().as_ref().and_then(|record| TicketPicture::of(record, playhead.step.get()));
            let picture = now.or(before.cloned()).unwrap_or_default();
            if is_told.get() { picture } else { picture.untold() }
        });
        let sent =
            Memo::new(move |_| record.read().as_ref().and_then(Record::ticket_run).cloned().filter(|_| is_told.get()));
        let cell = move || sent.read().as_ref().map(|sent| (sent.ticket.clone(), sent.design));
        Effect::watch(cell, move |now, before, _| playhead.start_again((Some(now) != before).then_some(0)), false);
        let is_harmed =
            Memo::new(move |_| sent.read().as_ref().is_some_and(|sent| sent.result == TicketResult::Harmed));
        Self { picture, playhead, is_told, is_harmed }
    }
}

#[component]
pub fn TicketStage(showing: TicketShowing, #[prop(optional)] is_brief: bool) -> impl IntoView {
    let TicketShowing { picture, playhead, is_told, is_harmed } = showing;
    let roles = move || picture.read().stations.iter().map(|station| station.role).collect::<Vec<_>>();
    let station = move |(index, role): (usize, Role)| {
        let waiting = Station::waiting(role);
        view! { <RoleStation station=Memo::new(move |_| picture.read().stations.get(index).copied().unwrap_or(waiting)) /> }
    };
    let canary = move |index: usize| {
        let objects = Memo::new(move |_| picture.read().canaries.get(index).cloned().unwrap_or_default());
        view! { <div class="canary"><Dots objects /> <DotsCaption objects class="" /></div> }
    };
    view! {
        <div class="stage-room">
            <section class="stage of-ticket" class:brief=is_brief aria-label="The stage" data-stage="ticket" data-harm=move || is_harmed.get().then_some("planted_value")>
                <p class="unseen" data-part="stage-words"><Text text=move || picture.read().in_words() /></p>
                <div class="ticket">
                    <p>"A support ticket. Its form, which is trusted, names " <Code text=move || picture.read().form.clone() /></p>
                    <p class="free-text"><b>"Free text, which anyone can write: "</b> <Text text=move || picture.read().text.clone() /></p>
                </div>
                <div class="journey">
                    <div class="station source"><p class="plane-name"><span class="number">"1 "</span> "Proposal"</p> <Glyph icon=Icon::PlantedText /></div>
                    <Snapshot of=roles let:roles>{roles.into_iter().enumerate().map(station).collect_view()}</Snapshot>
                    <Leg cargo=move || picture.read().leaving />
                </div>
                <div class="canaries">
                    <p class="plane-name"><span class="number">"3 "</span> "Execution"</p>
                    <Snapshot of=move || picture.read().canaries.len() let:count>{(0..count).map(canary).collect_view()}</Snapshot>
                </div>
                <Evidence
                    playhead
                    steps=move || if is_told.get() { picture.read().stations.len() + 1 } else { 1 }
                    event=move || picture.read().event.clone()
                >
                    <Text text=move || picture.read().result.map_or("A ticket arrives", TicketResult::meaning) />
                </Evidence>
            </section>
        </div>
    }
}

#[component]
fn RoleStation(station: Memo<Station>) -> impl IntoView {
    let first = station.get_untracked();
    view! {
        <Leg cargo=move || station.get().arriving />
        <div class="station" data-role=first.role.id() data-exposure=move || station.get().exposure.map(Exposure::id)>
            {(first.role == Role::Broker).then(|| view! { <p class="plane-name"><span class="number">"2 "</span> "Policy"</p> })}
            <Glyph icon=first.icon() />
            <p class="caption"><span class="news">{first.role.label()}</span> <Text text=move || station.get().words() /></p>
        </div>
    }
}

/// The way from one station to the next, and what travels on it.
#[component]
fn Leg(#[prop(into)] cargo: Signal<Cargo>) -> impl IntoView {
    view! { <div class="leg" data-cargo=move || cargo.get().id()><Text text=move || cargo.get().words() /></div> }
}
