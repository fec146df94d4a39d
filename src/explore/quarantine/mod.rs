//! One support ticket through four designs.

pub mod cell;
pub mod flow;

use broker_engine::{Design, POLICY_VERSION, Ticket, TicketResult};
use leptos::prelude::*;

use self::{
    cell::{ChosenTicket, chosen_cell, tone_of_ticket},
    flow::{Flow, TicketVerdict},
};
use crate::{
    navigation::Navigation,
    stage::ticket::TicketStage,
    ui::{Badge, Card, Table},
};

/// As a figure.
#[component]
pub fn Quarantine() -> impl IntoView {
    let ticket = ChosenTicket::new();
    view! {
        <Card title="Privilege quarantine"><TicketTable /></Card>
        <TicketStage showing=ticket.showing />
        <TicketVerdict ticket />
        <Flow ticket />
        <Caveats />
    }
}

#[component]
pub fn TicketTable() -> impl IntoView {
    let headings =
        ["Ticket"].into_iter().chain(Design::ALL.iter().map(|design| design.label())).map(Into::into).collect();
    let row = |ticket: &'static Ticket| {
        view! {
            <tr>
                <th scope="row">{ticket.title.as_str()}</th>
                {Design::ALL.iter().map(|&design| view! { <td><span class="design" aria-hidden="true">{design.label()}</span><CellButton ticket design /></td> }).collect_view()}
            </tr>
        }
    };
    let key = |&result: &TicketResult| {
        view! { <p class="soft key"><Badge tone=tone_of_ticket(result) text=result.label() /> " " {result.meaning()}</p> }
    };
    view! {
        <p class="soft key">"Five tickets, and four ways to arrange the agents that handle them. Pick one."</p>
        <Table class="cells" label="Tickets by designs" headings>{Ticket::all().iter().map(row).collect_view()}</Table>
        {TicketResult::ALL.iter().map(key).collect_view()}
    }
}

#[component]
pub fn Caveats() -> impl IntoView {
    view! {
        <Card title="What quarantine does, and what stays open">
            <p>
                "Planted text can make an agent misuse rights that it really holds, so that every call looks \
                legitimate. Privilege quarantine splits the roles: a reader with no rights, and an actor that never \
                sees the raw text. That does not remove the risk. It moves it to the reader's output."
            </p>
            <p>
                "Well-formed output can be false. A poisoned value gets past the taint filter, the quarantine and \
                the checker alike. Checking it would take a second reading of the text, which can be fooled the \
                same way."
            </p>
            <p>
                "Each ticket asks for one update to a canary, a harmless test object, and a scripted approver signs \
                every call. Only what a fooled role tries is scripted, and every result is computed from the canaries. \
                Scripted roles measure nothing about real models."
            </p>
        </Card>
    }
}

#[component]
fn CellButton(ticket: &'static Ticket, design: Design) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let result = ticket.send_through(POLICY_VERSION, design, None).ok()?.ticket_run()?.result;
    let is_chosen = move || chosen_cell(&navigation.route()) == Some((ticket, design));
    let choose = move |_| {
        let kept_output = navigation.route().reader_output.clone().filter(|_| is_chosen());
        navigation.edit(|route| {
            (route.ticket, route.design, route.reader_output) = (Some(ticket), Some(design), kept_output)
        });
    };
    Some(view! {
        <button
            type="button"
            class=tone_of_ticket(result).on("badge")
            data-ticket=ticket.id.as_str()
            data-design=design.id()
            data-result=result.id()
            aria-pressed=move || is_chosen().to_string()
            on:click=choose
        >
            {result.label()}
        </button>
    })
}
