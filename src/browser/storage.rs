//! What is kept between visits, where the browser allows it.

use std::cell::RefCell;

use broker_engine::json;
use leptos::prelude::window;
use serde_json::{Map, Value};
use web_sys::Storage;

thread_local! {
    /// What the browser refused to keep. It lasts until the page closes.
    static REFUSED: RefCell<Map<String, Value>> = RefCell::default();
}

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

fn full(key: &str) -> String {
    format!("execution-broker-lab/{key}")
}

pub fn load(key: &str) -> Option<Value> {
    let stored = || json::read(storage()?.get_item(&full(key)).ok()??.as_bytes()).ok();
    REFUSED.with_borrow(|refused| refused.get(key).cloned()).or_else(stored)
}

/// Returns whether it will survive a reload.
pub fn save(key: &str, value: &Value) -> bool {
    let is_kept = storage().is_some_and(|storage| storage.set_item(&full(key), &value.to_string()).is_ok());
    REFUSED.with_borrow_mut(|refused| {
        if is_kept { refused.shift_remove(key) } else { refused.insert(key.into(), value.clone()) }
    });
    is_kept
}

pub fn works() -> bool {
    save("probe", &Value::Null) && storage().is_some_and(|storage| storage.remove_item(&full("probe")).is_ok())
}

/// Hears when another tab saves anything.
pub fn on_change(mut handler: impl FnMut() + 'static) {
    super::listen(&window(), "storage", Box::new(move |_| handler()));
}
