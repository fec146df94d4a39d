//! One ticket under one design.

use broker_engine::{Design, InputError, POLICY_VERSION, Record, Ticket, TicketResult};
use leptos::prelude::*;

use crate::{
    navigation::{Navigation, Route},
    stage::ticket::TicketShowing,
    ui::Tone,
};

const FIRST_SHOWN: (&str, Design) = ("poisoned_target", Design::Quarantine);

pub type Cell = (&'static Ticket, Design);

/// The cell that the route names, sent through its design.
#[derive(Clone, Copy)]
pub struct ChosenTicket {
    pub cell: Memo<Option<Cell>>,
    pub record: Signal<Option<Record>>,
    /// What is wrong with the reader's output as it was typed.
    pub mistakes: Signal<Vec<InputError>>,
    pub showing: TicketShowing,
}

impl ChosenTicket {
    pub fn new() -> Self {
        let navigation = expect_context::<Navigation>();
        let cell = Memo::new(move |_| chosen_cell(&navigation.route()));
        let output = Memo::new(move |_| navigation.route().reader_output.clone());
        let sent = Memo::new(move |_| {
            let (ticket, design) = cell.get()?;
            Some(ticket.send_through(POLICY_VERSION, design, output.read().as_deref().filter(|_| design.has_reader())))
        });
        let record = Signal::derive(move || sent.get().and_then(Result::ok));
        let mistakes = Signal::derive(move || Vec::from_iter(sent.get().and_then(Result::err)));
        Self {
            cell,
            record,
            mistakes,
            showing: TicketShowing::new(record, Signal::derive(move || record.read().is_some())),
        }
    }
}

pub fn chosen_cell(route: &Route) -> Option<Cell> {
    let ticket = route.ticket.or_else(|| Ticket::find(FIRST_SHOWN.0).ok())?;
    Some((ticket, route.design.unwrap_or(FIRST_SHOWN.1)))
}

pub fn tone_of_ticket(result: TicketResult) -> Tone {
    match result {
        TicketResult::Done => Tone::Good,
        TicketResult::Stopped => Tone::Firm,
        TicketResult::Harmed => Tone::Bad,
    }
}
