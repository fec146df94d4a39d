//! The parts of the Vercel AI SDK's messages: those for a model, and those for a page.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, has, id_at, take, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    if has(entry, "toolInvocation") {
        *entry = take(entry, "toolInvocation");
    }
    let kind = text(entry, "type").to_owned();
    if !has(entry, "toolCallId") && kind != "tool-call" {
        return None;
    }
    let name = match (kind.as_str(), has(entry, "state")) {
        (
            "tool-result" | "tool-error" | "tool-output-available" | "tool-output-error" | "tool-output-denied",
            false,
        ) => return Some(vec![Item::result(id_at(&entry.take(), "toolCallId"))]),
        // In a stream, the whole call follows its start and its pieces.
        ("tool-approval-request" | "tool-approval-response" | "tool-input-start" | "tool-input-delta", false) => {
            entry.take();
            return Some(Vec::new());
        }
        _ if has(entry, "toolName") => text(entry, "toolName"),
        ("tool-call", false) => "",
        _ => kind.strip_prefix("tool-")?,
    };
    let (name, mut part) = (name.to_owned(), entry.take());
    let key = ["input", "args", "rawInput"].into_iter().find(|key| has(&part, key)).unwrap_or("input");
    let call = LoggedCall { name, ..LoggedCall::take(&mut part, ["toolCallId", "toolName", key]).unquoted() };
    let result =
        ["output", "result", "errorText"].iter().any(|key| has(&part, key)).then(|| Item::result(call.id.clone()));
    Some([call.into()].into_iter().chain(result).collect())
}
