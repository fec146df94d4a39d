//! Anyone's own object that holds a conversation under some key, as a benchmark's results do.

use serde_json::Value;

use crate::import::item::{Item, has, text};

const DEEPEST: usize = 3;

/// What stands beside the conversation, such as a task's expected calls, is no part of it.
pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    entry.as_object_mut()?.values_mut().for_each(|value| find(value, DEEPEST, &mut items));
    (!items.is_empty()).then(|| {
        let tools =
            entry.get_mut("tools").and_then(Value::as_array_mut).into_iter().flatten().filter(|tool| tool.is_object());
        items.extend(tools.map(|tool| Item::Tool(tool.take(), None)));
        entry.take();
        items
    })
}

fn find(value: &mut Value, depth: usize, items: &mut Vec<Item>) {
    let is_message = |item: &Value| {
        !text(item, "role").is_empty()
            || has(item, "lc")
            || ["human", "ai", "function_call", "tool_use"].contains(&text(item, "type"))
            || has(item, "/message/role")
    };
    let holds_a_list = |key: &&str| {
        value
            .get(key)
            .and_then(Value::as_array)
            .is_some_and(|list| list.iter().any(|item| is_message(item) || has(item, "/content/role")))
    };
    if ["messages", "contents", "input", "choices", "candidates", "output"].iter().any(holds_a_list) {
        return items.push(Item::Message(value.take()));
    }
    if text(value, "role") == "assistant" {
        return items.push(Item::Reply(vec![Item::Part(value.take())]));
    }
    match value {
        Value::Array(list) if list.iter().any(is_message) => {
            items.push(Item::Conversation(list.drain(..).map(Item::Message).collect()))
        }

        Value::Array(list) if depth > 0 => list.iter_mut().for_each(|item| find(item, depth - 1, items)),
        Value::Object(keys) if depth > 0 => keys.values_mut().for_each(|inner| find(inner, depth - 1, items)),
        _ => {}
    }
}
