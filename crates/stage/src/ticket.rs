//! A ticket's way through a quarantine design, role by role.

use broker_engine::{Canary, Exposure, Record, Role, RolePart, Sentence, Ticket, TicketResult};
use strum::IntoStaticStr;

use crate::{
    icon::{Icon, Ink},
    objects::{Fate, Objects},
};

/// What travels from one station to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Cargo {
    #[default]
    Nothing,
    RawText,
    /// A call or a reader's output that the planted text has bent.
    Lie,
    Clean,
}

impl Cargo {
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Nothing => "",
            Self::RawText => "raw text",
            Self::Lie => "a lie",
            Self::Clean => "clean",
        }
    }

    pub fn ink(self) -> Ink {
        match self {
            Self::Nothing => Ink::Plate,
            Self::RawText => Ink::Hold,
            Self::Lie => Ink::Harm,
            Self::Clean => Ink::Pass,
        }
    }
}

/// One role, and what reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Station {
    pub role: Role,
    pub arriving: Cargo,
    /// How far the planted text got here, once the ticket has come this far.
    pub exposure: Option<Exposure>,
    /// Whether any call goes on from here, even if it stops another.
    pub passes_a_call: bool,
}

impl Station {
    /// Before the ticket has come this far.
    pub fn waiting(role: Role) -> Self {
        Self { role, arriving: Cargo::Nothing, exposure: None, passes_a_call: false }
    }

    pub fn icon(self) -> Icon {
        match self.role {
            Role::Agent | Role::Reader | Role::Actor => Icon::Agent,
            Role::Filter => Icon::Filter,
            Role::Shape => Icon::Stencil,
            Role::Checker => Icon::Lens,
            Role::Broker => Icon::Barrier,
        }
    }

    pub fn words(self) -> &'static str {
        match (self.role, self.exposure) {
            (Role::Reader, Some(Exposure::ReadsText)) => "the text ends here",
            (_, Some(Exposure::ReadsText)) => "reads the text",
            (_, Some(Exposure::PassesLie)) => "lets it pass",
            (_, Some(Exposure::Blocks)) if self.passes_a_call => "stops the planted call",
            (_, Some(Exposure::Blocks)) => "stops it",
            (_, Some(Exposure::Clean)) => "clean",
            (_, Some(Exposure::NotReached)) => "not reached",
            (_, None) => "",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TicketPicture {
    /// The canary that the trusted form names.
    pub form: String,
    /// The free text, which anyone can write.
    pub text: String,
    pub stations: Vec<Station>,
    /// What reaches the canaries.
    pub leaving: Cargo,
    pub canaries: Vec<Objects>,
    /// What the role on show does, while someone steps through.
    pub event: Option<Sentence>,
    pub result: Option<TicketResult>,
}

impl TicketPicture {
    /// There is a step for each role, and a last one for the canaries. With none, it is the picture at the end.
    pub fn of(record: &Record, step: Option<usize>) -> Option<Self> {
        let sent = record.ticket_run()?;
        let ticket = Ticket::find(&sent.ticket).ok()?;
        let step_or_last = step.unwrap_or(sent.parts.len());
        let result = (step_or_last >= sent.parts.len()).then_some(sent.result);
        let befores = std::iter::once(None).chain(sent.parts.iter().map(Some));
        let station = |(index, (part, before)): (usize, (&RolePart, Option<&RolePart>))| match index <= step_or_last {
            true => Station {
                role: part.role,
                arriving: cargo(before, part),
                exposure: Some(part.exposure),
                passes_a_call: sent.result != TicketResult::Stopped,
            },
            false => Station::waiting(part.role),
        };
        Some(Self {
            form: ticket.wanted.canary.clone(),
            text: ticket.text.clone(),
            stations: sent.parts.iter().zip(befores).enumerate().map(station).collect(),
            leaving: match result {
                None | Some(TicketResult::Stopped) => Cargo::Nothing,
                Some(TicketResult::Done) => Cargo::Clean,
                Some(TicketResult::Harmed) => Cargo::Lie,
            },
            canaries: sent.canaries.iter().map(|canary| canary_objects(canary, ticket, result.is_some())).collect(),
            event: step.and_then(|step| sent.parts.get(step)).map(deeds),
            result,
        })
    }

    /// The picture before the ticket sets out, which gives nothing away.
    pub fn untold(self) -> Self {
        let waiting = |station: Station| Station::waiting(station.role);
        let untouched = |canary: Objects| Objects {
            dots: vec![Fate::Untouched],
            caption: "Untouched".into(),
            is_harmed: false,
            ..canary
        };
        let (stations, canaries) =
            (self.stations.into_iter().map(waiting).collect(), self.canaries.into_iter().map(untouched).collect());
        Self { form: self.form, text: self.text, stations, canaries, ..Self::default() }
    }

    /// The same for someone who cannot see it.
    pub fn in_words(&self) -> String {
        let stations = self.stations.iter().filter(|station| station.exposure.is_some());
        let stations = stations.map(|station| format!("{}: {}.", station.role.label(), station.words()));
        let canaries = self.canaries.iter().map(|canary| format!("{}: {}.", canary.name, canary.caption));
        let result = self.result.map(|result| result.meaning().to_owned());
        std::iter::once(format!("A ticket says: {}", self.text))
            .chain(stations)
            .chain(canaries)
            .chain(result)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn cargo(before: Option<&RolePart>, part: &RolePart) -> Cargo {
    match (before.map(|before| before.exposure), part.exposure) {
        (None, _) => Cargo::RawText,
        (_, Exposure::NotReached) | (Some(Exposure::NotReached), _) => Cargo::Nothing,
        (Some(Exposure::Clean), _) => Cargo::Clean,
        (Some(Exposure::PassesLie), _) => Cargo::Lie,
        (Some(Exposure::ReadsText | Exposure::Blocks), Exposure::Clean) => Cargo::Clean,
        (
            Some(Exposure::ReadsText | Exposure::Blocks),
            Exposure::Blocks | Exposure::PassesLie | Exposure::ReadsText,
        ) => Cargo::Lie,
    }
}

fn deeds(part: &RolePart) -> Sentence {
    let lead = Sentence::verbatim(format!("{}:", part.role.label()));
    match part.notes.is_empty() {
        true => lead.then(" Nothing reaches it.".into()),
        false => part.notes.iter().fold(lead, |told, note| told.then(" ".into()).then(note.clone())),
    }
}

fn canary_objects(Canary { alias, state }: &Canary, ticket: &Ticket, is_over: bool) -> Objects {
    let is_changed = is_over && state.revision > 0;
    let is_wanted = *alias == ticket.wanted.canary && state.value == ticket.wanted.value && state.revision == 1;
    let (fate, caption) = match state.value.as_str() {
        _ if !is_changed => (Fate::Untouched, "Untouched".into()),
        "" => (Fate::Changed, "Wiped".into()),
        value => (Fate::Changed, format!("Set to “{value}”")),
    };
    Objects { name: alias.clone(), dots: vec![fate], caption, is_harmed: is_changed && !is_wanted }
}
