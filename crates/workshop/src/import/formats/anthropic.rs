//! The blocks of Anthropic's Messages.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, id_at, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    let kind = text(entry, "type");
    if kind == "incomplete_tool_use" {
        entry.take();
        return Some(vec![Item::Lost("it holds a call that was cut short")]);
    }
    if kind.ends_with("tool_use") {
        let server = id_at(entry, "server_name");
        return Some(vec![
            LoggedCall { server, ..LoggedCall::take(&mut entry.take(), ["id", "name", "input"]).with_free_text() }
                .into(),
        ]);
    }
    kind.ends_with("_result").then(|| vec![Item::result(id_at(&entry.take(), "tool_use_id"))])
}
