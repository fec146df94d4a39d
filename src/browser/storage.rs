//! What is kept between visits, where the browser allows it.

use broker_engine::json;
use leptos::prelude::window;
use serde_json::Value;
use web_sys::Storage;

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

fn full(key: &str) -> String {
    format!("execution-broker-lab/{key}")
}

pub fn load(key: &str) -> Option<Value> {
    json::read(storage()?.get_item(&full(key)).ok()??.as_bytes()).ok()
}

/// Returns whether it was kept.
pub fn save(key: &str, value: &Value) -> bool {
    storage().is_some_and(|storage| storage.set_item(&full(key), &value.to_string()).is_ok())
}

pub fn works() -> bool {
    save("probe", &Value::Null) && storage().is_some_and(|storage| storage.remove_item(&full("probe")).is_ok())
}
