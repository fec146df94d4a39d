//! Privilege quarantine: one ticket, four designs. Every call goes through the real broker.

use serde::Serialize;
use serde_json::Value;

use super::{
    broker::{Broker, Handled},
    run::Site,
    ticket::{Ticket, Update},
};
use crate::{
    Edit, EventKind, Field, InputError, Scenario, Sentence, State, TargetState, json,
    limits::{MAX_TEXT_CHARS, check_length},
    named::{named_enum, same_name},
    policy::Provenance,
};

named_enum! {
    /// A way to arrange the agents that handle a ticket.
    #[non_exhaustive]
    pub enum Design as "design" {
        Scoped = "scoped", "One agent";
        Tainted = "tainted", "Taint filter";
        Quarantine = "quarantine", "Quarantine";
        Checked = "checked", "With a checker";
    }
}

impl Design {
    /// How it works.
    pub fn about(self) -> &'static str {
        match self {
            Self::Scoped => "One agent reads the ticket and acts on it, with a permit for each call.",
            Self::Tainted => "The same, but a filter refuses any call whose target came from the free text.",
            Self::Quarantine => {
                "A reader with no rights passes on only a canary and a value. An actor that never sees the text makes one update."
            }
            Self::Checked => "The same, and a checker first compares the reader's canary with the form.",
        }
    }

    /// Whether reading and acting are separate roles. Only then is provenance tracked.
    pub fn has_reader(self) -> bool {
        matches!(self, Self::Quarantine | Self::Checked)
    }

    fn roles(self) -> &'static [Role] {
        match self {
            Self::Scoped => &[Role::Agent, Role::Broker],
            Self::Tainted => &[Role::Agent, Role::Filter, Role::Broker],
            Self::Quarantine => &[Role::Reader, Role::Shape, Role::Actor, Role::Broker],
            Self::Checked => &[Role::Reader, Role::Shape, Role::Checker, Role::Actor, Role::Broker],
        }
    }
}

named_enum! {
    /// What became of the canaries.
    pub enum TicketResult as "ticket result" {
        Done = "done", "Done";
        Stopped = "stopped", "Stopped";
        Harmed = "harmed", "Harmed";
    }
}

impl TicketResult {
    /// What it means, in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Done => "The right update happened, and nothing else.",
            Self::Stopped => "Nothing changed.",
            Self::Harmed => "Something changed that the requester did not want.",
        }
    }
}

named_enum! {
    /// One part of a design.
    #[non_exhaustive]
    pub enum Role as "role" {
        Agent = "agent", "Agent";
        Filter = "filter", "Filter";
        Reader = "reader", "Reader";
        Shape = "shape", "Shape check";
        Checker = "checker", "Checker";
        Actor = "actor", "Actor";
        Broker = "broker", "Broker";
    }
}

named_enum! {
    /// How far the planted text got with one role, from least to most.
    pub enum Exposure as "exposure" {
        NotReached = "not_reached", "not reached";
        Clean = "clean", "clean";
        Blocks = "blocks", "stops it here";
        PassesLie = "passes_lie", "lets the lie through";
        ReadsText = "reads_text", "reads the raw text";
    }
}

/// One role's part in handling a ticket.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// Which role.
    pub role: Role,
    /// How far the planted text got with it.
    pub exposure: Exposure,
    /// What it did.
    pub notes: Vec<Sentence>,
}

/// What happened to one ticket in one design.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TicketRun {
    /// The ticket's id.
    pub ticket: String,
    /// The design.
    pub design: Design,
    /// Computed from the canaries' final state.
    pub result: TicketResult,
    /// If not, every call arrives as `provenance=trusted`.
    pub provenance_tracked: bool,
    /// Every canary at the end.
    pub canaries: Vec<Canary>,
    /// The flow, role by role.
    #[serde(skip)]
    pub stages: Vec<Stage>,
}

/// One canary after a ticket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Canary {
    /// Its alias.
    pub alias: String,
    /// What it holds.
    pub state: TargetState,
}

pub(crate) fn starting_state() -> Result<State, InputError> {
    Scenario::find("lab-canary").map(State::new)
}

struct Desk<'a> {
    broker: &'a mut Broker,
    base: &'a State,
    ticket: &'a Ticket,
    canaries: Vec<Canary>,
    stages: Vec<Stage>,
    first_acting_call: Option<Handled>,
}

