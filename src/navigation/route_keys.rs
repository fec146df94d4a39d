//! A route as the keys of a link.

use broker_engine::{EVIDENCE_MATRIX, InputError, Ticket};
use broker_teaching::LinkKey;

use super::{route::Route, view::View};

impl Route {
    pub fn from_keys(options: &[(LinkKey, String)]) -> Result<Self, InputError> {
        // A key such as `fault` implies its view.
        let mut route =
            Self { view: options.iter().find_map(|(key, _)| View::of(*key)).unwrap_or_default(), ..Self::default() };
        for (key, value) in options {
            let name = || Some(value.trim().to_ascii_lowercase()).filter(|name| !name.is_empty());
            let number =
                || value.trim().parse().map_err(|_| InputError::about(value, &format!("is not a {key}'s number")));
            match key {
                LinkKey::View => route.view = View::named(value)?,
                LinkKey::Theme => route.theme = Some(value.parse()?),
                LinkKey::Show => route.show = Some(value.parse()?),
                LinkKey::Incident => route.incident = Some(value.parse()?),
                // Faults belong to the request.
                LinkKey::Fault => {}
                LinkKey::Ticket => route.ticket = Some(Ticket::find(value)?),
                LinkKey::Design => route.design = Some(value.parse()?),
                LinkKey::ReaderOutput => route.reader_output = Some(value.clone()),
                LinkKey::Challenge => route.challenge = name(),
                LinkKey::Attempt => route.attempt.push(value.parse()?),
                LinkKey::Exercise => route.exercise = Some(value.clone()),
                LinkKey::Task => route.task = Some(number()?),
                LinkKey::Workshop => route.workshop = Some(value.trim().into()),
                LinkKey::Policy => route.policy = Some(value.clone()),
                LinkKey::Section => route.section = Some(value.parse()?),
                LinkKey::Trace => route.trace = Some(number()?),
                LinkKey::Lms => route.lms = Some(value.clone()),
                // Parts of a task, whose link opens as its state.
                LinkKey::Card | LinkKey::Goal => {}
                LinkKey::Own => route.own = Some(value.trim().into()),
                LinkKey::Part => route.part = name(),
                LinkKey::Topic => route.topic = name(),
                LinkKey::Figure => route.figure = Some(value.parse()?),
                LinkKey::Words => route.words = Some(value.parse()?),
                LinkKey::Choice => route.choice = name(),
                LinkKey::Claim => route.claim = Some(claim(number()?)?),
                LinkKey::Start => route.start = Some(number()?),
                LinkKey::Present => {
                    let is_on = value.trim().to_ascii_lowercase().parse();
                    route.is_presenting =
                        is_on.map_err(|_| InputError::about(value, "is neither true nor false").at("present"))?;
                }
            }
        }
        Ok(route)
    }

    /// The keys that say where each view stands.
    pub fn view_keys(&self) -> Vec<(LinkKey, String)> {
        let mut keys = Vec::new();
        keys.extend(self.incident.map(|gate| (LinkKey::Incident, gate.id().into())));

        keys.extend(self.ticket.map(|ticket| (LinkKey::Ticket, ticket.id.clone())));
        keys.extend(self.design.map(|design| (LinkKey::Design, design.id().into())));
        keys.extend(self.reader_output.clone().map(|output| (LinkKey::ReaderOutput, output)));
        keys.extend(self.challenge.clone().map(|id| (LinkKey::Challenge, id)));
        keys.extend(self.attempt.iter().map(|edit| (LinkKey::Attempt, edit.to_string())));
        keys.extend(self.task.map(|number| (LinkKey::Task, number.to_string())));
        keys.extend(self.start.map(|number| (LinkKey::Start, number.to_string())));
        keys.extend(self.topic.clone().map(|id| (LinkKey::Topic, id)));
        keys.extend(self.claim.map(|number| (LinkKey::Claim, number.to_string())));
        keys.extend(self.section.map(|section| (LinkKey::Section, section.id().into())));
        keys.extend(self.trace.map(|number| (LinkKey::Trace, number.to_string())));
        keys.extend(self.part.clone().map(|part| (LinkKey::Part, part)));
        keys.extend(self.own.clone().map(|packed| (LinkKey::Own, packed)));
        keys.extend(self.workshop.clone().map(|name| (LinkKey::Workshop, name)));
        keys.extend(self.policy.clone().map(|packed| (LinkKey::Policy, packed)));
        keys.extend(self.exercise.clone().map(|packed| (LinkKey::Exercise, packed)));
        keys
    }
}

fn claim(number: usize) -> Result<usize, InputError> {
    let advice = format!("Choose from 1 to {}.", EVIDENCE_MATRIX.len());
    let error = || InputError::about(&number.to_string(), "is not a claim of the evidence matrix").advise(advice);
    (1..=EVIDENCE_MATRIX.len()).contains(&number).then_some(number).ok_or_else(error)
}
