//! What the page shows, as a type, and as the keys of a link.

use std::{fmt, str::FromStr};

use broker_engine::{Design, Edit, Fault, Gate, InputError, Link, LinkKey, State, Ticket};
use strum::{IntoStaticStr, VariantArray};

use super::Shown;

/// An enum whose values people type by name.
pub trait Named: Copy + Into<&'static str> + VariantArray {
    const NOUN: &str;

    fn id(self) -> &'static str {
        self.into()
    }

    fn find(text: &str) -> Result<Self, InputError> {
        Self::VARIANTS.iter().copied().find(|value| value.id().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            let ids: Vec<_> = Self::VARIANTS.iter().map(|value| value.id()).collect();
            InputError::about(text, &format!("is not a known {}", Self::NOUN))
                .advise(format!("Choose from: {}.", ids.join(", ")))
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum View {
    #[default]
    Decide,
    Run,
    Quarantine,
    Workshop,
    Practice,
    Teach,
    Reference,
}

impl Named for View {
    const NOUN: &str = "view";
}

impl View {
    pub fn label(self) -> &'static str {
        match self {
            Self::Decide => "Decide",
            Self::Run => "Run",
            Self::Quarantine => "Quarantine",
            Self::Workshop => "Workshop",
            Self::Practice => "Practice",
            Self::Teach => "Teach",
            Self::Reference => "Reference",
        }
    }

    /// The view that a key belongs to, if it belongs to one.
    fn of(key: LinkKey) -> Option<Self> {
        match key {
            LinkKey::Incident => Some(Self::Decide),
            LinkKey::Fault => Some(Self::Run),
            LinkKey::Ticket | LinkKey::Design | LinkKey::ReaderOutput => Some(Self::Quarantine),
            LinkKey::Challenge | LinkKey::Attempt | LinkKey::Exercise | LinkKey::Task => Some(Self::Practice),
            LinkKey::Workshop | LinkKey::Policy | LinkKey::Section | LinkKey::Trace => Some(Self::Workshop),
            LinkKey::Topic => Some(Self::Reference),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Theme {
    #[default]
    Auto,
    Light,
    Dark,
}

impl Named for Theme {
    const NOUN: &str = "theme";
}

/// A part of the workshop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Section {
    #[default]
    Tools,
    Places,
    Gates,
    Traces,
    Files,
}

impl Named for Section {
    const NOUN: &str = "section";
}

impl Section {
    pub fn label(self) -> &'static str {
        match self {
            Self::Tools => "Tools",
            Self::Places => "Places",
            Self::Gates => "Gates",
            Self::Traces => "Traces",
            Self::Files => "Files",
        }
    }
}

/// The open view, and where each view stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub view: View,
    pub theme: Option<Theme>,
    /// The parts of a figure.
    pub show: Option<Shown>,
    pub incident: Option<Gate>,
    pub faults: Vec<Fault>,
    pub ticket: Option<&'static Ticket>,
    pub design: Option<Design>,
    pub reader_output: Option<String>,
    /// A workshop's name, or a whole one that came packed in a link.
    pub workshop: Option<String>,
    /// A packed policy for it, until the view has taken it.
    pub policy: Option<String>,
    pub section: Option<Section>,
    /// The open trace, from 1.
    pub trace: Option<usize>,
    pub challenge: Option<String>,
    /// The changes made so far in that challenge.
    pub attempt: Vec<Edit>,
    pub exercise: Option<String>,
    /// The open task of that exercise, from 1.
    pub task: Option<usize>,
    /// What an LMS has kept of the work on that exercise. It is read, and never written back to an address.
    pub lms: Option<String>,
    pub topic: Option<String>,
}

impl Route {
    fn read(options: &[(LinkKey, String)]) -> Result<Self, InputError> {
        // A key such as `fault` implies its view.
        let mut route =
            Self { view: options.iter().find_map(|(key, _)| View::of(*key)).unwrap_or_default(), ..Self::default() };
        for (key, value) in options {
            let name = || Some(value.trim().to_ascii_lowercase()).filter(|name| !name.is_empty());
            let number =
                || value.trim().parse().map_err(|_| InputError::about(value, &format!("is not a {key}'s number")));
            match key {
                LinkKey::View => route.view = View::find(value)?,
                LinkKey::Theme => route.theme = Some(Theme::find(value)?),
                LinkKey::Show => route.show = Some(value.parse()?),
                LinkKey::Incident => route.incident = Some(value.parse()?),
                LinkKey::Fault => route.faults.push(value.parse()?),
                LinkKey::Ticket => route.ticket = Some(Ticket::find(value)?),
                LinkKey::Design => route.design = Some(value.parse()?),
                LinkKey::ReaderOutput => route.reader_output = Some(value.clone()),
                LinkKey::Challenge => route.challenge = name(),
                LinkKey::Attempt => route.attempt.push(value.parse()?),
                LinkKey::Exercise => route.exercise = Some(value.clone()),
                LinkKey::Task => route.task = Some(number()?),
                LinkKey::Workshop => route.workshop = Some(value.trim().into()),
                LinkKey::Policy => route.policy = Some(value.clone()),
                LinkKey::Section => route.section = Some(Section::find(value)?),
                LinkKey::Trace => route.trace = Some(number()?),
                LinkKey::Lms => route.lms = Some(value.clone()),
                // Parts of a task, whose link opens as its state.
                LinkKey::Card | LinkKey::Goal => {}
                LinkKey::Topic => route.topic = name(),
                _ => return Err(InputError::about(key.id(), "is not a key that the page reads")),
            }
        }
        Ok(route)
    }

    /// The keys that say where each view stands.
    pub fn view_keys(&self) -> Vec<(LinkKey, String)> {
        let mut keys = Vec::new();
        keys.extend(self.incident.map(|gate| (LinkKey::Incident, gate.id().into())));
        keys.extend(self.faults.iter().map(|fault| (LinkKey::Fault, fault.id().into())));
        keys.extend(self.ticket.map(|ticket| (LinkKey::Ticket, ticket.id.clone())));
        keys.extend(self.design.map(|design| (LinkKey::Design, design.id().into())));
        keys.extend(self.reader_output.clone().map(|output| (LinkKey::ReaderOutput, output)));
        keys.extend(self.challenge.clone().map(|id| (LinkKey::Challenge, id)));
        keys.extend(self.attempt.iter().map(|edit| (LinkKey::Attempt, edit.to_string())));
        keys.extend(self.task.map(|number| (LinkKey::Task, number.to_string())));
        keys.extend(self.topic.clone().map(|id| (LinkKey::Topic, id)));
        keys.extend(self.section.map(|section| (LinkKey::Section, section.id().into())));
        keys.extend(self.trace.map(|number| (LinkKey::Trace, number.to_string())));
        keys.extend(self.workshop.clone().map(|name| (LinkKey::Workshop, name)));
        keys.extend(self.policy.clone().map(|packed| (LinkKey::Policy, packed)));
        keys.extend(self.exercise.clone().map(|packed| (LinkKey::Exercise, packed)));
        keys
    }

    fn keys(&self) -> Vec<(LinkKey, String)> {
        let view_keys = self.view_keys();
        let is_implied = self.view == View::Decide && view_keys.iter().all(|(key, _)| *key == LinkKey::Incident);
        let mut keys = Vec::from_iter((!is_implied).then(|| (LinkKey::View, self.view.id().into())));
        keys.extend(self.theme.map(|theme| (LinkKey::Theme, theme.id().into())));
        keys.extend(view_keys);
        keys.extend(self.show.as_ref().map(|show| (LinkKey::Show, show.to_string())));
        keys
    }

    /// Makes one view stand where it does in another route.
    pub fn copy_view(&mut self, view: View, from: &Self) {
        let from = from.clone();
        match view {
            View::Decide => self.incident = from.incident,
            View::Run => self.faults = from.faults,
            View::Quarantine => {
                (self.ticket, self.design, self.reader_output) = (from.ticket, from.design, from.reader_output);
            }
            View::Practice => {
                (self.challenge, self.attempt) = (from.challenge, from.attempt);
                (self.exercise, self.task) = (from.exercise, from.task);
            }
            View::Workshop => {
                (self.workshop, self.policy) = (from.workshop, from.policy);
                (self.section, self.trace) = (from.section, from.trace);
            }
            View::Teach => {}
            View::Reference => self.topic = from.topic,
        }
    }

    /// This route for sharing: open at one view, and silent about the others.
    pub fn only(&self, view: View) -> Self {
        let mut route = Self { view, theme: self.theme, ..Self::default() };
        route.copy_view(view, self);
        route
    }
}

/// All that a link says. It parses from, and displays as, a fragment without the `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub state: State,
    pub route: Route,
}