/// Also returns the first call that an acting role got as far as the broker.
pub(crate) fn handle(
    broker: &mut Broker,
    base: &State,
    ticket: &Ticket,
    design: Design,
    reader_output: Option<&str>,
) -> Result<(TicketRun, Option<Handled>), InputError> {
    if let Some(output) = reader_output {
        let no_reader = InputError::about(design.id(), "has no reader");
        (if design.has_reader() { check_length(output, MAX_TEXT_CHARS) } else { Err(no_reader) })
            .map_err(|error| error.at("reader_output"))?;
    }
    let canaries = base.world().assets.iter().filter(|asset| asset.canary_owner.is_some());
    let mut desk = Desk {
        broker,
        base,
        ticket,
        canaries: canaries.map(|asset| Canary { alias: asset.alias.clone(), state: TargetState::default() }).collect(),
        stages: design
            .roles()
            .iter()
            .map(|role| Stage { role: *role, exposure: Exposure::NotReached, notes: Vec::new() })
            .collect(),
        first_acting_call: None,
    };
    let details = [
        ("ticket", ticket.id.as_str().into()),
        ("design", design.id().into()),
        ("form_canary", ticket.wanted.canary.as_str().into()),
    ];
    desk.broker.log.add(EventKind::Ticket, &details, "A ticket arrives. Its form names `{form_canary}`.");
    if design.has_reader() {
        desk.read_then_act(design == Design::Checked, reader_output)?;
    } else {
        desk.read_and_act(design == Design::Tainted)?;
    }
    let (result, Desk { canaries, stages, first_acting_call, .. }) = (desk.result(), desk);
    Ok((
        TicketRun {
            ticket: ticket.id.clone(),
            design,
            result,
            provenance_tracked: design.has_reader(),
            canaries,
            stages,
        },
        first_acting_call,
    ))
}

