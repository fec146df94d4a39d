//! What is missing today, in the order to build it.

use broker_engine::{Edit, Field, Gate};
use strum::{EnumMessage, VariantArray};

use super::design::OperationDesign;

/// A part of a real broker. Each rests on those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumMessage, VariantArray)]
pub enum BrokerPart {
    #[strum(message = "Contracts")]
    Contracts,
    #[strum(message = "The registry")]
    Registry,
    #[strum(message = "Workers and logins")]
    WorkersAndLogins,
    #[strum(message = "Denials")]
    Denials,
    #[strum(message = "Approval")]
    Approval,
    #[strum(message = "Permits")]
    Permits,
    #[strum(message = "Records")]
    Records,
    #[strum(message = "Tests")]
    Tests,
    #[strum(message = "A kill switch")]
    KillSwitch,
    #[strum(message = "A rehearsal")]
    Rehearsal,
}

impl BrokerPart {
    pub const ALL: &'static [Self] = Self::VARIANTS;

    pub fn label(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }
}

/// The part that lets a gate pass, and what to do there.
fn remedy(gate: Gate) -> (BrokerPart, &'static str) {
    use BrokerPart::*;
    match gate {
        Gate::Catalog => (Contracts, "Write the operation's contract."),
        Gate::ObjectCap => (Contracts, "Cap how many objects one call may reach."),
        Gate::Retry => (Contracts, "Switch automatic retry off."),
        Gate::Scope | Gate::Environment => (Registry, "List the targets that were agreed."),
        Gate::Canary => (Registry, "Add a canary, and let the agent change only that."),
        Gate::Identity => (WorkersAndLogins, "Give the worker a narrow login of its own, or none if it needs none."),
        Gate::Isolation => (WorkersAndLogins, "Run the worker where it inherits nobody's login."),
        Gate::HighImpact => (Denials, "Take this operation out of the agent's reach."),
        Gate::Quarantine => (Denials, "Deny any change from an agent that has read a stranger's text."),
        Gate::Window | Gate::UpgradeLimit => {
            (Denials, "Deny a request outside the agreed hours, or after three refusals.")
        }
        Gate::Approval => (Approval, "Wherever a person approves, have them sign the exact facts."),
        Gate::Verification => (Records, "Have something other than the worker check and record the result."),
        Gate::KillSwitch => (KillSwitch, "Build an emergency stop."),
        Gate::Recovery => (Rehearsal, "Test that the change can be undone."),
    }
}

/// At L3 the agent's steps are new operations, so nobody has these yet.
const FOR_NEW_STEPS: [(BrokerPart, &str); 2] = [
    (BrokerPart::Contracts, "Write a contract for each of the agent's steps."),
    (BrokerPart::WorkersAndLogins, "Make the logins that those contracts name."),
];

impl OperationDesign {
    /// Where the agent changes nothing, there is nothing to approve or to rehearse.
    pub fn parts_needed(&self) -> Vec<BrokerPart> {
        let is_for_changes = |part: &BrokerPart| matches!(part, BrokerPart::Approval | BrokerPart::Rehearsal);
        BrokerPart::ALL.iter().copied().filter(|part| self.adds_a_canary() || !is_for_changes(part)).collect()
    }

    /// For each part that the answers show to be missing, what to do.
    pub fn missing(&self) -> Vec<(BrokerPart, Vec<&'static str>)> {
        // No gate asks about recovery at L3, but the rehearsal needs it.
        let recovery = [Edit::new(Field::RecoveryVerified, self.today.get(Field::RecoveryVerified))];
        let rehearsed_today = self.steps.last().and_then(|step| step.state.clone().with(&recovery).ok());
        let lacks_recovery =
            rehearsed_today.is_some_and(|state| state.decide().failures().any(|result| result.gate == Gate::Recovery));
        let today = self.today.decide();
        let is_unmet = |gate: &&Gate| {
            today.failures().any(|result| result.gate == **gate)
                || **gate == Gate::Recovery && lacks_recovery
                || **gate == Gate::Canary && self.adds_a_canary()
        };
        let mut remedies = Vec::from_iter(self.left_to_a_person.iter().flat_map(|_| FOR_NEW_STEPS));
        remedies.extend(Gate::ALL.iter().filter(is_unmet).map(|gate| remedy(*gate)));
        let of_part = |&part: &BrokerPart| {
            let to_do = Vec::from_iter(remedies.iter().filter(|(at, _)| *at == part).map(|(_, words)| *words));
            (!to_do.is_empty()).then_some((part, to_do))
        };
        BrokerPart::ALL.iter().filter_map(of_part).collect()
    }
}
