//! The streams of Cursor's command line and its SDK. Each tells of a call several times, as its arguments come in.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, Role, at, has, id_at, take, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    if text(entry, "type") != "tool_call" || !has(entry, "call_id") || !has(entry, "run_id") && !has(entry, "tool_call")
    {
        return None;
    }
    let mut event = entry.take();
    let key =
        at(&event, "tool_call").as_object().and_then(|keys| keys.keys().find(|key| key.ends_with("ToolCall"))).cloned();
    let mut call = match key {
        Some(key) => LoggedCall {
            name: key.trim_end_matches("ToolCall").into(),
            arguments: Some(take(&mut event, &format!("/tool_call/{key}/args"))),
            ..LoggedCall::default()
        },
        None if has(&event, "tool_call") => {
            LoggedCall::take(&mut event, ["call_id", "/tool_call/function/name", "/tool_call/function/arguments"])
                .unquoted()
        }
        None => LoggedCall::take(&mut event, ["call_id", "name", "args"]),
    };
    let is_cut = at(&event, "/truncated/args") == true;
    call.arguments = call.arguments.filter(|arguments| !is_cut && !arguments.is_null());
    call.role = Role::Revision { has_arguments: is_cut || call.arguments.is_some() };
    call.id =
        id_at(&event, "call_id").map(|id| format!("{} {} {id}", text(&event, "session_id"), text(&event, "run_id")));
    Some(vec![of_its_server(call).into()])
}

/// Cursor makes every MCP call through one tool, whose arguments name the server and its tool.
fn of_its_server(mut call: LoggedCall) -> LoggedCall {
    match call.arguments.as_mut().filter(|given| call.name == "mcp" && !text(given, "toolName").is_empty()) {
        Some(given) => LoggedCall {
            name: text(given, "toolName").into(),
            server: id_at(given, "providerIdentifier"),
            arguments: Some(take(given, "args")),
            ..call
        },
        None => call,
    }
}
