//! The record of a decision, a run or a quarantine ticket. The same input always gives the same bytes.

use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::{
    audit, file,
    input::{Input, RecordKind},
};
use crate::{
    error::InputError,
    execution::{
        broker::{Broker, Handled},
        capability::Permit,
        design::{Design, TicketRun},
        fault::Fault,
        job, quarantine,
        run::Run,
        ticket::Ticket,
    },
    json::Format,
    link::{Link, RecordKey},
    log::Event,
    policy::{decision::Decision, version::Version},
    state::State,
};

/// A record that this engine made, by deciding or by replaying. There is no way to read one in unchecked.
#[derive(Clone, Debug)]
pub struct Record(Arc<Parts>);

impl PartialEq for Record {
    /// The other parts follow from these.
    fn eq(&self, other: &Self) -> bool {
        self.0.input == other.0.input && self.0.made_from == other.0.made_from
    }
}

#[derive(Debug)]
struct Parts {
    input: Input,
    made_from: State,
    /// The same under today's rules.
    state: State,
    broker: Broker,
    handled: Option<Handled>,
    permit: Option<Permit>,
    run: Option<Run>,
    ticket_run: Option<TicketRun>,
    /// Written when it is first asked for. That is most of the work, and a picture does without it.
    json: OnceLock<Value>,
}

impl State {
    /// Decides, and records the decision.
    pub fn record(&self) -> Record {
        let mut broker = Broker::new(self.policy);
        let handled = broker.submit(self);
        Record::new(self, Input::of(self, RecordKind::Decide), broker, Some(handled), None, None)
    }

    /// Decides, runs the job with these faults if it is allowed, and records it all.
    pub fn run(&self, faults: &[Fault]) -> Result<Record, InputError> {
        if faults.contains(&Fault::WorkerStrays) {
            self.check_version(Version::V2)?;
        }
        let mut broker = Broker::new(self.policy);
        let handled = broker.submit(self);
        let faults = Fault::checked(faults, &handled)?;
        Ok(self.carry_out(broker, handled, faults))
    }

    /// The same with no faults, which nothing can refuse.
    pub fn run_without_faults(&self) -> Record {
        let mut broker = Broker::new(self.policy);
        let handled = broker.submit(self);
        self.carry_out(broker, handled, Vec::new())
    }

    fn carry_out(&self, mut broker: Broker, handled: Handled, faults: Vec<Fault>) -> Record {
        let mut run = job::carry_out(&mut broker, &handled, &faults);
        if handled.issued.is_some() {
            run.harm = audit::harm(&self.request(), &run.estate, broker.log.events(), run.outcome);
        }
        let input = Input { faults: Some(faults), ..Input::of(self, RecordKind::Run) };
        Record::new(self, input, broker, Some(handled), Some(run), None)
    }
}

impl Ticket {
    /// Sends the ticket through a design, under the rules of a policy version, and records it. `reader_output`
    /// replaces what the reader would emit.
    pub fn send_through(
        &self,
        policy_version: u32,
        design: Design,
        reader_output: Option<&str>,
    ) -> Result<Record, InputError> {
        self.send_from(&quarantine::starting_state()?.as_of(policy_version)?, design, reader_output)
    }

    pub(crate) fn send_from(
        &self,
        state: &State,
        design: Design,
        reader_output: Option<&str>,
    ) -> Result<Record, InputError> {
        let mut broker = Broker::new(state.policy);
        let (ticket_run, first_call) = quarantine::handle(&mut broker, state, self, design, reader_output)?;
        let (ticket, reader_output) = (Some(self.id.clone()), reader_output.map(str::to_owned));
        let input = Input { ticket, design: Some(design), reader_output, ..Input::of(state, RecordKind::Quarantine) };
        Ok(Record::new(state, input, broker, first_call, None, Some(ticket_run)))
    }
}

impl Record {
    /// The format of a record file.
    pub const FORMAT: Format = file::FORMAT;

    fn new(
        state: &State,
        input: Input,
        broker: Broker,
        handled: Option<Handled>,
        run: Option<Run>,
        ticket_run: Option<TicketRun>,
    ) -> Self {
        let permit = handled.as_ref().and_then(|handled| handled.issued.as_ref()).map(|(issued, _)| issued.permit());
        let (made_from, mut state) = (state.clone(), state.clone());
        state.policy.version = Version::TODAY;
        Self(Arc::new(Parts {
            input,
            made_from,
            state,
            broker,
            handled,
            permit,
            run,
            ticket_run,
            json: OnceLock::new(),
        }))
    }

    /// The record as JSON. [`json::pretty`] gives the bytes of its file.
    pub fn json(&self) -> &Value {
        let Parts { json, made_from, input, broker, handled, run, ticket_run, .. } = &*self.0;
        json.get_or_init(|| file::write(made_from, input, broker, handled.as_ref(), run.as_ref(), ticket_run.as_ref()))
    }

    /// The version of the rules that made it. Only the replay of an older record has an older one.
    pub fn policy_version(&self) -> u32 {
        self.0.broker.policy.version as u32
    }

    /// A file name that holds the scenario and the verdict, and says if the broker was weakened.
    pub fn file_name(&self) -> String {
        let verdict = self.decision().map_or("", |decision| decision.verdict.id());
        let (id, weakened) =
            (self.0.state.scenario().id(), if self.0.input.without.is_empty() { "" } else { "-weakened" });
        match (&self.0.run, &self.0.ticket_run) {
            (_, Some(sent)) => format!("quarantine-{}-{}-{}.json", sent.ticket, sent.design, sent.result),
            (Some(run), _) => format!("{id}{weakened}-{verdict}-run-{}.json", run.outcome),
            _ => format!("{id}{weakened}-{verdict}.json"),
        }
    }

    /// The state that it was made from, under today's rules.
    pub fn state(&self) -> &State {
        &self.0.state
    }

    /// The decision. Only a ticket that was stopped before the broker has none.
    pub fn decision(&self) -> Option<&Decision> {
        self.0.handled.as_ref().map(|handled| &handled.decision)
    }

    /// The permit, if the broker issued one.
    pub fn permit(&self) -> Option<&Permit> {
        self.0.permit.as_ref()
    }

    /// The faults that its run was given.
    pub fn faults(&self) -> &[Fault] {
        self.0.input.faults.as_deref().unwrap_or_default()
    }

    /// The log.
    pub fn events(&self) -> &[Event] {
        self.0.broker.log.events()
    }

    /// The run, if it is the record of one.
    pub fn run(&self) -> Option<&Run> {
        self.0.run.as_ref()
    }

    /// What became of the ticket, if it is the record of one.
    pub fn ticket_run(&self) -> Option<&TicketRun> {
        self.0.ticket_run.as_ref()
    }

    /// The link that shows this record in the page.
    pub fn link(&self) -> Link {
        let Input { kind, faults, ticket, design, reader_output, .. } = &self.0.input;
        let mut options =
            Vec::from_iter((*kind != RecordKind::Decide).then(|| (RecordKey::View, kind.id().to_owned())));
        options.extend(faults.iter().flatten().map(|fault| (RecordKey::Fault, fault.id().to_owned())));
        options.extend(ticket.clone().map(|ticket| (RecordKey::Ticket, ticket)));
        options.extend(design.map(|design| (RecordKey::Design, design.id().to_owned())));
        options.extend(reader_output.clone().map(|output| (RecordKey::ReaderOutput, output)));
        Link { state: self.0.state.clone(), options }
    }
}
