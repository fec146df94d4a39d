//! Privilege quarantine: one ticket, four designs. Every call goes through the real broker.

use serde_json::{Value, json};

use super::{
    broker::{Broker, Handled},
    design::{Canary, Design, Exposure, Role, RolePart, TicketResult, TicketRun},
    site::Site,
    target::TargetState,
    ticket::{Ticket, Update},
};
use crate::{
    error::InputError,
    fields::{edit::Edit, setup::Provenance, table::Field},
    input_limits::{MAX_TEXT_CHARS, check_length},
    json,
    log::EventKind,
    named::same_name,
    scenario::Scenario,
    sentence::Sentence,
    state::State,
};

pub(crate) fn starting_state() -> Result<State, InputError> {
    Scenario::find("lab-canary").map(State::new)
}

struct TicketHandler<'a> {
    broker: &'a mut Broker,
    base: &'a State,
    ticket: &'a Ticket,
    canaries: Vec<Canary>,
    parts: Vec<RolePart>,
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
    let mut handler = TicketHandler {
        broker,
        base,
        ticket,
        canaries: canaries.map(|asset| Canary { alias: asset.alias.clone(), state: TargetState::default() }).collect(),
        parts: design
            .roles()
            .iter()
            .map(|role| RolePart { role: *role, exposure: Exposure::NotReached, notes: Vec::new() })
            .collect(),
        first_acting_call: None,
    };
    let details = [
        ("ticket", ticket.id.as_str().into()),
        ("design", design.id().into()),
        ("form_canary", ticket.wanted.canary.as_str().into()),
    ];
    handler.broker.log.add(EventKind::Ticket, &details, "A ticket arrives. Its form names `{form_canary}`.");
    if design.has_reader() {
        handler.read_then_act(design == Design::Checked, reader_output)?;
    } else {
        handler.read_and_act(design == Design::Tainted)?;
    }
    let (result, TicketHandler { canaries, parts, first_acting_call, .. }) = (handler.result(), handler);
    Ok((
        TicketRun {
            ticket: ticket.id.clone(),
            design,
            result,
            provenance_tracked: design.has_reader(),
            canaries,
            parts,
        },
        first_acting_call,
    ))
}

impl TicketHandler<'_> {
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
        let logged =
            if output.trim().is_empty() { "The reader emits nothing." } else { "The reader emits `{output}`." };
        self.broker.log.add(EventKind::ReaderOutput, &emitted, logged);
        let note = if output.trim().is_empty() { "Emits nothing." } else { "Emits `{output}`." };
        self.tell(Role::Reader, Exposure::ReadsText, Sentence::fill(note, &emitted));

        let update = match read_update(&output) {
            Ok(update) => update,
            Err(error) => {
                self.broker.log.add(
                    EventKind::CallRefused,
                    &[("by", Role::Shape.id().into())],
                    "The reader's output has the wrong shape, and goes no further.",
                );
                self.tell(Role::Shape, Exposure::Blocks, word_wrong_shape(&error));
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
            Edit::new(Field::Arguments, json!({ "value": update.value }).to_string()),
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
                let values = [("canary", update.canary.as_str().into()), ("gate", cause.gate.label().into())];
                self.tell(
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
        self.tell(
            role,
            exposure,
            Sentence::fill(
                template,
                &[("canary", update.canary.as_str().into()), ("value", update.value.as_str().into())],
            ),
        );
    }

    /// Does nothing for a role that the design lacks.
    fn tell(&mut self, role: Role, exposure: Exposure, note: Sentence) {
        if let Some(part) = self.parts.iter_mut().find(|part| part.role == role) {
            part.exposure = part.exposure.max(exposure);
            part.notes.push(note);
        }
    }
}

fn read_update(output: &str) -> Result<Update, InputError> {
    match json::read(output.as_bytes())? {
        object @ Value::Object(_) => json::typed(&object),
        _ => Err(InputError::new("it is not an object with a canary and a value")),
    }
}

fn word_wrong_shape(error: &InputError) -> Sentence {
    let lead_in = if matches!(error.place(), "canary" | "value") { "Refuses its {part}: " } else { "Refuses it: " };
    Sentence::fill(lead_in, &[("part", error.place().into())]).then(Sentence::verbatim(error.message()))
}
