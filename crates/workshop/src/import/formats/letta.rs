//! Letta Code's transcripts.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, has, id_at, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    if text(entry, "kind").is_empty() || !has(entry, "captured_at") && !has(entry, "argsText") {
        return None;
    }
    let mut items = vec![Item::begin(id_at(entry, "source_line_id"), id_at(entry, "captured_at"))];
    match text(entry, "kind") {
        "tool_call" => {
            items.push(LoggedCall::take(&mut entry.take(), ["source_line_id", "name", "argsText"]).unquoted().into())
        }
        "user" => items.extend(Item::prompt(at(entry, "text"))),
        _ => {}
    }
    Some(items)
}
