//! The parts of Pi's messages that are its own.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, id_at, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    match (text(entry, "type"), text(entry, "role")) {
        ("toolCall", _) => Some(vec![LoggedCall::take(&mut entry.take(), ["id", "name", "arguments"]).into()]),
        (_, "toolResult") => Some(vec![Item::result(id_at(&entry.take(), "toolCallId"))]),
        _ => None,
    }
}
