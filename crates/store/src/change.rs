//! What a tab has yet to write, and what happens if another tab wrote first.

use serde::{Deserialize, Serialize};

use crate::row::{Row, RowId, Version};

/// A row as one tab wants it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub(crate) row: Row,
    /// The stored version that it was made from.
    pub(crate) base: Option<Version>,
}

impl Change {
    pub fn id(&self) -> &RowId {
        &self.row.id
    }

    /// The rows to store, given what is stored under its id now. Read and write them in one transaction.
    pub fn settle(&self, stored: Option<Row>) -> Vec<Row> {
        let own = self.row.clone();
        let Some(theirs) = stored.filter(|stored| Some(stored.version()) != self.base) else { return vec![own] };
        // One deleted the very version that the other holds.
        if own.stamp == theirs.stamp {
            return vec![if own.is_deleted() { own } else { theirs }];
        }
        // Nothing that an earlier release stored returns, and no deletion takes a change that it has not seen.
        if own.stamp == 0 || own.is_deleted() || own.content == theirs.content {
            return vec![theirs];
        }
        // What is stored never moves, so of two changes the one that is written later goes beside it.
        if theirs.is_deleted() { vec![own] } else { vec![theirs, own.put_aside_as(own.aside_id())] }
    }
}
