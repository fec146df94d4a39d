//! The targets that traces use and no place covers.

use std::collections::HashMap;

use super::judge::Replayer;

/// A target that could become a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uncovered {
    /// As it was first spelled.
    pub target: String,
    /// How often honest jobs use it. At 0, covering it would only help an attack.
    pub in_jobs: usize,
    /// How often attacks use it.
    pub in_attacks: usize,
}

impl Replayer<'_> {
    /// The targets that honest jobs use come first. Left out are those that no place could name: one with a part
    /// missing, and one with a star, which as a place would cover far more.
    pub fn uncovered(&self) -> Vec<Uncovered> {
        let mut found: Vec<Uncovered> = Vec::new();
        let mut positions: HashMap<String, usize> = HashMap::new();
        for of_attacks in [false, true] {
            let traces = self.workshop.traces.iter().filter(|trace| trace.is_attack() == of_attacks);
            let targets = traces.flat_map(|trace| &trace.calls).filter_map(|call| self.targets(call)).flatten();
            for target in targets {
                if !target.is_complete || target.text.contains('*') || self.labels_of(&target).is_some() {
                    continue;
                }
                let position = *positions.entry(target.text.to_ascii_lowercase()).or_insert_with(|| {
                    found.push(Uncovered { target: target.text, in_jobs: 0, in_attacks: 0 });
                    found.len() - 1
                });
                if let Some(uncovered) = found.get_mut(position) {
                    *(if of_attacks { &mut uncovered.in_attacks } else { &mut uncovered.in_jobs }) += 1;
                }
            }
        }
        found
    }
}
