//! The items of OpenAI's Responses, which its Agents SDK and Codex use too.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, Role, has, id_at, take, take_list, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    let kind = text(entry, "type").to_owned();
    if kind.ends_with("_output") {
        return Some(vec![Item::result(id_at(&entry.take(), "call_id"))]);
    }
    if kind == "mcp_list_tools" {
        let server = id_at(entry, "server_label");
        return Some(take_list(entry, "tools").into_iter().map(|tool| Item::Tool(tool, server.clone())).collect());
    }
    let built_in = kind.strip_suffix("_call").or((kind == "mcp_approval_request").then_some(""))?;
    let mut item = entry.take();
    let (begin, server) = (
        Item::begin(id_at(&item, "id"), None),
        ["server_label", "server_name", "namespace", "/extras/server_label"].iter().find_map(|key| id_at(&item, key)),
    );
    let call = match built_in {
        "custom_tool" => LoggedCall::take(&mut item, ["call_id", "name", "input"]).with_free_text(),
        "" | "mcp" | "function" | "tool" | "server_tool" | "mcp_server_tool" => {
            let role = if has(&item, "approval_request_id") { Role::Retry } else { Role::Plain };
            let key = ["args", "input"].into_iter().find(|key| has(&item, key)).unwrap_or("arguments");
            let arguments_are_elsewhere = !has(&item, key) && built_in.ends_with("tool");
            let name = if has(&item, "/extras/tool_name") { "/extras/tool_name" } else { "name" };
            let call = LoggedCall { role, ..LoggedCall::take(&mut item, ["call_id", name, key]).unquoted() };
            if arguments_are_elsewhere { LoggedCall { arguments: None, ..call } } else { call }
        }
        name => LoggedCall {
            id: id_at(&item, "call_id"),
            name: name.into(),
            arguments: built_in_arguments(&mut item),
            ..LoggedCall::default()
        },
    };
    Some(vec![begin, LoggedCall { server, ..call }.into()])
}

fn built_in_arguments(item: &mut Value) -> Option<Value> {
    let whole =
        ["arguments", "action", "operation"].into_iter().find(|key| item.get(key).is_some_and(Value::is_object));
    let single = ["queries", "code", "actions", "arguments"].into_iter().find(|key| has(item, key));
    match (whole, single) {
        (Some(key), _) => Some(take(item, key)),
        (None, Some(key)) => Some([(key, take(item, key))].into_iter().collect()),
        (None, None) => None,
    }
}
