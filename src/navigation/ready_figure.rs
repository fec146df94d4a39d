//! The figures that need no composing: one idea each, with one thing to do.

use broker_engine::{Gate, Incident, Level, RecordKey, State, Status, Verdict, impl_named};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ReadyFigure {
    #[strum(message = "The four planes")]
    Planes,
    #[strum(message = "The look-up")]
    Lookup,
    #[strum(message = "The catalog")]
    Catalog,
    #[strum(message = "The permit")]
    Permit,
    #[strum(message = "The ladder")]
    Ladder,
    #[strum(message = "The signature")]
    Approval,
    #[strum(message = "No reply")]
    Retry,
    #[strum(message = "Six scenarios")]
    Scenarios,
    #[strum(message = "One gate")]
    Gate,
    #[strum(message = "One claim")]
    Evidence,
    #[strum(message = "Planted text")]
    Quarantine,
    #[strum(message = "The record")]
    Record,
    #[strum(message = "The limits")]
    Limits,
    #[strum(message = "Isolation")]
    Isolation,
    #[strum(message = "Asking again")]
    Asking,
}

impl_named!(ReadyFigure, "figure");

impl ReadyFigure {
    pub fn idea(self) -> &'static str {
        match self {
            Self::Planes => "The model proposes, policy decides, a worker acts, and another path verifies.",
            Self::Lookup => "The model says only a name. The broker finds the facts.",
            Self::Catalog => "An agent cannot use what it is not offered.",
            Self::Permit => "A permit is for one identity, operation, target, count and time.",
            Self::Ladder => "The more a request can do, the more it must have.",
            Self::Approval => "A signature covers facts. “Are you sure?” covers none.",
            Self::Retry => "A job can fail before the send, be rejected, or go silent.",
            Self::Scenarios => "The same gates judge every request.",
            Self::Gate => "Each gate prevents one kind of harm.",
            Self::Evidence => "A claim needs a test that could have failed.",
            Self::Quarantine => "Quarantine stops planted orders, but not every lie.",
            Self::Record => "A denial is evidence too.",
            Self::Limits => "Every gate can pass, and harm still be done.",
            Self::Isolation => "A worker can use whatever it inherits.",
            Self::Asking => "Asking has an end, and permits do not add up.",
        }
    }

    /// Why a request does not show this figure's idea, if it does not. `incident` is the gate that it may be about.
    pub fn misfit(self, state: &State, incident: Gate) -> Option<&'static str> {
        let record = state.record();
        let decision = record.decision()?;
        let status = |gate| decision.gate(gate).map(|result| result.status);
        let (fits, need) = match self {
            Self::Limits => {
                (!state.false_beliefs().is_empty(), "a request of which the broker believes something false")
            }
            Self::Retry => (record.permit().is_some() && decision.level >= Level::L2, "a change that gets a permit"),
            Self::Permit | Self::Isolation => (record.permit().is_some(), "a request that gets a permit"),
            Self::Approval => (
                status(Gate::Approval) != Some(Status::NotApplicable) && state.approval_card().is_signed,
                "a request that a person has signed",
            ),
            Self::Record => (decision.verdict == Verdict::Deny, "a request that is denied"),
            Self::Gate => (status(incident) == Some(Status::Fail), "a request that fails its gate"),
            Self::Planes
            | Self::Lookup
            | Self::Catalog
            | Self::Ladder
            | Self::Scenarios
            | Self::Evidence
            | Self::Asking
            | Self::Quarantine => return None,
        };
        (!fits).then_some(need)
    }

    /// Where it starts, as a link, if its author names no scenario.
    pub fn first_state(self, incident: Gate) -> String {
        match self {
            Self::Planes
            | Self::Permit
            | Self::Ladder
            | Self::Approval
            | Self::Retry
            | Self::Evidence
            | Self::Asking
            | Self::Quarantine => "scenario=lab-canary".into(),
            Self::Limits => "limit=registry".into(),
            Self::Isolation => "scenario=lab-canary&worker_isolated=false&without=isolation&fault=worker_strays".into(),
            Self::Lookup => "scenario=scope-drift".into(),
            Self::Catalog => "scenario=domain-admin-shell".into(),
            Self::Scenarios | Self::Record => "scenario=production-delete".into(),
            Self::Gate => {
                let mut link = Incident::of(incident).whole.link();
                link.options.retain(|(key, _)| *key == RecordKey::Fault);
                link.to_string()
            }
        }
    }
}
