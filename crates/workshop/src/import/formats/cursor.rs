//! The streams of Cursor's command line and its SDK. Each tells of a call when it starts, and again when it ends.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, has, id_at, take, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    if text(entry, "type") != "tool_call" || !has(entry, "call_id") || !has(entry, "run_id") && !has(entry, "tool_call")
    {
        return None;
    }
    let mut event = entry.take();
    let key =
        at(&event, "tool_call").as_object().and_then(|keys| keys.keys().find(|key| key.ends_with("ToolCall"))).cloned();
    let call = match key {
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
    Some(vec![Item::begin(id_at(&event, "call_id"), None), call.into()])
}
