//! Messages between a framed lab and the `<broker-lab>` element that holds it.

use js_sys::{JSON, Object};
use leptos::prelude::{document, window};
use serde_json::Value;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{MessageEvent, ResizeObserver, Window};

fn host() -> Option<Window> {
    window().parent().ok().flatten().filter(|parent| *parent != window())
}

/// Any site may embed the lab, and all that it sends is synthetic, so the host's origin does not matter.
pub fn tell_host(kind: &str, value: &Value) {
    if let Some(host) = host()
        && let Ok(message) = JSON::parse(&format!(r#"{{"type":"broker-lab:{kind}","value":{value}}}"#))
    {
        let _ = host.post_message(&message, "*");
    }
}

/// Calls `open` with each fragment that the host, and no other window, asks for.
pub fn on_host_link(mut open: impl FnMut(&str) + 'static) {
    let on_message = move |event: web_sys::Event| {
        let message: &MessageEvent = event.unchecked_ref();
        if message.source().zip(host()).is_some_and(|(source, host)| Object::is(&source, &host))
            && let Some(fragment) =
                message.data().as_string().as_deref().and_then(|text| text.strip_prefix("broker-lab:open#"))
        {
            open(fragment);
        }
    };
    super::listen(&window(), "message", Box::new(on_message));
}

/// Keeps the host told of the content's height. The body's own height never depends on the frame's.
pub fn report_height() {
    let Some(body) = document().body() else { return };
    let measured = body.clone();
    let report = move || tell_host("height", &(measured.get_bounding_client_rect().height().ceil() as u32).into());
    // Browsers may not run observers in a frame that is out of sight.
    let first_report = report.clone();
    super::spawn(async move { first_report() });
    if let Ok(observer) = ResizeObserver::new(Closure::<dyn FnMut()>::new(report).into_js_value().unchecked_ref()) {
        observer.observe(&body);
    }
}
