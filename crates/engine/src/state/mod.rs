//! A scenario with its edits: the one thing that controls, links and the command line change.

pub(crate) mod card;
mod gates;
pub(crate) mod terms;

use serde_json::Value;

use crate::{
    error::InputError,
    fields::{
        edit::Edit,
        setup::ApprovalKind,
        table::{Field, Values},
    },
    json,
    policy::{
        approval::is_signed,
        decision::Decision,
        evaluation::Policy,
        gates::Verdict,
        resolve::{Request, Resolved},
        version::Version,
    },
    scenario::{
        Scenario,
        file::{ScenarioFile, Story},
    },
    world::World,
};

/// A scenario, its fields' current values, any signed facts, and which gates are switched off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    scenario: Scenario,
    pub(crate) values: Values,
    pub(crate) signed: Option<Values>,
    pub(crate) policy: Policy,
}

impl State {
    /// The scenario as its author left it.
    pub fn new(scenario: Scenario) -> Self {
        Self {
            values: scenario.values().clone(),
            signed: scenario.signed().cloned(),
            policy: Policy { version: Version::TODAY, off: scenario.gates_off() },
            scenario,
        }
    }

    /// The same state under the rules of a policy version. It is refused if it uses what those rules did not have, so
    /// that nothing new can pass for an old record.
    pub fn as_of(mut self, policy_version: u32) -> Result<Self, InputError> {
        self.policy.version = Version::from_repr(policy_version)
            .ok_or_else(|| InputError::new("this lab does not have that policy version"))?;
        if !self.policy.off.is_empty() || self.scenario.format_version() > 1 {
            self.check_version(Version::V2)?;
        }
        self.without().iter().try_for_each(|gate| self.check_version(gate.since()))?;
        Ok(self)
    }

    /// Refuses something that came with a later version than this state's.
    pub(crate) fn check_version(&self, since: Version) -> Result<(), InputError> {
        if self.policy.version < since {
            let version = self.policy.version as u32;
            return Err(InputError::new(format!("it uses something that policy version {version} did not have")));
        }
        Ok(())
    }

    /// The scenario that this state started from.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The registries that requests are looked up in.
    pub fn world(&self) -> &World {
        self.scenario.world()
    }

    /// A field's value, in the spelling that [`set`](Self::set) takes.
    pub fn get(&self, field: Field) -> String {
        self.values.text(field)
    }

    /// Changes one field. On an error, nothing changes.
    pub fn set(&mut self, field: Field, value: &str) -> Result<(), InputError> {
        let world = self.scenario.world();
        self.values.set(world, field, value)?;
        if field == Field::Approval {
            let is_signing = self.values.setup.approval == ApprovalKind::Bound;
            self.signed = is_signing.then(|| self.values.signed_part(world, self.scenario.values()));
        }
        Ok(())
    }

    /// This state after these edits, read in order.
    pub fn with(mut self, edits: &[Edit]) -> Result<Self, InputError> {
        edits.iter().try_for_each(|edit| self.set(edit.field, &edit.value))?;
        Ok(self)
    }

    /// The edits that lead here from the scenario, in the one normal form: equal states give equal edits.
    /// The gates are no fields: [`without`](Self::without) lists those that are off.
    pub fn edits(&self) -> Vec<Edit> {
        let mut reached = self.scenario.values().clone();
        let mut edits = Vec::new();
        if let Some(signed) = &self.signed
            && Some(signed) != self.scenario.signed()
        {
            edits = reached.move_to(self.world(), signed, is_signed);
            edits.push(Edit::sign());
            reached.setup.approval = ApprovalKind::Bound;
        }
        edits.extend(reached.move_to(self.world(), &self.values, |_| true));
        edits
    }

    /// Whether a field differs from the scenario.
    pub fn is_changed(&self, field: Field) -> bool {
        let differs = |field: Field| field.differs(&self.values, self.scenario.values());
        if field == Field::TargetInScope && differs(Field::Target) {
            return self.resolve().scope_is_supposed();
        }
        differs(field) || field == Field::Approval && self.signed.as_ref() != self.scenario.signed()
    }

    /// What the broker finds when it looks the proposal up.
    pub fn resolve(&self) -> Resolved<'_> {
        Resolved::look_up(self.world(), &self.values)
    }

    pub(crate) fn request(&self) -> Request<'_> {
        Request {
            now: self.resolve(),
            signed: self.signed.as_ref().map(|signed| Resolved::look_up(self.world(), signed)),
        }
    }

    /// Runs every gate, and words nothing.
    pub fn verdict(&self) -> Verdict {
        self.policy.evaluate(self.request()).verdict()
    }

    /// Runs every gate, and words the reasons.
    pub fn decide(&self) -> Decision {
        Decision::of(&self.policy.evaluate(self.request()))
    }

    /// This state as the file of a new scenario, world included. [`Scenario::from_json`] checks and opens it.
    pub fn to_scenario_json(&self, story: Story<'_>) -> Value {
        let mut file = ScenarioFile::new(story, self.without(), self.world().clone());
        file.write_values(self.world(), &self.values, self.signed.as_ref());
        json::value(&file)
    }
}
