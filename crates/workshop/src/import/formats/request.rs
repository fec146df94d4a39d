//! A whole request to a model, or its whole reply, in any of the APIs.

use serde_json::Value;

use crate::import::{
    item::{Chain, Event, Item, at, has, id_at, take, take_list, text},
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
    let is_reply = !is_an_item && (holds_a_reply(entry) || is_request && is_conversation(at(entry, "steps")));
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
    // Gemini's Python library can make calls itself, and only this tells of them.
    let history = take_list(&mut entry, "automatic_function_calling_history");
    if !history.is_empty() {
        items.push(Item::Conversation(history.into_iter().map(Item::Message).collect()));
    }
    if is_reply {
        items.push(Item::Reply(reply(&mut entry)));
    }
    items.extend(answers_beside(entry));
    Some(items)
}

/// A log may keep the reply beside its request. Under an unknown key, it may instead be the reply that was hoped for.
fn answers_beside(mut entry: Value) -> Vec<Item> {
    let answers = ["response", "reply", "completion", "response_body", "result", "output"].map(|key| {
        let is_sure = matches!(key, "response" | "reply" | "completion") && at(&entry, key).is_object();
        (is_sure || is_an_answer(at(&entry, key))).then(|| Item::Reply(vec![Item::Part(take(&mut entry, key))]))
    });
    let others =
        entry.as_object().into_iter().flatten().filter(|(_, value)| is_an_answer(value) && unread::count(value) > 0);
    let lost = others
        .map(|_| Item::Lost("a reply with calls stands beside its messages, under a key that the lab does not know"));
    answers.into_iter().flatten().chain(lost).collect()
}

fn is_an_answer(value: &Value) -> bool {
    match value.as_array() {
        Some(list) => list.iter().any(is_an_answer),
        None => matches!(text(value, "role"), "assistant" | "model") || holds_a_reply(value),
    }
}

fn holds_a_reply(entry: &Value) -> bool {
    ["choices", "candidates", "output"].iter().any(|key| is_conversation(at(entry, key)))
        || has(entry, "/output/message")
}

fn is_conversation(list: &Value) -> bool {
    let is_message = |item: &Value| ["role", "type", "message", "delta", "content"].iter().any(|key| has(item, key));
    list.as_array().is_some_and(|items| items.iter().any(is_message))
}

/// Only the first of several choices is what happened next.
fn reply(entry: &mut Value) -> Vec<Item> {
    let mut items = vec![Item::begin(id_at(entry, "id"), None)];

    if has(entry, "id") && at(entry, "output").is_array() {
        items.push(Item::Event(Event::Reply(Chain {
            id: id_at(entry, "id"),
            follows: id_at(entry, "previous_response_id"),
        })));
    }
    let mut choices = [take_list(entry, "choices"), take_list(entry, "candidates")].into_iter().flatten();
    if let Some(mut first) = choices.next() {
        items.extend(["message", "content"].map(|key| Item::Part(take(&mut first, key))));
        items.push(Item::Part(first));
    }
    items.extend(choices.filter(|other| unread::count(other) > 0).map(|_| Item::Alternative));
    let parts = ["output", "steps"].map(|key| take_list(entry, key)).into_iter().flatten();
    items.extend(parts.chain([take(entry, "/output/message")]).map(Item::Part));
    items
}
