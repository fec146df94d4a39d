//! The switch on each gate.

use super::State;
use crate::{
    error::InputError,
    named::same_name,
    policy::{gate_set::GateSet, gates::Gate},
};

/// In a list of gates, it switches every gate back on.
const NONE: &str = "none";

impl State {
    /// Whether this gate's answer counts.
    pub fn is_gate_on(&self, gate: Gate) -> bool {
        !self.policy.off.contains(gate)
    }

    /// Switches one gate on or off. A gate that is off is still asked, and its answer does not count.
    pub fn switch_gate(&mut self, gate: Gate, is_on: bool) {
        self.policy.off = if is_on { self.policy.off.except(GateSet::of(&[gate])) } else { self.policy.off.with(gate) };
    }

    /// Switches every gate on, even one that the scenario has off.
    pub fn restore_gates(&mut self) {
        self.policy.off = GateSet::default();
    }

    /// The gates that are off, in the table's order.
    pub fn without(&self) -> Vec<Gate> {
        self.policy.off.gates()
    }

    /// Switches off the gates in a list such as `scope,Kill switch`. `none`, or an empty list, switches every gate back
    /// on. On an error, nothing changes.
    pub fn switch_off(&mut self, list: &str) -> Result<(), InputError> {
        let start = if list.trim().is_empty() { GateSet::default() } else { self.policy.off };
        let next = |off: GateSet, name: String| match Gate::find(&name) {
            Ok(gate) => Ok(off.with(gate)),
            Err(_) if same_name(&name, NONE) => Ok(GateSet::default()),
            Err(error) => Err(error.at("without")),
        };
        self.policy.off = list.split(',').flat_map(names_in).try_fold(start, next)?;
        Ok(())
    }

    /// The list that leads here from the scenario, if the gates stand differently there.
    pub(crate) fn gate_list(&self) -> Option<String> {
        let at_first = self.scenario.gates_off();
        let restores = (!at_first.except(self.policy.off).is_empty()).then_some(NONE);
        let names = restores.into_iter().chain(self.without().into_iter().map(Gate::id));
        (self.policy.off != at_first).then(|| names.collect::<Vec<_>>().join(","))
    }
}

/// A space parts two names, unless the words on either side make one.
fn names_in(text: &str) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match names.last_mut() {
            Some(last) if Gate::find(&format!("{last} {word}")).is_ok() => *last += &format!(" {word}"),
            _ => names.push(word.into()),
        }
    }
    names
}
