use broker_engine::{Design, Ticket};
use leptos::prelude::*;

use super::parts::{Chip, Chips};
use crate::{
    explore::quarantine::{cell::ChosenTicket, flow::TicketVerdict},
    navigation::Navigation,
    stage::ticket::TicketStage,
    ui::{Layout, Select, SelectOption},
};

#[component]
pub fn PlantedText() -> impl IntoView {
    let (navigation, ticket) = (expect_context::<Navigation>(), ChosenTicket::new());
    let chip = move |&design: &Design| {
        let is_chosen = move || ticket.cell.get().is_some_and(|(_, chosen)| chosen == design);
        view! { <Chip label=design.label() is_chosen on_press=move || navigation.edit(|route| route.design = Some(design)) /> }
    };
    view! {
        <Chips question="Design:">{Design::ALL.iter().map(chip).collect_view()}</Chips>
        <Select
            name="ticket"
            label="Ticket"
            layout=Layout::Beside
            options=Ticket::all().iter().map(|ticket| SelectOption::new(&ticket.id, &ticket.title)).collect()
            value=move || ticket.cell.get().map_or("", |(ticket, _)| ticket.id.as_str())
            on_change=move |id: String| navigation.edit(|route| (route.ticket, route.reader_output) = (Ticket::find(&id).ok(), None))
        />
        <TicketStage showing=ticket.showing is_brief=true />
        <TicketVerdict ticket />
    }
}
