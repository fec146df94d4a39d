//! OpenCode's exports, and the lines that a run prints.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, has, id_at, take, take_list, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    if text(entry, "type") == "tool" && has(entry, "callID") {
        return Some(vec![LoggedCall::take(&mut entry.take(), ["callID", "tool", "/state/input"]).into()]);
    }
    if text(entry, "type") == "tool" && has(entry, "name") && has(entry, "/state/status") {
        return Some(vec![LoggedCall::take(&mut entry.take(), ["id", "name", "/state/input"]).into()]);
    }
    if has(entry, "sessionID") && at(entry, "part").is_object() {
        return Some(vec![Item::Part(take(&mut entry.take(), "part"))]);
    }
    if text(entry, "type") == "assistant" && has(entry, "/time/created") {
        let begin = Item::begin(id_at(entry, "id"), id_at(entry, "/time/created"));
        return Some([begin].into_iter().chain(take_list(entry, "content").into_iter().map(Item::Part)).collect());
    }
    if has(entry, "/info/role") && has(entry, "parts") {
        let mut items = vec![Item::begin(id_at(entry, "/info/id"), id_at(entry, "/info/time/created"))];
        items.extend(Item::prompt(at(entry, "parts")).filter(|_| text(entry, "/info/role") == "user"));
        items.extend(take_list(entry, "parts").into_iter().map(Item::Part));
        return Some(items);
    }
    (has(entry, "/info/directory") && at(entry, "messages").is_array()).then(|| {
        let session = Item::session(id_at(entry, "/info/id"), id_at(entry, "/info/parentID"));
        vec![Item::Conversation(
            [session].into_iter().chain(take_list(entry, "messages").into_iter().map(Item::Message)).collect(),
        )]
    })
}
