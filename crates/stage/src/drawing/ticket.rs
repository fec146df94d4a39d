//! Lays out a ticket's way through a design.

use broker_engine::TicketResult;

use super::{Drawing, Type};
use crate::{
    icon::{Icon, Ink},
    ticket::{Cargo, TicketPicture},
};

const LANE: f32 = 150.0;
const TICKET: f32 = 70.0;
const CANARIES: f32 = 1070.0;

impl Drawing {
    pub fn of_ticket(picture: &TicketPicture) -> Self {
        let mut drawing = Self { description: picture.in_words(), ..Self::default() };
        let width = Self::WIDTH - 2.0 * Self::MARGIN;
        let foot = drawing.words(
            &format!("The form, which is trusted, names “{}”.", picture.form),
            [Self::MARGIN, 20.0],
            width,
            Type::PLAIN,
        );
        drawing.words(
            &format!("Free text: {}", picture.text),
            [Self::MARGIN, foot + 4.0],
            width,
            Type::STRONG.inked(Ink::Hold),
        );

        let gap = (CANARIES - TICKET) / (picture.stations.len() + 1) as f32;
        let cargoes = picture.stations.iter().map(|station| station.arriving).chain([picture.leaving]);
        cargoes.enumerate().for_each(|(index, cargo)| drawing.cargo(cargo, TICKET + index as f32 * gap, gap));
        drawing.icon(Icon::PlantedText, [TICKET, LANE], 56.0);
        drawing.words("Ticket", [TICKET, LANE + 38.0], gap, Type::STRONG.centred());
        for (index, station) in picture.stations.iter().enumerate() {
            let x = TICKET + (index + 1) as f32 * gap;
            drawing.icon(station.icon(), [x, LANE], 60.0);
            let foot = drawing.words(station.role.label(), [x, LANE + 38.0], gap, Type::STRONG.centred());
            drawing.words(station.words(), [x, foot], gap - 10.0, Type::PLAIN.centred());
        }
        let canaries = picture.canaries.iter().enumerate();
        let feet =
            canaries.map(|(index, canary)| drawing.objects(canary, [CANARIES + index as f32 * 160.0, LANE], 60.0));
        let foot = feet.fold(LANE + 100.0, f32::max);

        let headline = match picture.result {
            Some(TicketResult::Done) => (TicketResult::Done.label(), Ink::Pass),
            Some(TicketResult::Stopped) => (TicketResult::Stopped.label(), Ink::Light),
            Some(TicketResult::Harmed) => (TicketResult::Harmed.label(), Ink::Harm),
            None => ("On the way", Ink::Light),
        };
        let line =
            picture.result.map(|result| result.meaning().into()).or(picture.event.as_ref().map(ToString::to_string));
        drawing.close(foot + 8.0, headline, &Vec::from_iter(line))
    }

    fn cargo(&mut self, cargo: Cargo, x: f32, gap: f32) {
        self.line([x + 36.0, LANE], gap - 72.0, cargo.ink());
        self.words(cargo.words(), [x + gap / 2.0, LANE - 28.0], gap, Type::STRONG.centred().inked(cargo.ink()));
    }
}
