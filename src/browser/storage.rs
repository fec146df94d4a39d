//! What is kept between visits: texts by key, where the browser allows it.
//!
//! A small text goes to `localStorage`, which has it at once. A large one goes to IndexedDB, which has the room. That is
//! read whole before the lab starts, so no reader has to wait.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use js_sys::JsString;
use leptos::{
    ev,
    prelude::{window, window_event_listener},
};
use wasm_bindgen_futures::spawn_local;
use web_sys::Storage;

use super::database::Database;

const PREFIX: &str = "execution-broker-lab/";
/// IndexedDB tells other tabs nothing, so a key that changed there is put here for a moment.
const NEWS_KEY: &str = "execution-broker-lab-news";
const LARGE_BYTES: usize = 100_000;

#[derive(Default)]
struct Texts {
    database: Option<Rc<Database>>,
    /// What the database holds.
    large: BTreeMap<String, JsString>,
    /// What is on its way to the database, or was refused. This tab has it all the same.
    unsaved: BTreeMap<String, Rc<JsString>>,
    refused: BTreeSet<String>,
    listeners: Vec<(String, Rc<dyn Fn()>)>,
}

thread_local! {
    static TEXTS: RefCell<Texts> = RefCell::default();
}

fn local() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

fn database() -> Option<Rc<Database>> {
    TEXTS.with_borrow(|texts| texts.database.clone())
}

/// Reads the large texts, and from then on follows other tabs.
pub async fn start() {
    window_event_listener(ev::storage, |event| match (event.key(), event.new_value()) {
        (Some(key), Some(changed)) if key == NEWS_KEY => spawn_local(read_again(changed)),
        (Some(key), _) => key.strip_prefix(PREFIX).into_iter().for_each(follow_other_tab),
        (None, _) => {}
    });
    if let Ok(database) = Database::open().await
        && let Ok(large) = database.read_all().await
    {
        TEXTS.with_borrow_mut(|texts| {
            (texts.database, texts.large) = (Some(database.into()), large.into_iter().collect())
        });
    }
}

pub fn load(key: &str) -> Option<String> {
    TEXTS.with_borrow(|texts| {
        let unsaved = texts.unsaved.get(key).map(|text| String::from(&**text));
        unsaved.or_else(|| load_small(key)).or_else(|| texts.large.get(key).map(String::from))
    })
}

/// Only what `localStorage` has, which is quick however large the rest is.
pub fn load_small(key: &str) -> Option<String> {
    local()?.get_item(&format!("{PREFIX}{key}")).ok()?
}

pub fn save(key: &str, text: &str) {
    let save_small = |local: Storage| local.set_item(&format!("{PREFIX}{key}"), text).is_ok();
    if text.len() < LARGE_BYTES && local().is_some_and(save_small) {
        remove_large(key);
    } else {
        let text = Rc::new(JsString::from(text));
        TEXTS.with_borrow_mut(|texts| texts.unsaved.insert(key.into(), text.clone()));
        spawn_local(save_large(key.into(), text));
    }
    tell_listeners(key);
}

pub fn remove(key: &str) {
    remove_small(key);
    remove_large(key);
    tell_listeners(key);
}

/// The keys in use that start like this.
pub fn keys(start: &str) -> BTreeSet<String> {
    let mut keys: BTreeSet<_> =
        TEXTS.with_borrow(|texts| texts.large.keys().chain(texts.unsaved.keys()).cloned().collect());
    if let Some(local) = local() {
        let own = |index| Some(local.key(index).ok()??.strip_prefix(PREFIX)?.to_owned());
        keys.extend((0..local.length().unwrap_or_default()).filter_map(own));
    }
    keys.retain(|key| key.starts_with(start));
    keys
}

/// Whether what is saved under this key will survive a reload.
pub fn keeps(key: &str) -> bool {
    (local().is_some() || database().is_some()) && !TEXTS.with_borrow(|texts| texts.refused.contains(key))
}

/// The keys whose newest text only this tab has.
pub fn unsaved_keys() -> Vec<String> {
    TEXTS.with_borrow(|texts| texts.unsaved.keys().cloned().collect())
}

/// Hears of each change, by any tab, to a key that starts like this.
pub fn on_change(start: &str, listener: impl Fn() + 'static) {
    TEXTS.with_borrow_mut(|texts| texts.listeners.push((start.into(), Rc::new(listener))));
}

async fn save_large(key: String, text: Rc<JsString>) {
    let is_newest =
        || TEXTS.with_borrow(|texts| texts.unsaved.get(&key).is_some_and(|newest| Rc::ptr_eq(newest, &text)));
    let is_saved = match database() {
        Some(database) if is_newest() => database.write(&key, Some(&text)).await.unwrap_or(false),
        _ => false,
    };
    if !is_newest() {
        return;
    }
    if is_saved {
        TEXTS.with_borrow_mut(|texts| {
            texts.unsaved.remove(&key);
            texts.refused.remove(&key);
            texts.large.insert(key.clone(), JsString::clone(&text));
        });
        tell_other_tabs(&key);
        remove_small(&key);
    } else {
        TEXTS.with_borrow_mut(|texts| texts.refused.insert(key.clone()));
    }
    tell_listeners(&key);
}

fn remove_small(key: &str) {
    let _ = local().map(|local| local.remove_item(&format!("{PREFIX}{key}")));
}

fn remove_large(key: &str) {
    let was_large = TEXTS.with_borrow_mut(|texts| {
        texts.refused.remove(key);
        texts.unsaved.remove(key).is_some() | texts.large.remove(key).is_some()
    });
    if let Some(database) = database().filter(|_| was_large) {
        let key = key.to_owned();
        spawn_local(async move {
            let _ = database.write(&key, None).await;
            tell_other_tabs(&key);
        });
    }
}

fn tell_other_tabs(key: &str) {
    let _ = local().map(|local| local.set_item(NEWS_KEY, key).and_then(|()| local.remove_item(NEWS_KEY)));
}

async fn read_again(key: String) {
    let Some(database) = database() else { return };
    let Ok(text) = database.read(&key).await else { return };
    TEXTS.with_borrow_mut(|texts| match text {
        Some(text) => texts.large.insert(key.clone(), text),
        None => texts.large.remove(&key),
    });
    tell_listeners(&key);
}

/// A text that has just left `localStorage` may have grown, and be in the database now.
fn follow_other_tab(key: &str) {
    if load_small(key).is_some() || database().is_none() {
        tell_listeners(key)
    } else {
        spawn_local(read_again(key.into()))
    }
}

/// Not at once, since the listener may be the one who is saving.
fn tell_listeners(key: &str) {
    for (start, listener) in TEXTS.with_borrow(|texts| texts.listeners.clone()) {
        if key.starts_with(&start) {
            spawn_local(async move { listener() });
        }
    }
}
