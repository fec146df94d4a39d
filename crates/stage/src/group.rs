//! The gates stand in six groups, each a plain question.

use broker_engine::Gate;
use strum::VariantArray;

/// In the order in which a proposal meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Group {
    What,
    Where,
    Who,
    When,
    IfItFails,
    Signed,
}

impl Group {
    pub const ALL: &'static [Self] = Self::VARIANTS;

    pub fn of(gate: Gate) -> Self {
        match gate {
            Gate::Catalog | Gate::HighImpact | Gate::ObjectCap => Self::What,
            Gate::Scope | Gate::Environment | Gate::Canary => Self::Where,
            Gate::Identity | Gate::Quarantine | Gate::Isolation => Self::Who,
            Gate::Window | Gate::KillSwitch | Gate::UpgradeLimit => Self::When,
            Gate::Verification | Gate::Retry | Gate::Recovery => Self::IfItFails,
            Gate::Approval => Self::Signed,
        }
    }

    pub fn question(self) -> &'static str {
        match self {
            Self::What => "What?",
            Self::Where => "Where?",
            Self::Who => "Who?",
            Self::When => "When?",
            Self::IfItFails => "If it fails?",
            Self::Signed => "Signed?",
        }
    }

    pub fn gates(self) -> impl Iterator<Item = Gate> {
        Gate::ALL.iter().copied().filter(move |gate| Self::of(*gate) == self)
    }

    /// The groups that hold any of these gates, each with those that it holds.
    pub fn sort(gates: &[Gate]) -> Vec<(Self, Vec<Gate>)> {
        let filled = |&group: &Self| (group, group.gates().filter(|gate| gates.contains(gate)).collect::<Vec<_>>());
        Self::ALL.iter().map(filled).filter(|(_, gates)| !gates.is_empty()).collect()
    }
}
