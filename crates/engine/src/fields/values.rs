//! Reading and changing the fields' values.

use serde_json::Value;

use super::{
    edit::Edit,
    table::{Field, Values},
};
use crate::{error::InputError, named, world::World};

impl Values {
    pub fn json(&self, field: Field) -> Value {
        field.of(self).to_json()
    }

    pub fn text(&self, field: Field) -> String {
        field.of(self).to_text()
    }

    pub fn set(&mut self, world: &World, field: Field, text: &str) -> Result<(), InputError> {
        let text = if field == Field::Identity {
            let found = named::find("identity", text, &world.identities, |identity| &identity.name);
            &found.map_err(|error| error.at(field.id()))?.name
        } else {
            text
        };
        field.of_mut(self).read(text, field.kind()).map_err(|error| error.at(field.id()))?;

        // A supposed scope belongs to one registered target.
        if field == Field::Target || field == Field::TargetInScope {
            let supposed = (field == Field::TargetInScope).then_some(self.setup.target_in_scope);
            let asset = world.asset(&self.proposal.target);
            self.setup.target_in_scope = asset.is_some_and(|asset| supposed.unwrap_or(asset.in_scope));
        }
        Ok(())
    }

    /// Takes the goal's value for each wanted field, in the table's order, and lists the edits that this needed.
    pub fn move_to(&mut self, world: &World, goal: &Self, is_wanted: fn(Field) -> bool) -> Vec<Edit> {
        let mut edits = Vec::new();
        for &field in Field::ALL.iter().filter(|field| is_wanted(**field)) {
            if field.differs(self, goal) {
                let value = goal.text(field);
                if self.set(world, field, &value).is_ok() {
                    edits.push(Edit { field, value });
                }
            }
        }
        edits
    }
}
