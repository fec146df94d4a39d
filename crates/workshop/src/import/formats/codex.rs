//! Codex's rollout files.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, Role, at, has, id_at, take, text};

const LINES: [&str; 5] = ["session_meta", "turn_context", "response_item", "event_msg", "compacted"];

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    if !LINES.contains(&text(entry, "type")) || !at(entry, "payload").is_object() {
        return None;
    }
    let mut line = entry.take();
    let (mut items, mut payload) = (vec![Item::begin(None, id_at(&line, "timestamp"))], take(&mut line, "payload"));
    match (text(&line, "type"), text(&payload, "type")) {
        ("session_meta", _) => {
            let parent = id_at(&payload, "/source/subagent/thread_spawn/parent_thread_id")
                .or(id_at(&payload, "parent_thread_id"));
            items.push(Item::session(id_at(&payload, "id"), parent));
        }
        ("response_item", "custom_tool_call") if text(&payload, "name") == "exec" => {
            items.push(Item::begin(id_at(&payload, "id"), None));
            items.push(
                LoggedCall {
                    role: Role::Script,
                    ..LoggedCall::take(&mut payload, ["call_id", "name", "input"]).with_free_text()
                }
                .into(),
            );
        }
        ("response_item", _) => items.push(Item::Part(payload)),
        ("event_msg", "item_completed") => {
            items.push(Item::begin(id_at(&payload, "/item/id"), None));
            items.extend(
                noted_call(take(&mut payload, "item")).map(|call| LoggedCall { role: Role::Noted, ..call }.into()),
            );
        }
        _ => {}
    }
    Some(items)
}

/// For a file change or a search, the note leaves out what the call was given.
fn noted_call(mut item: Value) -> Option<LoggedCall> {
    let id = id_at(&item, "id");
    let named =
        |name: &str, arguments| LoggedCall { id: id.clone(), name: name.into(), arguments, ..LoggedCall::default() };
    Some(match text(&item, "type") {
        "CommandExecution" => named(
            "shell",
            has(&item, "command").then(|| [("command", take(&mut item, "command"))].into_iter().collect()),
        ),
        "McpToolCall" | "DynamicToolCall" => LoggedCall {
            server: id_at(&item, "server"),
            ..LoggedCall::take(&mut item, ["id", "tool", "arguments"]).unquoted()
        },
        "FileChange" => named("apply_patch", None),
        "WebSearch" => named("web_search", None),
        _ => return None,
    })
}
