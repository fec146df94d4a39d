//! The only module that touches browser APIs. A browser may refuse any of them, and the lab must carry on.

pub mod database;
pub mod files;
pub mod focus;
pub mod frame;
pub mod history;
mod home;
pub mod lasting;
pub mod local_storage;
pub mod other_tabs;
pub mod projector;
pub mod steady;
pub mod timing;

pub use home::Home;
use leptos::prelude::{document, on_cleanup, window};
use send_wrapper::SendWrapper;
use wasm_bindgen::{JsCast, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlDialogElement, HtmlTemplateElement, ResizeObserver};

/// After a panic nothing in the lab can be trusted to draw, so the message stands ready in `index.html`.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        close_dialog();
        if let (Some(body), Some(message)) = (document().body(), document().get_element_by_id("panicked")) {
            let _ = body.prepend_with_node_1(&message.unchecked_into::<HtmlTemplateElement>().content());
        }
    }));
}

pub fn remove_loading_text() {
    if let Some(loading) = document().get_element_by_id("loading") {
        loading.remove();
    }
}

pub fn set_theme(theme: &str) {
    if let Some(root) = document().document_element() {
        let _ = root.set_attribute("data-theme", theme);
    }
}

fn open_dialog() -> Option<HtmlDialogElement> {
    document().query_selector("dialog[open]").ok()?.map(JsCast::unchecked_into)
}

pub fn close_dialog() {
    if let Some(dialog) = open_dialog() {
        dialog.close();
    }
}

/// Eight hexadecimal digits.
pub fn random_id() -> String {
    format!("{:08x}", history::new_id())
}

pub fn print() {
    let _ = window().print();
}

/// Returns whether the text reached the clipboard.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub fn height_of(element: &Element) -> u32 {
    element.get_bounding_client_rect().height().ceil() as u32
}

/// Returns whether the browser did: a sandbox may forbid it.
pub fn open_in_new_tab(address: &str) -> bool {
    let tab = window().open_with_url_and_target(address, "_blank").ok().flatten();
    tab.inspect(|tab| _ = tab.set_opener(&wasm_bindgen::JsValue::NULL)).is_some()
}

pub fn window_width() -> f64 {
    window().inner_width().ok().and_then(|width| width.as_f64()).unwrap_or_default()
}

pub fn prefers_reduced_motion() -> bool {
    window().match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|query| query.matches())
}

/// Reports an element's height whenever it changes, until the calling component goes.
pub fn watch_height(element: &Element, report: impl Fn(u32) + 'static) {
    watch_size(element, move |element| report(height_of(element)));
}

/// Calls back after layout and before paint whenever an element's size changes, until the calling component goes.
pub fn watch_size(element: &Element, on_resize: impl Fn(&Element) + 'static) {
    let watched = element.clone();
    let on_resize = Closure::<dyn Fn()>::new(move || on_resize(&watched)).into_js_value();
    let Ok(observer) = ResizeObserver::new(on_resize.unchecked_ref()) else { return };
    observer.observe(element);
    let observer = SendWrapper::new(observer);
    on_cleanup(move || observer.disconnect());
}
