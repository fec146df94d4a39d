//! The blocks of Amazon Bedrock's Converse.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, has, id_at, take};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    if at(entry, "toolUse").is_object() {
        return Some(vec![LoggedCall::take(&mut take(entry, "toolUse"), ["toolUseId", "name", "input"]).into()]);
    }
    has(entry, "toolResult").then(|| vec![Item::result(id_at(&take(entry, "toolResult"), "toolUseId"))])
}
