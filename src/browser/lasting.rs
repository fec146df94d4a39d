//! How long things last: the browser's storage, and the page itself.

use js_sys::{Date, Promise};
use leptos::{
    ev,
    prelude::{window, window_event_listener},
};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::StorageManager;

/// Asks the browser not to clear the lab's storage by itself. Returns whether it agrees.
pub async fn ask_to_persist() -> bool {
    is_granted(StorageManager::persist).await
}

pub async fn is_persisted() -> bool {
    is_granted(StorageManager::persisted).await
}

async fn is_granted(ask: fn(&StorageManager) -> Result<Promise, JsValue>) -> bool {
    let Ok(answer) = ask(&window().navigator().storage()) else { return false };
    JsFuture::from(answer).await.is_ok_and(|answer| answer.is_truthy())
}

/// The date so many days from now, in words.
pub fn date_in(days: u32) -> String {
    let date = Date::new_0();
    date.set_date(date.get_date() + days);
    date.to_date_string().into()
}

/// Has the browser ask before the page closes or reloads, whenever that would lose something.
pub fn ask_before_leaving(would_lose: impl Fn() -> bool + 'static) {
    window_event_listener(ev::beforeunload, move |event| {
        if would_lose() {
            event.prevent_default();
            // Chrome before 119 asks only if this is set.
            event.set_return_value("true");
        }
    });
}

/// The last moment at which the page can do anything.
pub fn on_leaving(act: impl Fn() + 'static) {
    window_event_listener(ev::pagehide, move |_| act());
}
