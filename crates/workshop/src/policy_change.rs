//! One change to a policy, as the lab proposes it.

use broker_engine::{Level, Sentence};
use serde_json::Number;

use crate::{
    gates::{Position, TraceGate},
    hidden::say,
    labels::{Label, Labels},
    places::Place,
    targets::TargetRule,
    workshop::Workshop,
};

/// Each names its tool first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PolicyChange {
    /// Stop offering it.
    Withdraw(String),
    /// Have a person sign each call to it.
    AskForSignature(String),
    /// Make it L3.
    MakeHighImpact(String),
    /// Give it a label.
    Label(String, Label),
    /// Give it a target.
    Target(String, TargetRule),
    /// Allow so many calls to it in one trace.
    LimitCalls(String, u32),
    /// Give one of its arguments a largest value.
    LimitArgument(String, String, Number),
    /// Add these places, which the jobs use.
    AddPlaces(Vec<String>),
    /// Move a gate.
    Set(TraceGate, Position),
}

impl PolicyChange {
    /// The tool that it changes, if it changes one.
    pub fn tool(&self) -> Option<&str> {
        match self {
            Self::Withdraw(tool)
            | Self::AskForSignature(tool)
            | Self::MakeHighImpact(tool)
            | Self::Label(tool, _)
            | Self::Target(tool, _)
            | Self::LimitCalls(tool, _)
            | Self::LimitArgument(tool, ..) => Some(tool),
            Self::AddPlaces(_) | Self::Set(..) => None,
        }
    }

    /// Makes the change as a person's choice, which no later draft undoes.
    pub fn apply_to(&self, workshop: &mut Workshop) {
        let tool = workshop.tools.iter_mut().find(|tool| Some(tool.name.as_str()) == self.tool());
        match (self, tool) {
            (Self::Withdraw(name), Some(tool)) => {
                tool.offered = false;
                workshop.drafted.withdrawn.remove(name);
            }
            (Self::AskForSignature(_), Some(tool)) => tool.set_approval(true),
            (Self::MakeHighImpact(_), Some(tool)) => tool.level = Some(Level::L3),
            (Self::Label(_, label), Some(tool)) => tool.labels = tool.labels.with(*label, true),
            (Self::Target(_, rule), Some(tool)) => tool.targets.push(rule.clone()),
            (Self::LimitCalls(_, most), Some(tool)) => tool.max_calls = Some(*most),
            (Self::LimitArgument(_, name, max), Some(tool)) => {
                let named = tool.arguments.iter_mut().filter(|argument| argument.name == *name);
                named.for_each(|argument| argument.max = Some(max.clone()));
            }
            (Self::AddPlaces(patterns), _) => {
                workshop.places.extend(patterns.iter().map(|pattern| Place::new(pattern, Labels::default())));
            }
            (Self::Set(gate, position), _) => {
                workshop.gates.set(*gate, *position);
                workshop.drafted.moved.insert(*gate);
            }
            (_, None) => {}
        }
    }

    /// As something to do.
    pub fn sentence(&self) -> Sentence {
        match self {
            Self::Withdraw(tool) => say("Stop offering `{0}`. ", &[tool]),
            Self::AskForSignature(tool) => say("Have a person sign each call to `{0}`. ", &[tool]),
            Self::MakeHighImpact(tool) => say("Make `{0}` L3. ", &[tool]),
            Self::Label(tool, label) => say("Label `{0}` {1}. ", &[tool, label.id()]),
            Self::Target(tool, rule) => say("Make `{0}` a target of `{1}`. ", &[&rule.arguments().join(", "), tool]),
            Self::LimitCalls(tool, most) => say("Limit the calls to `{0}` to {1}. ", &[tool, &most.to_string()]),
            Self::LimitArgument(tool, name, max) => {
                say("Limit the `{0}` of `{1}` to {2}. ", &[name, tool, max.as_str()])
            }
            Self::AddPlaces(_) => "Add a place for each target that the jobs use. ".into(),
            Self::Set(gate, position) => say("Set {0} to {1}. ", &[gate.label(), position.label()]),
        }
    }
}
