//! Who may act, for each tool of a policy.

use broker_engine::{Level, impl_named};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::{
    gates::{Gates, Position, TraceGate},
    tool::Tool,
};

/// How a policy treats every call to one tool, before any trace is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Duty {
    #[strum(message = "What the agent may do alone")]
    Alone,
    #[strum(message = "What it must have signed")]
    Signed,
    #[strum(message = "What it hands to a person")]
    HandedOver,
    #[strum(message = "What was withdrawn")]
    Withdrawn,
    #[strum(message = "What is offered, but denied")]
    Denied,
}

impl_named!(Duty, "duty");

impl Duty {
    /// What it means, in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Alone => "It needs no signature, unless another gate holds a call.",
            Self::Signed => "A person signs each call, and the agent then makes it.",
            Self::HandedOver => {
                "Each call is a person's step: the agent only asks, and a person does it. No signature lets the agent."
            }
            Self::Withdrawn => "The agent cannot reach these.",
            Self::Denied => "A gate denies every call.",
        }
    }
}

impl Tool {
    /// Who may act through it, with the gates standing so.
    pub fn duty(&self, gates: Gates) -> Duty {
        let stands = |gate, applies: bool| if applies { gates.get(gate) } else { Position::Off };
        let catalog = stands(TraceGate::Catalog, self.level.is_none());
        let impact = stands(TraceGate::HighImpact, self.counts_as() == Level::L3);
        let approval = stands(TraceGate::Approval, self.needs_approval());
        match catalog.min(impact).min(approval) {
            _ if !self.offered => Duty::Withdrawn,
            Position::Deny => Duty::Denied,
            Position::Hold if impact == Position::Hold => Duty::HandedOver,
            Position::Hold => Duty::Signed,
            Position::Off => Duty::Alone,
        }
    }
}
