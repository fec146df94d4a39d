//! A whole request to a model, or its whole reply, in any of the APIs.

use serde_json::Value;

use crate::import::{
    item::{Item, at, has, id_at, take, take_list, text},
    unread,
};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    // A call has an `input` too, and a result an `output`.
    let is_an_item = has(entry, "role")
        || has(entry, "call_id")
        || has(entry, "name") && has(entry, "type")
        || has(entry, "toolCallId")
        || ["_output", "_result"].iter().any(|end| text(entry, "type").ends_with(end));
    let is_request =
        has(entry, "messages") || has(entry, "contents") || !is_an_item && is_conversation(at(entry, "input"));
    let is_reply = !is_an_item
        && (["choices", "candidates", "output"].iter().any(|key| is_conversation(at(entry, key)))
            || has(entry, "/output/message"));
    if !is_request && !is_reply {
        return None;
    }
    let mut entry = entry.take();
    let lists = ["tools", "functions", "/toolConfig/tools", "/config/tools"].map(|key| take_list(&mut entry, key));
    let mut items: Vec<_> = lists.into_iter().flatten().map(|tool| Item::Tool(tool, None)).collect();
    if is_request {
        let key = ["messages", "contents", "input"].into_iter().find(|key| has(&entry, key)).unwrap_or_default();
        items.push(Item::Conversation(match take(&mut entry, key) {
            Value::Array(messages) => messages.into_iter().map(Item::Message).collect(),
            Value::String(_) => Vec::new(),
            _ => vec![Item::Lost("its messages must be a list, in [ ]")],
        }));
    }
    if is_reply {
        items.push(Item::Reply(reply(&mut entry)));
    }
    // A log may keep the reply beside its request.
    let answers = ["response", "reply", "completion"]
        .into_iter()
        .map(|key| take(&mut entry, key))
        .filter(|answer| answer.is_object());
    items.extend(answers.map(|answer| Item::Reply(vec![Item::Part(answer)])));
    Some(items)
}

fn is_conversation(list: &Value) -> bool {
    let is_message = |item: &Value| ["role", "type", "message", "delta", "content"].iter().any(|key| has(item, key));
    list.as_array().is_some_and(|items| items.iter().any(is_message))
}

/// Only the first of several choices is what happened next.
fn reply(entry: &mut Value) -> Vec<Item> {
    let mut items = vec![Item::begin(id_at(entry, "id"), None)];
    let mut choices = [take_list(entry, "choices"), take_list(entry, "candidates")].into_iter().flatten();
    if let Some(mut first) = choices.next() {
        items.extend(["message", "content"].map(|key| Item::Part(take(&mut first, key))));
        items.push(Item::Part(first));
    }
    items.extend(choices.filter(|other| unread::count(other) > 0).map(|_| Item::Alternative));
    items.extend(take_list(entry, "output").into_iter().chain([take(entry, "/output/message")]).map(Item::Part));
    items
}