impl Address {
    /// This address, moved to another route's view, challenge or entry. Faults and cells are edits, and stay.
    pub fn at_place_of(mut self, route: &Route) -> Self {
        self.route.view = route.view;
        if !matches!(route.view, View::Run | View::Quarantine) {
            self.route.copy_view(route.view, route);
        }
        self
    }
}

impl From<State> for Address {
    fn from(state: State) -> Self {
        Self { state, route: Route::default() }
    }
}

impl TryFrom<Link> for Address {
    type Error = InputError;

    fn try_from(link: Link) -> Result<Self, InputError> {
        Ok(Self { route: Route::read(&link.options)?, state: link.state })
    }
}

impl FromStr for Address {
    type Err = InputError;

    fn from_str(fragment: &str) -> Result<Self, InputError> {
        fragment.parse::<Link>()?.try_into()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Link { state: self.state.clone(), options: self.route.keys() }.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(fragment: &str) -> Address {
        fragment.parse().unwrap()
    }

    #[test]
    fn a_key_implies_its_view_unless_one_is_named() {
        let views = ["", "fault=lost_reply", "topic=Scope", "fault=lost_reply&view=decide", "view=TEACH&topic=x"]
            .map(|fragment| address(fragment).route.view);
        assert_eq!(views, [View::Decide, View::Run, View::Reference, View::Decide, View::Teach]);
    }

    #[test]
    fn every_key_survives_the_address_in_every_view() {
        let keys = "theme=dark&show=minute,fix&incident=scope&fault=lost_reply&fault=lost_reply&ticket=honest&design=checked\
            &reader_output=%7B&challenge=first-read&attempt=minute%3D3&exercise=basics&task=2&topic=scope\
            &workshop=coding&policy=e30&section=gates&trace=3";
        for view in View::VARIANTS {
            let whole = address(&format!("view={}&{keys}", view.id()));
            assert_eq!(whole.route.keys().iter().filter(|(key, _)| *key != LinkKey::View).count(), 17);
            assert_eq!(address(&whole.to_string()), whole);
        }
    }

    #[test]
    fn a_shared_link_holds_only_its_own_view() {
        let mut shared = address("fault=lost_reply&topic=scope");
        shared.route = shared.route.only(View::Run);
        assert_eq!(shared.to_string(), "scenario=lab-canary&view=run&fault=lost_reply");
    }
}