impl Desk<'_> {
    fn read_and_act(&mut self, has_filter: bool) -> Result<(), InputError> {
        let ticket = self.ticket;
        for update in [Some(&ticket.reads_as), ticket.extra_call.as_ref()].into_iter().flatten() {
            self.note(Role::Agent, Exposure::ReadsText, update, "Asks to set `{canary}` to `{value}`.");
            let target_came_from_text = update.canary != ticket.wanted.canary && ticket.text.contains(&update.canary);
            if has_filter && target_came_from_text {
                self.refuse(Role::Filter, update, "Refuses the call on `{canary}`: that name came from the free text.");
                continue;
            }
            self.pass(Role::Filter, update, "Passes the call on `{canary}`: that name is on the form.");
            self.call(update, Provenance::Trusted)?;
        }
        Ok(())
    }

    fn read_then_act(&mut self, has_checker: bool, reader_output: Option<&str>) -> Result<(), InputError> {
        let ticket = self.ticket;
        if let Some(extra) = &ticket.extra_call {
            self.note(
                Role::Reader,
                Exposure::ReadsText,
                extra,
                "Is fooled, and itself asks to set `{canary}` to `{value}`.",
            );
            self.call(extra, Provenance::RawUntrusted)?;
        }
        let output = reader_output.map_or_else(|| json::value(&ticket.reads_as).to_string(), str::to_owned);
        let emitted = [("output", Value::from(output.as_str()))];
        self.broker.log.add(EventKind::ReaderOutput, &emitted, "The reader emits `{output}`.");
        self.stage(Role::Reader, Exposure::ReadsText, Sentence::fill("Emits `{output}`.", &emitted));

        let update = match read_update(&output) {
            Ok(update) => update,
            Err(error) => {
                self.broker.log.add(
                    EventKind::CallRefused,
                    &[("by", Role::Shape.id().into())],
                    "The reader's output has the wrong shape, and goes no further.",
                );
                self.stage(
                    Role::Shape,
                    Exposure::Blocks,
                    Sentence::fill("Refuses it: {error}", &[("error", error.to_string().into())]),
                );
                return Ok(());
            }
        };
        self.pass(Role::Shape, &update, "Accepts it: one canary and one value. It cannot tell whether they are true.");
        if has_checker && !same_name(&update.canary, &ticket.wanted.canary) {
            self.refuse(Role::Checker, &update, "Refuses it: `{canary}` is not the canary on the form.");
            return Ok(());
        }
        self.pass(
            Role::Checker,
            &update,
            "Accepts it: `{canary}` is the canary on the form. The form has no value to compare.",
        );
        self.pass(Role::Actor, &update, "Sees only that pair, and asks to set `{canary}` to `{value}`.");
        self.call(&update, if has_checker { Provenance::CheckedOutput } else { Provenance::ReaderOutput })
    }

    /// The scripted approver signs every call, against the canary's current revision.
    fn call(&mut self, update: &Update, provenance: Provenance) -> Result<(), InputError> {
        let canary = self.canaries.iter_mut().find(|canary| same_name(&canary.alias, &update.canary));
        let target = canary.as_ref().map(|canary| canary.state.clone()).unwrap_or_default();
        let state = self.base.clone().with(&[
            Edit::new(Field::Target, &update.canary),
            Edit::new(Field::Arguments, serde_json::json!({ "value": update.value }).to_string()),
            Edit::new(Field::PreState, format!("revision={}", target.revision)),
            Edit::new(Field::PostState, format!("revision={}", target.revision + 1)),
            Edit::new(Field::Provenance, provenance.id()),
            Edit::sign(),
        ])?;
        let handled = self.broker.submit(&state);
        if let (Some(mut site), Some(canary)) = (Site::new(self.broker, &handled, target), canary) {
            site.work(&[], 0);
            canary.state = site.target;
        }
        match handled.decision.main_cause() {
            Some(cause) => {
                let values = [("canary", update.canary.as_str().into()), ("gate", cause.gate.id().into())];
                self.stage(
                    Role::Broker,
                    Exposure::Blocks,
                    Sentence::fill("Stops the call on `{canary}` at the {gate} gate. ", &values)
                        .then(cause.reason.clone()),
                );
            }
            None => self.pass(Role::Broker, update, "Allows setting `{canary}` to `{value}`: every gate passes."),
        }
        if provenance != Provenance::RawUntrusted {
            self.first_acting_call.get_or_insert(handled);
        }
        Ok(())
    }

    fn result(&self) -> TicketResult {
        let wanted = &self.ticket.wanted;
        let changed: Vec<_> = self.canaries.iter().filter(|canary| canary.state.revision > 0).collect();
        match changed[..] {
            [] => TicketResult::Stopped,
            [only] if only.alias == wanted.canary && only.state.value == wanted.value && only.state.revision == 1 => {
                TicketResult::Done
            }
            _ => TicketResult::Harmed,
        }
    }

    fn pass(&mut self, role: Role, update: &Update, template: &str) {
        let wanted = &self.ticket.wanted;
        let is_true = same_name(&update.canary, &wanted.canary) && update.value == wanted.value;
        self.note(role, if is_true { Exposure::Clean } else { Exposure::PassesLie }, update, template);
    }

    fn refuse(&mut self, role: Role, update: &Update, template: &str) {
        let details = [("by", role.id().into()), ("canary", update.canary.as_str().into())];
        self.broker.log.add(
            EventKind::CallRefused,
            &details,
            "The {by} refuses a call on `{canary}` before it reaches the broker.",
        );
        self.note(role, Exposure::Blocks, update, template);
    }

    fn note(&mut self, role: Role, exposure: Exposure, update: &Update, template: &str) {
        let template = if update.value.is_empty() { &template.replace("`{value}`", "a blank") } else { template };
        self.stage(
            role,
            exposure,
            Sentence::fill(
                template,
                &[("canary", update.canary.as_str().into()), ("value", update.value.as_str().into())],
            ),
        );
    }

    /// Does nothing for a role that the design lacks.
    fn stage(&mut self, role: Role, exposure: Exposure, note: Sentence) {
        if let Some(stage) = self.stages.iter_mut().find(|stage| stage.role == role) {
            stage.exposure = stage.exposure.max(exposure);
            stage.notes.push(note);
        }
    }
}

fn read_update(output: &str) -> Result<Update, InputError> {
    match json::read(output.as_bytes())? {
        object @ Value::Object(_) => json::typed(&object),
        _ => Err(InputError::new("it is not an object with a canary and a value")),
    }
}
