//! Gemini CLI's chats. As JSON Lines, a message is written again each time that it grows.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, has, id_at, take_list, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    if has(entry, "$set") || has(entry, "$rewindTo") || has(entry, "projectHash") && !has(entry, "messages") {
        return Some(take_list(&mut entry.take(), "/$set/messages").into_iter().map(Item::Message).collect());
    }
    let kind = text(entry, "type");
    if kind == "tool_use" && has(entry, "tool_id") {
        return Some(vec![LoggedCall::take(&mut entry.take(), ["tool_id", "tool_name", "parameters"]).into()]);
    }
    if kind != "gemini"
        && !(["user", "info", "warning", "error"].contains(&kind) && has(entry, "timestamp") && has(entry, "content"))
    {
        return None;
    }
    let mut items = vec![Item::begin(id_at(entry, "id"), id_at(entry, "timestamp"))];
    items.extend(Item::prompt(at(entry, "content")).filter(|_| kind == "user"));
    let calls = take_list(entry, "toolCalls");
    // Where both are there, the content repeats the calls.
    let is_listed = |part: &Value| calls.iter().any(|call| text(call, "name") == text(part, "/functionCall/name"));
    let parts = take_list(entry, "content").into_iter().filter(|part| !is_listed(part));
    items.extend(parts.map(Item::Part));
    items.extend(calls.into_iter().map(|mut call| LoggedCall::take(&mut call, ["id", "name", "args"]).into()));
    Some(items)
}
