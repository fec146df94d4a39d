//! Logs that a person has asked to keep. Each is stored apart from its workshop, and from the others.

use std::collections::BTreeMap;

use broker_workshop::{Origin, Trace};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    draft::Draft, replayed_workshop::ReplayedWorkshop, saved::SavedAsItIs, saved_kind::SavedKind, stores::Stores,
};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct KeptLog {
    title: String,
    /// Each with the name of its content.
    traces: Vec<(Option<String>, Trace)>,
}

impl SavedAsItIs for KeptLog {
    const KIND: SavedKind = SavedKind::Log;
}

impl KeptLog {
    fn of(work: &ReplayedWorkshop, id: &str) -> Self {
        let Some(log) = work.logs.get(id).filter(|log| log.is_kept) else { return Self::default() };
        let content = |trace: &Trace| trace.origin.as_ref().and_then(|origin| origin.content.clone());
        let traces = work.traces_of(id).map(|trace| (content(trace), Trace { origin: None, ..trace.clone() }));
        Self { title: log.name.clone(), traces: traces.collect() }
    }

    fn traces(&self, id: &str) -> impl Iterator<Item = Trace> {
        let origin = |content: &Option<String>| Some(Origin { log: id.into(), content: content.clone() });
        self.traces.iter().map(move |(content, trace)| Trace { origin: origin(content), ..trace.clone() })
    }
}

/// Ties a workshop to the stored copies of its logs.
#[derive(Clone, Copy)]
pub struct KeptLogs {
    name: StoredValue<String>,
    work: Draft<ReplayedWorkshop>,
    /// Each stored copy as it last stood here.
    seen: StoredValue<BTreeMap<String, KeptLog>>,
    stores: Stores,
}

impl KeptLogs {
    /// Loads the logs that are kept, and from then on saves each change to them and follows other tabs.
    pub fn follow(name: &str, work: Draft<ReplayedWorkshop>) -> Self {
        let logs =
            Self { name: StoredValue::new(name.into()), work, seen: StoredValue::default(), stores: expect_context() };
        logs.bring_in_step();
        let rewritten = Memo::new(move |_| (work.read().revision, work.read().logs.clone()));
        Effect::new(move || {
            for id in rewritten.get().1.keys() {
                drop(logs.stored(id).read());
            }
            untrack(|| logs.bring_in_step());
        });
        logs
    }

    /// Whether the browser has refused this log.
    pub fn is_refused(self, id: &str) -> bool {
        !self.stored(id).is_kept()
    }

    fn stored(self, id: &str) -> Draft<KeptLog> {
        self.stores.run(|| Draft::named(&format!("{}/{id}", self.name.read_value()), KeptLog::default))
    }

    fn bring_in_step(self) {
        let mut ids: Vec<_> = self.work.read().logs_in_order().into_iter().map(|(id, _)| id).collect();
        ids.extend(self.seen.read_value().keys().cloned());
        for id in ids {
            let (stored, seen) = (self.stored(&id), self.seen.read_value().get(&id).cloned().unwrap_or_default());
            let is_wanted = self.work.read().logs.get(&id).is_some_and(|log| log.is_kept);
            let theirs = stored.get();
            if is_wanted && theirs.traces != seen.traces {
                self.take(&id, &theirs);
            } else {
                let own = KeptLog::of(&self.work.read(), &id);
                if own.traces.is_empty() && !seen.traces.is_empty() {
                    stored.erase("");
                } else if own.traces != theirs.traces && !own.traces.is_empty() {
                    stored.edit(|log| *log = own);
                }
            }
            self.seen.write_value().insert(id, stored.get());
        }
    }

    /// Another tab has saved the log, or someone has deleted it.
    fn take(self, id: &str, theirs: &KeptLog) {
        self.work.edit_unsaved(|work| {
            let tried = work.tried.clone();
            work.replace_log(id, theirs.traces(id));
            work.tried.extend(tried);
            work.last_change.clear();
        });
    }
}
