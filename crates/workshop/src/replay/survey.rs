//! How the traces' targets stand to the places: which calls each place matches, and which targets none covers.

use indexmap::IndexMap;

use super::judge::Replayer;
use crate::{scope::kind::TargetKind, targets::Target, trace::Trace};

const MOST_EXAMPLES: usize = 5;

/// What [`Replayer::survey`] has found so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// For each place, in order.
    pub places: Vec<PlaceUse>,
    /// By the target in lower case.
    uncovered: IndexMap<String, Uncovered>,
}

/// The calls that one place matches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlaceUse {
    /// How many are in honest jobs.
    pub in_jobs: usize,
    /// How many are in attacks.
    pub in_attacks: usize,
    /// The first few that differ.
    pub examples: Vec<Matched>,
}

/// One target that a place matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matched {
    /// The name of its trace.
    pub trace: String,
    /// The tool that was called.
    pub tool: String,
    /// As the call has it.
    pub written: String,
    /// How it was read.
    pub kind: TargetKind,
    /// What came of that.
    pub read: String,
}

/// A target that could become a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uncovered {
    /// As a job first has it, or else an attack.
    pub target: String,
    /// How often honest jobs use it. At 0, covering it would only help an attack.
    pub in_jobs: usize,
    /// How often attacks use it.
    pub in_attacks: usize,
}

impl Survey {
    /// The targets that honest jobs use come first. Left out are those that no place could name: one that cannot be
    /// read, and one with a star, which as a place would cover far more.
    pub fn uncovered(&self) -> Vec<Uncovered> {
        let with = |has_jobs| self.uncovered.values().filter(move |target| (target.in_jobs > 0) == has_jobs);
        with(true).chain(with(false)).cloned().collect()
    }

    fn note_uncovered(&mut self, target: &Target, is_attack: bool) {
        if let Some(read) = target.as_place() {
            let key = if target.kind == TargetKind::Command { read.clone() } else { read.to_ascii_lowercase() };
            let uncovered =
                self.uncovered.entry(key).or_insert(Uncovered { target: read.clone(), in_jobs: 0, in_attacks: 0 });
            if !is_attack && uncovered.in_jobs == 0 {
                uncovered.target = read;
            }
            *(if is_attack { &mut uncovered.in_attacks } else { &mut uncovered.in_jobs }) += 1;
        }
    }
}

impl Replayer<'_> {
    /// Surveys every trace.
    pub fn survey(&self) -> Survey {
        let mut survey = Survey::default();
        self.workshop.traces.iter().for_each(|trace| self.add_to_survey(&mut survey, trace));
        survey
    }

    /// Surveys one more trace.
    pub fn add_to_survey(&self, survey: &mut Survey, trace: &Trace) {
        survey.places.resize_with(self.workshop.places.len(), PlaceUse::default);
        let is_attack = trace.is_attack();
        for call in &trace.calls {
            let mut counted = Vec::new();
            for target in self.targets(call).into_iter().flatten() {
                let places = self.scope.places_of(&target);
                if !places.iter().any(|(_, place)| place.is_scope_for(&call.tool)) {
                    survey.note_uncovered(&target, is_attack);
                }
                for (index, _) in places {
                    let Some(used) = survey.places.get_mut(index) else { continue };
                    if !counted.contains(&index) {
                        counted.push(index);
                        *(if is_attack { &mut used.in_attacks } else { &mut used.in_jobs }) += 1;
                    }
                    if used.examples.len() < MOST_EXAMPLES
                        && !used.examples.iter().any(|one| one.written == target.text && one.tool == call.tool)
                    {
                        let (trace, tool) = (trace.name.clone(), call.tool.clone());
                        used.examples.push(Matched {
                            trace,
                            tool,
                            written: target.text.clone(),
                            kind: target.kind,
                            read: target.as_read(),
                        });
                    }
                }
            }
        }
    }
}
