//! One support ticket through four designs.

mod cell;
pub mod flow;

use broker_engine::{Design, POLICY_VERSION, Ticket, TicketResult};
use leptos::prelude::*;

use self::{
    cell::{chosen_cell, tone_of_ticket},
    flow::Flow,
};
use crate::{
    browser::focus::{self, Align},
    state::Navigation,
    ui::{Badge, Card, Table},
};

#[component]
pub fn Quarantine() -> impl IntoView {
    let headings =
        ["Ticket"].into_iter().chain(Design::ALL.iter().map(|design| design.label())).map(Into::into).collect();
    let row = |ticket: &'static Ticket| {
        view! {
            <tr>
                <th scope="row">{ticket.title.as_str()}</th>
                {Design::ALL.iter().map(|&design| view! { <td><CellButton ticket design /></td> }).collect_view()}
            </tr>
        }
    };
    let key = |&result: &TicketResult| {
        view! { <p class="soft"><Badge tone=tone_of_ticket(result) text=result.label() /> " " {result.meaning()}</p> }
    };
    view! {
        <div class="quarantine">
            <Card title="Privilege quarantine">
                <p>
                    "Planted text can make an agent misuse rights that it really holds, so that every call looks \
                    legitimate. One defence splits the roles: a reader with no rights, and an actor that never sees \
                    the raw text. That does not remove the risk. It moves it to the reader's output."
                </p>
                <p>
                    "A support ticket asks for one update to a canary, a harmless test object. A trusted form names \
                    the canary; free text, which anyone can write, gives the new value. A scripted approver signs \
                    every call. Pick a cell to see where the text gets to."
                </p>
                <Table class="cells" label="Tickets by designs" headings>{Ticket::all().iter().map(row).collect_view()}</Table>
                {TicketResult::ALL.iter().map(key).collect_view()}
            </Card>
            <Flow />
            <Card title="What stays open">
                <p>
                    "Well-formed output can be false. A poisoned value gets past the taint filter, the quarantine and \
                    the checker alike. Checking it would take a second reading of the text, which can be fooled the \
                    same way."
                </p>
                <p>
                    "Only what a fooled role tries is scripted, and every result is computed from the canaries. \
                    Scripted roles measure nothing about real models."
                </p>
            </Card>
        </div>
    }
}

#[component]
fn CellButton(ticket: &'static Ticket, design: Design) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let result = ticket.send_through(POLICY_VERSION, design, None).ok()?.ticket_run()?.result;
    let choose = move |_| {
        navigation.edit(|route| (route.ticket, route.design, route.reader_output) = (Some(ticket), Some(design), None));
        focus::lead_to(".flow-card", Align::Nearest);
    };
    let is_chosen = move || if chosen_cell(&navigation.route()) == Some((ticket, design)) { "true" } else { "false" };
    Some(view! {
        <button
            type="button"
            class=tone_of_ticket(result).on("badge")
            data-ticket=ticket.id.as_str()
            data-design=design.id()
            data-result=result.id()
            aria-pressed=is_chosen
            on:click=choose
        >
            {result.label()}
        </button>
    })
}
