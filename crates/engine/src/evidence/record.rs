//! The record of a decision, a run or a quarantine ticket. The same input always gives the same bytes.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::file;
use crate::{
    Decision, Design, Edit, Event, Fault, InputError, Link, LinkKey, Run, State, Ticket, TicketRun,
    execution::{
        broker::{Broker, Handled},
        quarantine, run,
    },
    json::Format,
    named::named_enum,
    proposal::Prose,
};

named_enum! {
    /// What a record is the record of.
    pub(crate) enum RecordKind as "record kind" {
        Decide = "decide", "decision";
        Run = "run", "run";
        Quarantine = "quarantine", "quarantine ticket";
    }
}

/// All that a replay needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Input {
    pub kind: RecordKind,
    /// `FIELD=VALUE`, in normal form.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub edits: Vec<Edit>,
    pub prose: Prose,
    world_digest: String,
    /// A custom scenario, with its world if it has one.
    #[cfg_attr(test, schemars(with = "Option<crate::scenario::ScenarioFile>"))]
    pub custom_scenario: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faults: Option<Vec<Fault>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ticket: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub design: Option<Design>,
    /// What someone made the reader emit, in place of its script.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reader_output: Option<String>,
}

/// A record that this engine made, by deciding or by replaying. There is no way to read one in unchecked.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    json: Value,
    input: Input,
    state: State,
    decision: Option<Decision>,
    events: Vec<Event>,
    run: Option<Run>,
    ticket_run: Option<TicketRun>,
}

impl State {
    /// Decides, and records the decision.
    pub fn record(&self) -> Record {
        let mut broker = Broker::default();
        let handled = broker.submit(self);
        Record::new(self, Input::of(self, RecordKind::Decide), &broker, Some(handled), None, None)
    }

    /// Decides, runs the job with these faults if it is allowed, and records it all.
    pub fn run(&self, faults: &[Fault]) -> Result<Record, InputError> {
        let mut broker = Broker::default();
        let handled = broker.submit(self);
        let faults = Fault::checked(faults, &handled)?;
        let run = run::carry_out(&mut broker, &handled, &faults);
        let input = Input { faults: Some(faults), ..Input::of(self, RecordKind::Run) };
        Ok(Record::new(self, input, &broker, Some(handled), Some(run), None))
    }
}

impl Ticket {
    /// Sends the ticket through a design, and records it. `reader_output` replaces what the reader would emit.
    pub fn send_through(&self, design: Design, reader_output: Option<&str>) -> Result<Record, InputError> {
        self.send_from(&quarantine::starting_state()?, design, reader_output)
    }

    pub(crate) fn send_from(
        &self,
        state: &State,
        design: Design,
        reader_output: Option<&str>,
    ) -> Result<Record, InputError> {
        let mut broker = Broker::default();
        let (ticket_run, first_call) = quarantine::handle(&mut broker, state, self, design, reader_output)?;
        let (ticket, reader_output) = (Some(self.id.clone()), reader_output.map(str::to_owned));
        let input = Input { ticket, design: Some(design), reader_output, ..Input::of(state, RecordKind::Quarantine) };
        Ok(Record::new(state, input, &broker, first_call, None, Some(ticket_run)))
    }
}

impl Input {
    fn of(state: &State, kind: RecordKind) -> Self {
        let scenario = state.scenario();
        Self {
            kind,
            edits: state.edits(),
            prose: state.values.proposal.prose.clone(),
            world_digest: scenario.world_digest().into(),
            custom_scenario: scenario.is_custom().then(|| scenario.to_json()),
            faults: None,
            ticket: None,
            design: None,
            reader_output: None,
        }
    }
}

impl Record {
    /// The format of a record file.
    pub const FORMAT: Format = Format { name: "execution-broker-lab/record", version: 1 };

    fn new(
        state: &State,
        input: Input,
        broker: &Broker,
        handled: Option<Handled>,
        run: Option<Run>,
        ticket_run: Option<TicketRun>,
    ) -> Self {
        let json = file::write(state, &input, broker.log.events(), handled.as_ref(), run.as_ref(), ticket_run.as_ref());
        let (state, decision, events) =
            (state.clone(), handled.map(|handled| handled.decision), broker.log.events().to_vec());
        Self { json, input, state, decision, events, run, ticket_run }
    }

    /// The record as JSON. [`json::pretty`] gives the bytes of its file.
    pub fn json(&self) -> &Value {
        &self.json
    }

    /// A file name that holds the scenario and the verdict.
    pub fn file_name(&self) -> String {
        let verdict = self.decision.as_ref().map_or("", |decision| decision.verdict.id());
        match (&self.run, &self.ticket_run) {
            (_, Some(sent)) => format!("quarantine-{}-{}-{}.json", sent.ticket, sent.design, sent.result),
            (Some(run), _) => format!("{}-{verdict}-run-{}.json", self.state.scenario().id(), run.outcome),
            _ => format!("{}-{verdict}.json", self.state.scenario().id()),
        }
    }

    /// The state that it was made from.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The decision. Only a ticket that was stopped before the broker has none.
    pub fn decision(&self) -> Option<&Decision> {
        self.decision.as_ref()
    }

    /// The log.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The run, if it is the record of one.
    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// What became of the ticket, if it is the record of one.
    pub fn ticket_run(&self) -> Option<&TicketRun> {
        self.ticket_run.as_ref()
    }

    /// The link that shows this record in the page.
    pub fn link(&self) -> Link {
        let Input { kind, faults, ticket, design, reader_output, .. } = &self.input;
        let mut options = Vec::from_iter((*kind != RecordKind::Decide).then(|| (LinkKey::View, kind.id().to_owned())));
        options.extend(faults.iter().flatten().map(|fault| (LinkKey::Fault, fault.id().to_owned())));
        options.extend(ticket.clone().map(|ticket| (LinkKey::Ticket, ticket)));
        options.extend(design.map(|design| (LinkKey::Design, design.id().to_owned())));
        options.extend(reader_output.clone().map(|output| (LinkKey::ReaderOutput, output)));
        Link { state: self.state.clone(), options }
    }
}
