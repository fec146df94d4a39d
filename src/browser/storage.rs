//! What is kept between visits, where the browser allows it.

use leptos::{
    ev,
    prelude::{window, window_event_listener},
};
use web_sys::Storage;

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

fn full(key: &str) -> String {
    format!("execution-broker-lab/{key}")
}

pub fn load(key: &str) -> Option<String> {
    storage()?.get_item(&full(key)).ok()?
}

/// Returns whether it will survive a reload.
pub fn save(key: &str, text: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&full(key), text).is_ok())
}

pub fn remove(key: &str) {
    let _ = storage().map(|storage| storage.remove_item(&full(key)));
}

/// The keys in use that start like this.
pub fn keys(start: &str) -> Vec<String> {
    let Some(storage) = storage() else { return Vec::new() };
    let own = |index| Some(storage.key(index).ok()??.strip_prefix(&full(""))?.to_owned());
    (0..storage.length().unwrap_or_default()).filter_map(own).filter(|key| key.starts_with(start)).collect()
}

pub fn is_allowed() -> bool {
    storage().is_some()
}

/// Hears when another tab saves under this key.
pub fn on_change(key: &str, handler: impl Fn() + 'static) {
    let key = full(key);
    window_event_listener(ev::storage, move |event| {
        if event.key().is_some_and(|changed| changed == key) {
            handler();
        }
    });
}
