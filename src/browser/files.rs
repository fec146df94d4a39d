//! Files in and out, with no request.

use broker_engine::{InputError, json};
use broker_teaching::{Archive, HandIns};
pub use gloo_file::File;
use gloo_file::{Blob, FileList, ObjectUrl, futures::read_as_bytes};
use gloo_timers::callback::Timeout;
use js_sys::{Array, Function, Promise, Reflect};
use leptos::{
    ev,
    prelude::{document, window_event_listener},
    task::spawn_local,
};
use serde_json::Value;
use wasm_bindgen::{JsCast, JsValue, prelude::wasm_bindgen};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DataTransfer, Element, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry, HtmlAnchorElement,
    HtmlInputElement, XmlSerializer,
};

#[wasm_bindgen]
extern "C" {
    /// The page's own source, as the loader kept it.
    #[wasm_bindgen(js_name = ownFile)]
    pub fn this_page() -> String;
}

pub fn download(name: &str, media_type: &str, content: &str) {
    download_bytes(name, media_type, content.as_bytes());
}

pub fn download_bytes(name: &str, media_type: &str, content: &[u8]) {
    let url = ObjectUrl::from(Blob::new_with_options(content, Some(media_type)));
    let Ok(anchor) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) else { return };
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    // Dropping the URL revokes it, and the browser may not have started to read it yet.
    Timeout::new(60_000, move || drop(url)).forget();
}

pub fn download_json(name: &str, document: &Value) {
    download(name, "application/json", &json::pretty(document));
}

pub fn download_svg(name: &str, svg: &Element) {
    if let Ok(text) = XmlSerializer::new().and_then(|serializer| serializer.serialize_to_string(svg)) {
        download(name, "image/svg+xml", &text);
    }
}

pub fn download_this_page() {
    download("index.html", "text/html", &this_page());
}

/// Starts to read at once. It stops one byte past the limit, which is enough for a reader to refuse the file.
pub fn read(file: &Blob, limit: usize) -> impl Future<Output = Result<Vec<u8>, InputError>> + use<> {
    let reading = read_as_bytes(&file.slice(0, limit as u64 + 1));
    async { reading.await.map_err(|_| unreadable()) }
}

fn unreadable() -> InputError {
    InputError::new("the browser could not read it").advise("If it is a folder, press “Choose a folder” in Teach.")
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

/// The files in a folder that was picked, each named by its path.
pub fn take_picked_folder(input: &HtmlInputElement) -> Vec<File> {
    let named = |file: &File| {
        let file: &web_sys::File = file.as_ref();
        named_by_path(&Reflect::get(file, &"webkitRelativePath".into()).ok()?.as_string()?, file.clone().into())
    };
    take_picked(input).iter().filter_map(named).collect()
}

fn named_by_path(path: &str, content: web_sys::Blob) -> Option<File> {
    (!Archive::is_clutter(path)).then(|| File::new(path.trim_start_matches('/'), Blob::from(content)))
}

/// A dropped folder gives the files in it, each named by its path.
pub fn on_drop(handler: impl Fn(Vec<File>) + Copy + 'static) {
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, move |event| {
        let Some(dropped) = event.data_transfer() else { return };
        let (files, entries) = (listed(dropped.files()), entries(&dropped));
        if files.is_empty() {
            return;
        }
        event.prevent_default();
        if entries.iter().any(FileSystemEntry::is_directory) {
            // Chromium lists no folder for a page that was opened from disk. Then the folder gets a row that says what to do.
            spawn_local(async move { handler(files_in(entries).await.unwrap_or(files)) });
        } else {
            handler(files);
        }
    });
}

fn entries(dropped: &DataTransfer) -> Vec<FileSystemEntry> {
    let items = dropped.items();
    (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?).collect()
}

/// Stops one file past the limit.
async fn files_in(mut entries: Vec<FileSystemEntry>) -> Option<Vec<File>> {
    let (mut files, mut next) = (Vec::new(), 0);
    while let Some(entry) = entries.get(next).filter(|_| files.len() <= HandIns::MAX_ITEMS).cloned() {
        next += 1;
        if entry.is_directory() {
            let reader = entry.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
            let mut list = |done, failed| drop(reader.read_entries_with_callback_and_callback(&done, &failed));
            // A listing comes in batches, and ends with an empty one.
            loop {
                let batch: Array = answer(&mut list).await?.unchecked_into();
                if batch.length() == 0 {
                    break;
                }
                entries.extend(batch.iter().map(JsCast::unchecked_into));
            }
        } else {
            let file: &FileSystemFileEntry = entry.unchecked_ref();
            let content = answer(&mut |done, failed| file.file_with_callback_and_callback(&done, &failed)).await?;
            files.extend(named_by_path(&entry.full_path(), content.unchecked_into()));
        }
    }
    Some(files)
}

/// What a browser call with a callback for success, and one for failure, gives.
async fn answer(mut call: &mut dyn FnMut(Function, Function)) -> Option<JsValue> {
    JsFuture::from(Promise::new(&mut call)).await.ok()
}
