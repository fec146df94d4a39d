//! A line of a batch's results, from OpenAI or Anthropic. Each answers a request of its own.

use serde_json::Value;

use crate::import::item::{Item, has, take};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    let key =
        ["/result/message", "/response/body"].into_iter().find(|key| has(entry, "custom_id") && has(entry, key))?;
    Some(vec![Item::Conversation(Vec::new()), Item::Reply(vec![Item::Part(take(entry, key))])])
}
