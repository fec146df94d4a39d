//! What earlier drafts did, so that the next one can tell that from what a person chose.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::gates::TraceGate;

/// It holds only the names of tools and gates. No gate reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DraftHistory {
    /// The tools that a draft has seen a job use.
    pub used: BTreeSet<String>,
    /// The tools that a draft withdrew. If one is offered, a person has offered it again.
    pub withdrawn: BTreeSet<String>,
    /// The gates that a draft or a person has moved. If one stands at Deny, a person put it there.
    pub moved: BTreeSet<TraceGate>,
}

impl DraftHistory {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn rename(&mut self, old: &str, new: &str) {
        for names in [&mut self.used, &mut self.withdrawn] {
            if names.remove(old) {
                names.insert(new.into());
            }
        }
    }
}
