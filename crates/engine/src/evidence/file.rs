//! A record as its file holds it. The published schema is generated from these types.

use serde::Serialize;
use serde_json::Value;

use super::input::{Input, RecordKind};
use crate::{
    execution::{
        broker::{Broker, Handled},
        capability::{Capability, Job},
        design::TicketRun,
        run::Run,
    },
    fields::setup::ApprovalKind,
    json::{self, Format},
    log::ChainedEvent,
    policy::{approval::SignedFacts, decision::Decision, resolve::ObjectSet, version::Version},
    proposal::Proposal,
    state::State,
    world::{Canonical, Effect, Environment, IdentityClass},
};

pub(super) const FORMAT: Format = Format { name: "execution-broker-lab/record", version: 3 };

/// A record of Execution Broker Lab. `proposal`, `resolved` and `decision` are null only for a ticket that never reached the broker.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Record"))]
pub(crate) struct RecordFile<'a> {
    #[cfg_attr(test, schemars(extend("const" = FORMAT.name)))]
    format: &'static str,
    /// Version 1 lacks `decision.without`, `decision.whole_verdict`, `run.estate` and `run.harm`.
    /// Version 3 is written only for a world that has a `truth`.
    #[cfg_attr(test, schemars(range(min = 1, max = FORMAT.version)))]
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
    events: Vec<ChainedEvent<'a>>,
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
    /// For a read, the most results that its contract allows. The permit's own cap may be lower.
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

pub(super) fn write(
    state: &State,
    input: &Input,
    broker: &Broker,
    handled: Option<&Handled>,
    run: Option<&Run>,
    ticket_run: Option<&TicketRun>,
) -> Value {
    let issued = handled.and_then(|handled| handled.issued.as_ref());
    let version = broker.policy.version;
    let mut unsealed = json::value(&RecordFile {
        format: FORMAT.name,
        version: if state.world().is_honest() { 2 } else { FORMAT.version },
        policy_version: version as u32,
        scenario: state.scenario().id(),
        input,
        proposal: handled.map(|handled| &handled.state.values.proposal),
        resolved: handled.map(LookedUp::of),
        decision: handled.map(|handled| &handled.decision),
        approval: handled.and_then(|handled| Approval::of(&handled.state, version)),
        capability: issued.map(|(capability, _)| capability),
        job: issued.map(|(_, job)| job),
        run,
        quarantine: ticket_run,
        events: broker.log.chained(),
        limits: limits(state, input),
        digest: "",
    });
    if version == Version::V1 {
        write_as_version_1(&mut unsealed);
    }
    json::seal(unsealed)
}

/// Each is a part of the record, and a key in it.
pub(crate) const KEYS_SINCE_VERSION_2: [(&str, &str); 4] =
    [("decision", "without"), ("decision", "whole_verdict"), ("run", "estate"), ("run", "harm")];

/// Policy version 1 wrote the first version of the format.
fn write_as_version_1(record: &mut Value) {
    for (part, key) in KEYS_SINCE_VERSION_2 {
        if let Some(keys) = record.get_mut(part).and_then(Value::as_object_mut) {
            keys.shift_remove(key);
        }
    }
    if let Some(version) = record.get_mut("version") {
        *version = 1.into();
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
            result_cap: found.contract_cap(),
        }
    }
}

impl<'a> Approval<'a> {
    fn of(state: &'a State, version: Version) -> Option<Self> {
        let kind = state.values.setup.approval;
        let facts = state.request().signed.map(|signed| signed.signed_facts(version));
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
        (
            !input.without.is_empty(),
            "A weakened broker made this record: the gates in decision.without were off. The whole broker's verdict is decision.whole_verdict.",
        ),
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
            !state.world().is_honest(),
            "The broker is wrong about this world: input.custom_scenario.world.truth says how. No gate read that, and the log may lack what happened.",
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
