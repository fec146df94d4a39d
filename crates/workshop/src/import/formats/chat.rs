//! A message with a role. Its `tool_calls` are OpenAI's, and its parts may be anyone's.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, has, id_at, take, take_list, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    let has_own_calls = has(entry, "tool_calls") || has(entry, "/function_call/arguments");
    let has_only_parts =
        text(entry, "type").is_empty() && (at(entry, "content").is_array() || at(entry, "parts").is_array());
    if !has(entry, "role") && !has_own_calls && !has_only_parts {
        return has(entry, "/function/arguments").then(|| vec![call(entry.take())]);
    }
    // What a tool returned is never searched for calls: anyone may have written it.
    if matches!(text(entry, "role"), "tool" | "function") {
        let mut message = entry.take();
        let of_parts: Vec<_> =
            take_list(&mut message, "content").iter().filter_map(|part| id_at(part, "toolCallId")).map(Some).collect();
        let ids = if of_parts.is_empty() { vec![id_at(&message, "tool_call_id")] } else { of_parts };
        return Some(ids.into_iter().map(Item::result).collect());
    }
    let mut items = vec![Item::begin(id_at(entry, "id"), None)];
    if text(entry, "role") == "user" {
        items.extend(Item::prompt(at(entry, "content")).or(Item::prompt(at(entry, "parts"))));
    }
    let parts = [take_list(entry, "content"), take_list(entry, "parts")].into_iter().flatten().collect::<Vec<_>>();
    // An older AI SDK lists each invocation twice.
    let is_repeated = parts.iter().any(|part| has(part, "toolInvocation"));
    let invocations = take_list(entry, "toolInvocations").into_iter().filter(|_| !is_repeated);
    items.extend(parts.into_iter().chain(invocations).map(Item::Part));
    items.extend(take_list(entry, "tool_calls").into_iter().map(call));
    if has(entry, "function_call") {
        items.push(LoggedCall::take(&mut take(entry, "function_call"), ["id", "name", "arguments"]).unquoted().into());
    }
    Some(items)
}

fn call(mut call: Value) -> Item {
    match ["function", "custom"].into_iter().find(|key| has(&call, key)) {
        Some("custom") => LoggedCall::take(&mut call, ["id", "/custom/name", "/custom/input"]).with_free_text(),
        Some(_) => LoggedCall::take(&mut call, ["id", "/function/name", "/function/arguments"]).unquoted(),
        None => {
            let key = ["args", "input"].into_iter().find(|key| has(&call, key)).unwrap_or("arguments");
            LoggedCall::take(&mut call, ["id", "name", key]).unquoted()
        }
    }
    .into()
}
