//! OpenHands's events.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, has, id_at, take, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    let kind = text(entry, "kind");
    if !["Event", "Observation", "Condensation", "CondensationRequest"].iter().any(|end| kind.ends_with(end)) {
        return None;
    }
    let mut items = vec![Item::begin(id_at(entry, "id"), id_at(entry, "timestamp"))];
    match kind {
        "ActionEvent" => {
            let mut event = entry.take();
            let key = if has(&event, "/tool_call/arguments") { "/tool_call/arguments" } else { "action" };
            event.get_mut("action").and_then(Value::as_object_mut).map(|action| action.shift_remove("kind"));
            items.push(LoggedCall::take(&mut event, ["tool_call_id", "tool_name", key]).unquoted().into());
        }
        // Another agent's call, which is logged again with each change of its status.
        "ACPToolCallEvent" => {
            let name = if has(entry, "tool_kind") { "tool_kind" } else { "title" };
            items.push(Item::begin(id_at(entry, "tool_call_id"), None));
            items.push(LoggedCall::take(&mut entry.take(), ["tool_call_id", name, "raw_input"]).into());
        }
        "MessageEvent" if text(entry, "source") == "user" => {
            items.extend(Item::prompt(at(&entry.take(), "/llm_message/content")))
        }
        _ if has(entry, "observation") || has(entry, "rejection_reason") || has(entry, "error") => {
            items.push(Item::result(id_at(&entry.take(), "tool_call_id")))
        }
        // The tools on offer, a stored value and what a hook was shown are no calls.
        _ => drop(["tools", "value", "hook_input"].map(|key| take(entry, key))),
    }
    Some(items)
}
