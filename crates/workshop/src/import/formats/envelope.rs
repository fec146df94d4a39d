//! A client's line around one message, as Cursor and Pi write it.

use serde_json::Value;

use crate::import::item::{Item, at, id_at, take, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    let key = ["message", "payload"].into_iter().find(|key| at(entry, key).is_object())?;
    let mut message = take(entry, key);
    if let Some(keys) = message.as_object_mut().filter(|_| !text(entry, "role").is_empty()) {
        keys.entry("role").or_insert(at(entry, "role").clone());
    }
    Some(vec![Item::begin(id_at(entry, "id"), id_at(entry, "timestamp")), Item::Part(message)])
}
