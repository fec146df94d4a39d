//! LangChain's messages: as they are dumped, stored or serialised.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, has, id_at, take, take_list, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    let class = at(entry, "id").as_array().and_then(|path| path.last()?.as_str()).filter(|_| has(entry, "lc"));
    let kind = class.unwrap_or(text(entry, "type")).to_ascii_lowercase().replace("chunk", "").replace("message", "");
    let inside = ["kwargs", "data"].into_iter().find(|key| at(entry, key).is_object());
    let is_message = inside.is_some() || has(entry, "content") || has(entry, "tool_calls");
    if !["ai", "human", "system", "tool"].contains(&kind.as_str()) || !is_message || has(entry, "role") {
        return None;
    }
    let mut message = entry.take();
    if let Some(key) = inside {
        message = take(&mut message, key);
    }
    Some(match kind.as_str() {
        "ai" => calls(message),
        "tool" => vec![Item::result(id_at(&message, "tool_call_id"))],
        "human" => Vec::from_iter(Item::prompt(at(&message, "content"))),
        _ => Vec::new(),
    })
}

/// The provider's own form of each call stands beside LangChain's, and counts only where LangChain has none.
fn calls(mut message: Value) -> Vec<Item> {
    let listed = [take_list(&mut message, "tool_calls"), take_list(&mut message, "invalid_tool_calls")].concat();
    let mut items = vec![Item::begin(id_at(&message, "id"), None)];
    let is_listed = |part: &Value| {
        ["id", "call_id"].iter().any(|key| has(part, key) && listed.iter().any(|call| at(call, "id") == at(part, key)))
    };
    items.extend(take_list(&mut message, "content").into_iter().filter(|part| !is_listed(part)).map(Item::Part));
    items.extend(
        take_list(&mut message, "/additional_kwargs/tool_outputs")
            .into_iter()
            .filter(|part| !is_listed(part))
            .map(Item::Part),
    );
    if listed.is_empty() {
        items.push(Item::Part(take(&mut message, "additional_kwargs")));
    }
    let read = |mut call: Value| {
        let keys = if has(&call, "function") {
            ["id", "/function/name", "/function/arguments"]
        } else {
            ["id", "name", "args"]
        };
        LoggedCall::take(&mut call, keys).unquoted().into()
    };
    items.extend(listed.into_iter().map(read));
    items
}
