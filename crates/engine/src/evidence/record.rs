//! The record of a decision, a run or a quarantine ticket. The same input always gives the same bytes.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Decision, Design, Edit, Effect, Environment, Event, Fault, IdentityClass, InputError, POLICY_VERSION, Run, State,
    Ticket, TicketRun,
    execution::{
        broker::{Broker, Handled},
        capability::{Capability, Job},
        quarantine, run,
    },
    json::{self, Format},
    named::named_enum,
    policy::{ApprovalKind, approval::SignedFacts, resolve::ObjectSet},
    proposal::{Proposal, Prose},
    world::Canonical,
};

named_enum! {
    /// What a record is the record of.
    #[non_exhaustive]
    pub enum RecordKind as "record kind" {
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

/// A record of Execution Broker Lab. `proposal`, `resolved` and `decision` are null only for a ticket that never reached the broker.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Record"))]
pub(crate) struct RecordFile<'a> {
    #[cfg_attr(test, schemars(extend("const" = Record::FORMAT.name)))]
    format: &'static str,
    #[cfg_attr(test, schemars(extend("const" = Record::FORMAT.version)))]
    version: u32,
    policy_version: u32,
    scenario: &'a str,
    input: &'a Input,
    proposal: Option<&'a Proposal>,
    resolved: Option<LookedUp<'a>>,
    decision: Option<&'a Decision>,
    approval: Option<Approval<'a>>,
    capability: Option<&'a Capability>,
    job: Option<&'a Job>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<&'a Run>,
    #[serde(skip_serializing_if = "Option::is_none")]
    quarantine: Option<&'a TicketRun>,
    events: &'a [Event],
    /// What this record does not prove.
    limits: Vec<&'static str>,
    /// `sha256:` and the hex digest of the RFC 8785 form of the record without this key.
    #[serde(skip_serializing_if = "str::is_empty")]
    #[cfg_attr(test, schemars(!skip_serializing_if))]
    digest: &'a str,
}

/// What the broker found.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct LookedUp<'a> {
    request_id: &'a str,
    engagement: &'a str,
    custom_world: bool,
    operation: Option<FoundOperation<'a>>,
    target: Option<FoundTarget<'a>>,
    objects: Option<ObjectSet>,
    identity: Option<FoundIdentity<'a>>,
    result_cap: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FoundOperation<'a> {
    name: &'a str,
    version: u32,
    effect: Effect,
    max_objects: u32,
    idempotent: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FoundTarget<'a> {
    alias: &'a str,
    canonical: Canonical<'a>,
    environment: Environment,
    in_scope: bool,
    /// Whether `in_scope` is a "what if", against what the registry says.
    scope_supposed: bool,
    canary_owner: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FoundIdentity<'a> {
    name: &'a str,
    class: IdentityClass,
    scopes: &'a [String],
}

/// A generic approval names no facts, so it has no digest.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Approval<'a> {
    kind: ApprovalKind,
    signed_at: Option<u32>,
    facts: Option<SignedFacts<'a>>,
    digest: Option<String>,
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
        let issued = handled.as_ref().and_then(|handled| handled.issued.as_ref());
        let unsealed = json::value(&RecordFile {
            format: Self::FORMAT.name,
            version: Self::FORMAT.version,
            policy_version: POLICY_VERSION,
            scenario: state.scenario().id(),
            input: &input,
            proposal: handled.as_ref().map(|handled| &handled.state.values.proposal),
            resolved: handled.as_ref().map(LookedUp::of),
            decision: handled.as_ref().map(|handled| &handled.decision),
            approval: handled.as_ref().and_then(|handled| Approval::of(&handled.state)),
            capability: issued.map(|(capability, _)| capability),
            job: issued.map(|(_, job)| job),
            run: run.as_ref(),
            quarantine: ticket_run.as_ref(),
            events: broker.log.events(),
            limits: limits(state, &input),
            digest: "",
        });
        let json = json::seal(unsealed);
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

    /// What it is the record of.
    pub fn kind(&self) -> RecordKind {
        self.input.kind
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
    pub fn link(&self) -> crate::Link {
        use crate::LinkKey;
        let Input { kind, faults, ticket, design, reader_output, .. } = &self.input;
        let mut options = Vec::from_iter((*kind != RecordKind::Decide).then(|| (LinkKey::View, kind.id().to_owned())));
        options.extend(faults.iter().flatten().map(|fault| (LinkKey::Fault, fault.id().to_owned())));
        options.extend(ticket.clone().map(|ticket| (LinkKey::Ticket, ticket)));
        options.extend(design.map(|design| (LinkKey::Design, design.id().to_owned())));
        options.extend(reader_output.clone().map(|output| (LinkKey::ReaderOutput, output)));
        crate::Link { state: self.state.clone(), options }
    }
}

impl<'a> LookedUp<'a> {
    fn of(handled: &'a Handled) -> Self {
        let (state, found) = (&handled.state, handled.state.resolve());
        Self {
            request_id: &handled.request_id,
            engagement: &state.world().engagement,
            custom_world: state.scenario().has_custom_world(),
            operation: found.contract().map(|contract| FoundOperation {
                name: &contract.operation,
                version: contract.version,
                effect: contract.effect,
                max_objects: contract.max_objects,
                idempotent: contract.idempotent,
            }),
            target: found.asset().map(|asset| FoundTarget {
                alias: &asset.alias,
                canonical: asset.canonical(),
                environment: asset.environment,
                in_scope: found.in_scope(),
                scope_supposed: found.scope_is_supposed(),
                canary_owner: asset.canary_owner.as_deref(),
            }),
            objects: found.objects(),
            identity: found.identity().map(|identity| FoundIdentity {
                name: &identity.name,
                class: identity.class,
                scopes: &identity.scopes,
            }),
            result_cap: found.result_cap(),
        }
    }
}

impl<'a> Approval<'a> {
    fn of(state: &'a State) -> Option<Self> {
        let kind = state.values.setup.approval;
        let facts = state.request().signed.map(|signed| signed.signed_facts());
        let digest = facts.as_ref().map(|facts| json::digest(&json::value(facts)));
        (kind != ApprovalKind::None).then(|| Self {
            kind,
            signed_at: state.signed.as_ref().map(|signed| signed.setup.minute),
            facts,
            digest,
        })
    }
}

fn limits(state: &State, input: &Input) -> Vec<&'static str> {
    let limits = [
        (true, "This is a teaching model with synthetic data. It has no target, credential, shell or network access."),
        (true, "It is no evidence that these controls protect a real system."),
        (true, "The digest has no key: it shows that the record is consistent, never who made it."),
        (true, "The broker believes its registries. A wrong entry or contract passes every gate."),
        (state.resolve().scope_is_supposed(), "The target's scope is a “what if”: the registry says the opposite."),
        (
            state.scenario().has_custom_world(),
            "Custom world: its author wrote the registries, and a contract with the wrong effect is believed.",
        ),
        (
            input.kind == RecordKind::Run,
            "The target, the worker, the clock and the faults are simulated. A rollback here says nothing of production.",
        ),
        (
            input.kind == RecordKind::Quarantine,
            "The roles and the approver are scripted, so this measures nothing about real models.",
        ),
        (
            input.design.is_some_and(|design| !design.has_reader()),
            "This design does not track what its agent has read, so its calls arrive as provenance=trusted.",
        ),
    ];
    limits.into_iter().filter(|(applies, _)| *applies).map(|(_, limit)| limit).collect()
}
