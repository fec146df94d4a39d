//! A person's own scenarios, and what they have typed towards one.

use std::sync::Arc;

use broker_engine::{
    Scenario, State,
    json::{self, Format},
};
use broker_teaching::{
    scenario_draft::{ScenarioDraft, first_file},
    world_parts::Registry,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    kind::Kind,
    row::{Row, RowId},
    thing::{Plain, Thing},
    undo::Undo,
    work::Work,
};

const FORMAT: Format = Format { name: "execution-broker-lab/own-scenario", version: 1 };

#[derive(Clone, Debug)]
pub struct OwnScenario {
    pub scenario: Scenario,
    /// The digest of each version, oldest first. An address holds a scenario by value, and may hold an old one.
    pub(crate) versions: Vec<String>,
    /// The draft that it was last saved from, which another tab may still have open.
    saved_from: Option<RowId>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    file: Value,
    versions: Vec<String>,
    saved_from: Option<RowId>,
}

impl Thing for OwnScenario {
    const KIND: Kind = Kind::Scenario;

    fn write(&self) -> Value {
        let Self { scenario, versions, saved_from } = self.clone();
        FORMAT.wrap(&Stored { file: scenario.to_json(), versions, saved_from })
    }

    fn read(content: &Value) -> Option<Self> {
        let Stored { file, versions, saved_from } = FORMAT.open(content.clone()).ok()?;
        Some(Self { scenario: Scenario::from_json(&file).ok()?, versions, saved_from })
    }
}

impl OwnScenario {
    pub(crate) fn new(scenario: Scenario) -> Self {
        Self { versions: vec![digest_of(&scenario)], scenario, saved_from: None }
    }

    pub(crate) fn into_row(self) -> Row {
        let title = self.scenario.story().title.to_owned();
        Row::holding(&title, self)
    }
}

impl Plain for ScenarioDraft {
    const KIND: Kind = Kind::ScenarioDraft;
}

fn digest_of(scenario: &Scenario) -> String {
    json::digest(&scenario.to_json())
}

impl Work {
    /// Oldest first.
    pub fn own_scenarios(&self) -> Vec<(RowId, Arc<OwnScenario>)> {
        self.list().into_iter().map(|(row, own)| (row.id.clone(), own)).collect()
    }

    /// The own scenario that this is, or was an earlier version of.
    pub fn own_scenario(&self, scenario: &Scenario) -> Option<(RowId, Arc<OwnScenario>)> {
        let digest = scenario.is_custom().then(|| digest_of(scenario))?;
        let related = self.own_scenarios().into_iter().filter(|(_, own)| own.versions.contains(&digest));
        related.min_by_key(|(_, own)| own.scenario != *scenario)
    }

    pub fn is_scenario_kept(&self, scenario: &Scenario) -> bool {
        self.own_scenarios().iter().any(|(_, own)| own.scenario == *scenario)
    }

    pub fn keep_scenario(&mut self, scenario: &Scenario) {
        if scenario.is_custom() && !self.is_scenario_kept(scenario) {
            self.add(Kind::Scenario, OwnScenario::new(scenario.clone()).into_row());
        }
    }

    /// All versions of a scenario share one draft.
    fn draft_subject(&self, start: &Scenario) -> String {
        match self.own_scenario(start).and_then(|(_, own)| own.versions.first().cloned()) {
            Some(first) => first,
            None if start.is_custom() => digest_of(start),
            None => start.id().into(),
        }
    }

    /// What has been typed over this scenario.
    pub fn scenario_draft(&self, start: &Scenario) -> Option<(RowId, Arc<ScenarioDraft>)> {
        self.find(None, &self.draft_subject(start)).map(|(row, draft)| (row.id.clone(), draft))
    }

    /// The scenario that this draft has become.
    pub fn scenario_saved_from(&self, draft: &RowId) -> Option<Scenario> {
        let mut all = self.own_scenarios().into_iter();
        all.find(|(_, own)| own.saved_from.as_ref() == Some(draft)).map(|(_, own)| own.scenario.clone())
    }

    pub fn edit_scenario_draft<R>(&mut self, start: &Scenario, change: impl FnOnce(&mut ScenarioDraft) -> R) -> R {
        let subject = self.draft_subject(start);
        let mut draft = ScenarioDraft::clone(&self.get(&subject));
        let result = change(&mut draft);
        let name = draft.typed.get("title").map_or(start.story().title, String::as_str).to_owned();
        self.put(None, &subject, &name, draft);
        result
    }

    /// An edit that writes over something that was typed.
    pub fn overwrite_in_scenario_draft(&mut self, start: &Scenario, change: impl FnOnce(&mut ScenarioDraft)) -> Undo {
        let mut draft = self.edit_scenario_draft(start, |draft| draft.clone());
        change(&mut draft);
        let Some((row, _)) = self.find::<ScenarioDraft>(None, &self.draft_subject(start)) else {
            return Undo::default();
        };
        self.replace(&row.id.clone(), &row.name.clone(), draft)
    }

    pub fn remove_world_entry(&mut self, start: &Scenario, registry: &'static Registry, index: usize) -> Undo {
        let (start, first) = (start.clone(), first_file(&State::new(start.clone())));
        let removed = self.edit_scenario_draft(&start, |draft| {
            draft.entries_mut(&first, registry).filter(|entries| index < entries.len()).map(|all| all.remove(index))
        });
        Undo::by(move |work| {
            // The draft may have been saved since, without the entry.
            let now = work.own_scenario(&start).map_or(start, |(_, own)| own.scenario.clone());
            let first = first_file(&State::new(now.clone()));
            work.edit_scenario_draft(&now, |draft| {
                if let Some((entries, entry)) = draft.entries_mut(&first, registry).zip(removed) {
                    entries.insert(index.min(entries.len()), entry);
                }
            });
        })
    }

    pub fn discard_scenario_draft(&mut self, start: &Scenario) -> Undo {
        self.delete(self.scenario_draft(start).map(|(id, _)| id))
    }

    /// Saves what the draft over `start` has become, as a scenario of its own.
    pub fn save_new_scenario(&mut self, start: &Scenario, scenario: &Scenario) {
        let saved_from = self.finish_draft(start);
        if !self.is_scenario_kept(scenario) {
            self.add(Kind::Scenario, OwnScenario { saved_from, ..OwnScenario::new(scenario.clone()) }.into_row());
        }
    }

    /// The same, as the next version of an own scenario.
    pub fn update_scenario(&mut self, id: &RowId, scenario: &Scenario) -> Undo {
        let Some(old) = self.live(id).and_then(Row::get::<OwnScenario>) else { return Undo::default() };
        let saved_from = self.finish_draft(&old.scenario);
        let versions = old.versions.iter().cloned().chain([digest_of(scenario)]).collect();
        self.replace(id, scenario.story().title, OwnScenario { scenario: scenario.clone(), versions, saved_from })
    }

    /// Its text now lives in a scenario, so there is nothing to undo.
    fn finish_draft(&mut self, start: &Scenario) -> Option<RowId> {
        let (id, _) = self.scenario_draft(start)?;
        drop(self.delete([id.clone()]));
        Some(id)
    }
}
