//! Files in and out, with no request.

use broker_engine::{InputError, MAX_FILE_BYTES, json};
pub use gloo_file::File;
use gloo_file::{Blob, FileList, ObjectUrl, futures::read_as_bytes};
use js_sys::Promise;
use leptos::{
    ev,
    prelude::{document, window_event_listener},
    task::spawn_local,
};
use serde_json::Value;
use wasm_bindgen::{JsCast, prelude::wasm_bindgen};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlAnchorElement, HtmlInputElement};

#[wasm_bindgen]
extern "C" {
    /// The page's own source, as the loader kept it.
    #[wasm_bindgen(js_name = ownFile)]
    fn own_file() -> Promise;
}

pub fn download(name: &str, media_type: &str, content: &str) {
    let url = ObjectUrl::from(Blob::new_with_options(content, Some(media_type)));
    let Ok(anchor) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) else { return };
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    // Dropping the URL revokes it, and the browser may not have started to read it yet.
    spawn_local(async move {
        super::timing::sleep(60_000).await;
        drop(url);
    });
}

pub fn download_json(name: &str, document: &Value) {
    download(name, "application/json", &json::pretty(document));
}

pub fn download_this_page() {
    spawn_local(async {
        if let Some(source) = JsFuture::from(own_file()).await.ok().and_then(|source| source.as_string()) {
            download("index.html", "text/html", &source);
        }
    });
}

/// Starts to read at once. It stops one byte past the limit, which is enough for the engine to refuse the file.
pub fn read(file: &File) -> impl Future<Output = Result<Vec<u8>, InputError>> + use<> {
    read_up_to(file, MAX_FILE_BYTES)
}

pub fn read_up_to(file: &File, limit: usize) -> impl Future<Output = Result<Vec<u8>, InputError>> + use<> {
    let whole: &Blob = file;
    let reading = read_as_bytes(&whole.slice(0, limit as u64 + 1));
    async { reading.await.map_err(|_| InputError::new("the browser could not read it")) }
}

fn listed(files: Option<web_sys::FileList>) -> Vec<File> {
    files.map(|files| FileList::from(files).to_vec()).unwrap_or_default()
}

/// The files that were picked. The input is cleared, so that the same file can be picked again.
pub fn take_picked(input: &HtmlInputElement) -> Vec<File> {
    let files = listed(input.files());
    input.set_value("");
    files
}

pub fn on_drop(handler: impl Fn(Vec<File>) + 'static) {
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, move |event| {
        let files = listed(event.data_transfer().and_then(|dropped| dropped.files()));
        if !files.is_empty() {
            event.prevent_default();
            handler(files);
        }
    });
}
