//! The Model Context Protocol, as JSON-RPC.

use serde_json::Value;

use crate::import::item::{Event, Item, LoggedCall, Role, has, id_at, take, take_list, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    if !has(entry, "jsonrpc") && text(entry, "method").is_empty() && !has(entry, "/result/tools") {
        return None;
    }
    // An HTTP request has a method too.
    if !has(entry, "jsonrpc") && text(entry, "method").starts_with(char::is_uppercase) {
        return None;
    }
    let mut entry = entry.take();
    Some(match text(&entry, "method") {
        "initialize" => vec![Item::Event(Event::Restart)],
        "tools/call" => {
            let role = if has(&entry, "/params/requestState") || has(&entry, "/params/inputResponses") {
                Role::Retry
            } else {
                Role::Plain
            };
            vec![
                LoggedCall { role, ..LoggedCall::take(&mut entry, ["id", "/params/name", "/params/arguments"]) }.into(),
            ]
        }
        // Each brings a server's data to the agent, as a tool does.
        method @ ("resources/read" | "prompts/get") => {
            let (name, id) = (method.into(), id_at(&entry, "id"));
            take(&mut entry, "/params/_meta");
            vec![LoggedCall { id, name, arguments: Some(take(&mut entry, "params")), ..LoggedCall::default() }.into()]
        }
        "" if has(&entry, "/result/tools") && !has(&entry, "/result/content") => {
            let mut page = take(&mut entry, "result");
            let tools = take_list(&mut page, "tools").into_iter().map(|tool| Item::Tool(tool, None));
            tools.chain([Item::Page(has(&page, "nextCursor"))]).collect()
        }
        // The client's model has answered a server that asked it to.
        "" if has(&entry, "/result/role") => vec![Item::Part(take(&mut entry, "/result/content"))],
        "" => Vec::from_iter(id_at(&entry, "id").map(|id| Item::result(Some(id)))),
        _ => Vec::new(),
    })
}
