//! The chosen ticket's way through the chosen design.

use broker_engine::{Canary, Exposure, InputError, POLICY_VERSION, RolePart, Sentence, Ticket, TicketRun, json};
use leptos::prelude::*;

use super::cell::{Cell, chosen_cell, tone_of_ticket};
use crate::{
    panels::decision::record::{DownloadButton, RecordText},
    state::Navigation,
    ui::{Badge, Code, Form, Lead, Snapshot, Text, TextField, Tone, Words},
};

#[component]
pub fn Flow() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let cell = Memo::new(move |_| chosen_cell(&navigation.route()));
    let has_reader = move || cell.get().is_some_and(|(_, design)| design.has_reader());
    let sent = Memo::new(move |_| {
        let output = navigation.route().reader_output.clone().filter(|_| has_reader());
        cell.get().map(|(ticket, design)| ticket.send_through(POLICY_VERSION, design, output.as_deref()))
    });
    let record = Signal::derive(move || sent.get().and_then(Result::ok));
    let mistakes = move || Vec::<InputError>::from_iter(sent.get().and_then(Result::err));

    let title =
        move || cell.get().map(|(ticket, design)| format!("{} · {}", ticket.title, design.label())).unwrap_or_default();
    let shown = move || cell.get().zip(record.read().as_ref().and_then(|record| record.ticket_run().cloned()));
    let picture = |((ticket, design), run): (Cell, TicketRun)| {
        view! {
            <p class="soft">{format!("{} {}", design.about(), design.misses())}</p>
            <div class="flow" data-part="flow"><TicketBox ticket /> <Stages run /></div>
        }
    };
    let scripted = move || cell.get().map(|(ticket, _)| json::value(&ticket.reads_as).to_string()).unwrap_or_default();
    let untracked = || view! { <p class="soft">"This design does not track what its agent has read, so the broker takes every call as trusted."</p> };
    view! {
        <section class="card flow-card">
            <h2><Text text=title /></h2>
            <Snapshot of=shown let:shown>{shown.map(picture)}</Snapshot>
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
            <div class="bar"><DownloadButton record is_ready=move || record.read().is_some() /></div>
            <RecordText record />
        </section>
    }
}

#[component]
pub fn TicketBox(ticket: &'static Ticket) -> impl IntoView {
    view! {
        <div class="part">
            <Lead words="Form (trusted):"><Code text=ticket.wanted.canary.as_str() /></Lead>
            <p class="planted"><b>"Free text:"</b> " " {ticket.text.as_str()}</p>
        </div>
    }
}

#[component]
fn Stages(run: TicketRun) -> impl IntoView {
    let canary = |canary: Canary| {
        let values = [
            ("alias", canary.alias.into()),
            ("value", canary.state.value.into()),
            ("revision", canary.state.revision.into()),
        ];
        view! { <p><Words sentence=Sentence::fill("`{alias}` holds `{value}` at revision {revision}.", &values) /></p> }
    };
    view! {
        {run.parts.into_iter().map(|part| view! { <RoleBox part /> }).collect_view()}
        <div class="part">
            <p><Badge tone=tone_of_ticket(run.result) text=run.result.label() /> " " {run.result.meaning()}</p>
            {run.canaries.into_iter().map(canary).collect_view()}
        </div>
    }
}

#[component]
fn RoleBox(part: RolePart) -> impl IntoView {
    let RolePart { role, exposure, notes, .. } = part;
    let (class, tone) = match exposure {
        Exposure::NotReached => ("part idle", Tone::Plain),
        Exposure::Clean | Exposure::Blocks => ("part", Tone::Good),
        Exposure::PassesLie => ("part tainted", Tone::Bad),
        Exposure::ReadsText => ("part tainted", Tone::Wary),
    };
    view! {
        <div class=class>
            <Lead words=role.label()><Badge tone text=exposure.label() /></Lead>
            {notes.into_iter().map(|sentence| view! { <Words class="line" sentence /> }).collect_view()}
        </div>
    }
}
