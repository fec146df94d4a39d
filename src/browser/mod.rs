//! The only module that touches browser APIs. A browser may refuse any of them, and the lab must carry on.

pub mod address;
pub mod files;
pub mod frame;
pub mod storage;

use js_sys::{Date, Promise};
use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Event, EventTarget, HtmlDialogElement, HtmlElement, MessageChannel};

/// The page's own source, taken before the lab draws anything. The loading text is then removed.
pub fn take_own_file() -> String {
    let source = document().document_element().map(|root| root.outer_html()).unwrap_or_default();
    document().get_element_by_id("loading").inspect(|loading| loading.remove());
    format!("<!doctype html>\n{source}\n")
}

/// Listens for as long as the page lives.
fn listen(target: &EventTarget, name: &str, handler: Box<dyn FnMut(Event)>) {
    let _ = target.add_event_listener_with_callback(name, Closure::wrap(handler).into_js_value().unchecked_ref());
}

pub fn set_theme(theme: &str) {
    document().document_element().map(|root| root.set_attribute("data-theme", theme));
}

/// Calls `act` on the element with this id, once the view that holds it has been drawn.
fn once_drawn(id: &str, act: Box<dyn FnOnce(HtmlElement)>) {
    let id = id.to_owned();
    spawn(async move {
        next_task().await;
        document().get_element_by_id(&id).map(JsCast::unchecked_into).map(act);
    });
}

pub fn focus(id: &str) {
    once_drawn(id, Box::new(|element| drop(element.focus())));
}

/// Moves the focus, and scrolls to the element's top: for content that has just replaced what was there.
pub fn go_to(id: &str) {
    focus(id);
    once_drawn(id, Box::new(|element| element.scroll_into_view()));
}

pub fn measure_height(id: &str, report: impl FnOnce(i32) + 'static) {
    once_drawn(id, Box::new(|element| report(element.offset_height())));
}

pub fn set_modal(id: &str, is_open: bool) {
    match document().get_element_by_id(id).map(JsCast::unchecked_into::<HtmlDialogElement>) {
        Some(dialog) if is_open => drop(dialog.show_modal()),
        Some(dialog) => dialog.close(),
        None => {}
    }
}

pub fn print() {
    let _ = window().print();
}

/// Returns whether the text reached the clipboard.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub fn spawn(work: impl Future<Output = ()> + 'static) {
    // Boxed, so that one copy of the spawning code serves every caller.
    let work: std::pin::Pin<Box<dyn Future<Output = ()>>> = Box::pin(work);
    wasm_bindgen_futures::spawn_local(work);
}

pub async fn sleep(milliseconds: i32) {
    let timer = Promise::new(&mut |wake, _| {
        drop(window().set_timeout_with_callback_and_timeout_and_arguments_0(&wake, milliseconds))
    });
    let _ = JsFuture::from(timer).await;
}

pub fn after_paint(act: Box<dyn FnOnce()>) {
    spawn(async move {
        let frame = Promise::new(&mut |wake, _| drop(window().request_animation_frame(&wake)));
        let _ = JsFuture::from(frame).await;
        next_task().await;
        act();
    });
}

/// Lets the browser handle input and paint. A timer would do the same, but waits at least 4 ms.
async fn next_task() {
    let Ok(channel) = MessageChannel::new() else { return };
    let message = Promise::new(&mut |wake, _| channel.port1().set_onmessage(Some(&wake)));
    let _ = channel.port2().post_message(&0.into());
    let _ = JsFuture::from(message).await;
    channel.port1().close();
}

/// Cuts long work into slices that each fit in a frame.
pub struct Slices(f64);

impl Slices {
    pub fn start() -> Self {
        Self(Date::now())
    }

    /// Returns whether it gave way, which is a good moment to show progress.
    pub async fn give_way_if_due(&mut self) -> bool {
        const SLICE_MILLISECONDS: f64 = 12.0;
        let is_due = Date::now() - self.0 >= SLICE_MILLISECONDS;
        if is_due {
            next_task().await;
            *self = Self::start();
        }
        is_due
    }
}
