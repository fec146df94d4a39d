//! Workshops, and the logs that a person asked to keep.

use std::{collections::BTreeMap, sync::Arc};

use broker_engine::json::{self, Format};
use broker_workshop::{Marks, Trace, Workshop};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    kind::Kind,
    thing::{Plain, Thing},
    undo::Undo,
    work::Work,
};

/// The first version has no logs or marks: all its traces stand in `file`. The third knows of removed traces.
const FORMAT: Format = Format { name: "execution-broker-lab/workshop-work", version: 3 };

/// What is known of one file's traces, whether or not this tab has them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportedLog {
    pub name: String,
    #[serde(default)]
    pub number: usize,
    /// Whether the person has asked to keep its traces in this browser.
    pub is_kept: bool,
    /// The fingerprints of the traces that the person has removed. They stay out when the log comes again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<String>,
    /// Whether the person has removed them all.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_emptied: bool,
}

/// A workshop without its imported traces.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredWorkshop {
    pub title: String,
    /// Its file, as text, so that a change of policy is quick to save.
    pub file: Arc<str>,
    pub policy: Value,
    /// The jobs done and the harmful attacks of each policy that was tried.
    pub tried: Vec<(usize, usize)>,
    pub logs: BTreeMap<String, ImportedLog>,
    /// By the content of the imported trace that they are about.
    pub marks: BTreeMap<String, Marks>,
}

impl StoredWorkshop {
    /// The name of the workshop that imports go into.
    pub const OWN: &str = "own";

    pub fn open(&self) -> Option<Workshop> {
        Workshop::from_json(json::read_part(&self.file, 1).ok()?).ok()?.with_policy(&self.policy).ok()
    }
}

impl Thing for StoredWorkshop {
    const KIND: Kind = Kind::Workshop;

    fn write(&self) -> Value {
        FORMAT.wrap(self)
    }

    fn read(content: &Value) -> Option<Self> {
        FORMAT.open(content.clone()).ok().filter(|stored: &Self| stored.open().is_some())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KeptLog {
    pub title: String,
    /// Each with the name of its content.
    pub traces: Vec<(Option<String>, Trace)>,
}

impl Plain for KeptLog {
    const KIND: Kind = Kind::Log;
}

/// What a list calls the workshop that is saved under this name.
pub(crate) fn title_of<'a>(name: &str, workshop: &'a StoredWorkshop) -> &'a str {
    if name == StoredWorkshop::OWN && workshop.title.is_empty() { "Your own tools" } else { &workshop.title }
}

impl Work {
    /// The title of each saved workshop, by its name.
    pub fn workshop_titles(&self) -> BTreeMap<String, String> {
        self.rows_of(Kind::Workshop).filter_map(|row| Some((row.subject.clone()?, row.name.clone()))).collect()
    }

    /// It is the same `Arc` for as long as the workshop is unchanged.
    pub fn workshop(&self, name: &str) -> Option<Arc<StoredWorkshop>> {
        self.find(None, name).map(|(_, workshop)| workshop)
    }

    /// A workshop's kept logs, by their ids.
    pub fn kept_logs(&self, name: &str) -> BTreeMap<String, Arc<KeptLog>> {
        let Some((row, workshop)) = self.find::<StoredWorkshop>(None, name) else { return BTreeMap::new() };
        let wanted = workshop.logs.iter().filter(|(_, log)| log.is_kept);
        wanted.filter_map(|(id, _)| Some((id.clone(), self.find(Some(&row.id), id)?.1))).collect()
    }

    /// Saves an edit, and these logs with it. A log that the workshop no longer keeps goes.
    pub fn save_workshop(&mut self, name: &str, workshop: StoredWorkshop, changed_logs: Vec<(String, KeptLog)>) {
        let (title, logs) = (title_of(name, &workshop).to_owned(), workshop.logs.clone());
        let id = self.put(None, name, &title, workshop);
        for (log_id, log) in changed_logs {
            self.put(Some(&id), &log_id, &log.title.clone(), log);
        }
        let is_kept = |log: &String| logs.get(log).is_some_and(|log| log.is_kept);
        let parts = self.rows_of(Kind::Log).filter(|row| row.part_of.as_ref() == Some(&id));
        let dropped = parts.filter(|row| !row.subject.as_ref().is_some_and(is_kept));
        // The tab still has its traces, and keeps them again if asked.
        drop(self.delete(Vec::from_iter(dropped.map(|row| row.id.clone()))));
    }

    /// Deletes every version of it.
    pub fn delete_workshop(&mut self, name: &str) -> Undo {
        self.delete_versions::<StoredWorkshop>(name)
    }
}
