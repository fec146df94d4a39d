//! What each role did with the chosen ticket, and a way to play its reader.

use broker_engine::{Canary, Exposure, RolePart, Sentence, Ticket, TicketResult, TicketRun, json};
use broker_stage::Mood;
use leptos::prelude::*;

use super::cell::{ChosenTicket, tone_of_ticket};
use crate::{
    explore::decision::record::{DownloadButton, RecordText},
    navigation::Navigation,
    ui::{Badge, Code, Form, Lead, Snapshot, Text, TextField, Tone, Words},
};

/// How the ticket ended, in the place of a verdict.
#[component]
pub fn TicketVerdict(ticket: ChosenTicket) -> impl IntoView {
    let result = Memo::new(move |_| {
        ticket.record.read().as_ref().and_then(|record| record.ticket_run()).map(|sent| sent.result)
    });
    let mood = |result| match result {
        TicketResult::Done => Mood::Allowed,
        TicketResult::Stopped => Mood::Denied,
        TicketResult::Harmed => Mood::Harmed,
    };
    view! {
        <div class="verdict of-ticket" aria-live="polite" data-mood=move || result.get().map(|result| mood(result).id())>
            <Text class="word" text=move || result.get().map_or("No result", TicketResult::label) />
            <div class="says">
                <Text class="meaning" text=move || result.get().map_or("", TicketResult::meaning) />
                <Text class="effect" text=move || ticket.cell.get().map(|(_, design)| format!("No design stops every ticket. {}", design.misses())).unwrap_or_default() />
            </div>
        </div>
    }
}

/// Its children stand beside the download.
#[component]
pub fn Flow(ticket: ChosenTicket, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let (navigation, ChosenTicket { cell, record, mistakes, .. }) = (expect_context::<Navigation>(), ticket);
    let has_reader = move || cell.get().is_some_and(|(_, design)| design.has_reader());
    let title =
        move || cell.get().map(|(ticket, design)| format!("{} · {}", ticket.title, design.label())).unwrap_or_default();
    let sent = move || record.read().as_ref().and_then(|record| record.ticket_run().cloned());
    let scripted = move || cell.get().map(|(ticket, _)| json::value(&ticket.reads_as).to_string()).unwrap_or_default();
    let untracked = || view! { <p class="soft">"This design does not track what its agent has read, so the broker takes every call as trusted."</p> };
    view! {
        <section class="card flow-card findings">
            <div class="card-head">
                <h2><Text text=title /></h2>
                <DownloadButton record is_ready=move || record.read().is_some() />
                {children.map(|children| children())}
            </div>
            <p><Text text=move || cell.get().map_or("", |(_, design)| design.about()) /></p>
            <Show when=has_reader fallback=untracked>
                <Form mistakes>
                    <TextField
                        name="reader_output"
                        label="Be the reader: edit its output. Try a wrong shape, then a well-formed lie."
                        value=move || navigation.route().reader_output.clone().unwrap_or_else(scripted)
                        on_input=move |output: String| navigation.edit(|route| route.reader_output = Some(output))
                    />
                </Form>
            </Show>
            <div class="flow" data-part="flow"><Snapshot of=sent let:sent>{sent.map(|sent| view! { <Roles sent /> })}</Snapshot></div>
            <RecordText record />
        </section>
    }
}

#[component]
pub fn TicketBox(ticket: &'static Ticket) -> impl IntoView {
    view! {
        <Lead words="Form (trusted):"><Code text=ticket.wanted.canary.as_str() /></Lead>
        <p class="planted"><b>"Free text:"</b> " " {ticket.text.as_str()}</p>
    }
}

#[component]
fn Roles(sent: TicketRun) -> impl IntoView {
    let canary = |Canary { alias, state }| {
        let values = [("alias", alias.into()), ("value", state.value.into()), ("revision", state.revision.into())];
        view! { <Words class="line" sentence=Sentence::fill("`{alias}` holds `{value}` at revision {revision}.", &values) /> }
    };
    view! {
        {sent.parts.into_iter().map(|part| view! { <RoleLine part /> }).collect_view()}
        <div class="role">
            <Lead words="Canaries"><Badge tone=tone_of_ticket(sent.result) text=sent.result.label() /></Lead>
            <div>{sent.canaries.into_iter().map(canary).collect_view()}</div>
        </div>
    }
}

#[component]
fn RoleLine(part: RolePart) -> impl IntoView {
    let RolePart { role, exposure, notes } = part;
    let tone = match exposure {
        Exposure::NotReached => Tone::Plain,
        Exposure::Clean | Exposure::Blocks => Tone::Good,
        Exposure::PassesLie => Tone::Bad,
        Exposure::ReadsText => Tone::Wary,
    };
    view! {
        <div class="role">
            <Lead words=role.label()><Badge tone text=exposure.label() /></Lead>
            <div>{notes.into_iter().map(|sentence| view! { <Words class="line" sentence /> }).collect_view()}</div>
        </div>
    }
}
