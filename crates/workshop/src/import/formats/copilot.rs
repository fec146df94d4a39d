//! Copilot CLI's event files.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, has, id_at, take, take_list, text};

const SUBJECTS: [&str; 10] =
    ["session", "user", "assistant", "tool", "hook", "subagent", "system", "skill", "permission", "external_tool"];

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    let (subject, _) = text(entry, "type").split_once('.')?;
    if !SUBJECTS.contains(&subject) || !at(entry, "data").is_object() {
        return None;
    }
    let mut event = entry.take();
    let (mut items, mut data) =
        (vec![Item::begin(id_at(&event, "id"), id_at(&event, "timestamp"))], take(&mut event, "data"));
    let call = |call: &mut Value, name| {
        let server = id_at(call, "mcpServerName").filter(|_| has(call, "mcpToolName"));
        let name = if server.is_some() { "mcpToolName" } else { name };
        LoggedCall { server, ..LoggedCall::take(call, ["toolCallId", name, "arguments"]).unquoted().with_free_text() }
            .into()
    };
    // A call is logged when it is asked for and again when it starts, so results count from the first.
    items.push(Item::result(Some(String::new())));
    match text(&event, "type") {
        "user.message" => items.extend(Item::prompt(at(&data, "content"))),
        "assistant.message" => {
            items.extend(take_list(&mut data, "toolRequests").iter_mut().map(|request| call(request, "name")));
            items.extend(take_list(&mut data, "/serverTools/items").into_iter().map(Item::Part));
        }
        "tool.execution_start" | "tool.user_requested" => items.push(call(&mut data, "toolName")),
        "tool.execution_complete" => items.push(Item::result(id_at(&data, "toolCallId"))),
        _ => {}
    }
    Some(items)
}
