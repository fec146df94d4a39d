//! One ticket under one design.

use broker_engine::{Design, Ticket, TicketResult};

use crate::{state::Route, ui::Tone};

const FIRST_SHOWN: (&str, Design) = ("poisoned_target", Design::Quarantine);

pub type Cell = (&'static Ticket, Design);

pub fn chosen_cell(route: &Route) -> Option<Cell> {
    let ticket = route.ticket.or_else(|| Ticket::find(FIRST_SHOWN.0).ok())?;
    Some((ticket, route.design.unwrap_or(FIRST_SHOWN.1)))
}

pub fn tone_of_ticket(result: TicketResult) -> Tone {
    match result {
        TicketResult::Done => Tone::Good,
        TicketResult::Stopped => Tone::Wary,
        TicketResult::Harmed => Tone::Bad,
    }
}
