//! Claude Code's session files, those of its subagents, and its stream.

use serde_json::Value;

use crate::import::item::{Item, at, has, id_at, take, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    // The stream asks its host whether a call may run. The call itself is in the model's message.
    if text(entry, "type").starts_with("control_") && (has(entry, "request_id") || has(entry, "/response/request_id")) {
        entry.take();
        return Some(Vec::new());
    }
    if text(entry, "type").is_empty()
        || !["uuid", "sessionId", "leafUuid", "snapshot"].iter().any(|key| has(entry, key))
    {
        return None;
    }
    let mut items = Vec::new();
    let session = id_at(entry, "sessionId");
    items.push(match at(entry, "isSidechain") == true {
        true => Item::session(id_at(entry, "agentId"), session),
        false => Item::session(session, None),
    });
    // A line of progress may hold a line of a subagent's.
    if text(entry, "type") == "progress" {
        *entry = take(entry, "/data/message");
    }
    items.push(Item::begin(id_at(entry, "uuid"), id_at(entry, "timestamp")));
    items.extend(at(entry, "message").is_object().then(|| Item::Part(take(entry, "message"))));
    // These repeat a call, a result or a file.
    for key in [
        "toolUseResult",
        "tool_use_result",
        "attachment",
        "snapshot",
        "mcpMeta",
        "normalizedMessages",
        "permission_denials",
        "event",
    ] {
        take(entry, key);
    }
    Some(items)
}
