//! Small texts by key, which the browser writes at once.

use leptos::prelude::window;
use web_sys::Storage;

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

/// Each key that starts like this, with its text.
pub fn starting_with(start: &str) -> Vec<(String, String)> {
    let Some(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or_default()).filter_map(|index| storage.key(index).ok()?);
    let with_text = |key: String| storage.get_item(&key).ok()?.map(|text| (key, text));
    keys.filter(|key| key.starts_with(start)).filter_map(with_text).collect()
}

/// Returns whether that took.
pub fn set(key: &str, text: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(key, text).is_ok())
}

pub fn remove(key: &str) {
    let _ = storage().map(|storage| storage.remove_item(key));
}

/// Removes a key, unless its text has changed since it was read.
pub fn remove_if_still(key: &str, text: &str) {
    if storage().and_then(|storage| storage.get_item(key).ok()?).as_deref() == Some(text) {
        remove(key);
    }
}
