//! Messages between a framed lab and the `<broker-lab>` element that holds it.

use js_sys::{JSON, Object};
use leptos::{
    ev,
    prelude::{document, event_target, window, window_event_listener},
    task::spawn_local,
};
use serde_json::{Value, json};
use web_sys::{Element, Window};

fn host() -> Option<Window> {
    window().parent().ok().flatten().filter(|parent| *parent != window())
}

pub fn is_framed() -> bool {
    host().is_some()
}

/// Any site may embed the lab, and all that it sends is synthetic, so the host's origin does not matter.
fn post(message: &Value) {
    if let Some((host, message)) = host().zip(JSON::parse(&message.to_string()).ok()) {
        let _ = host.post_message(&message, "*");
    }
}

pub fn tell_host(kind: &str, value: &Value) {
    post(&json!({ "type": format!("broker-lab:{kind}"), "value": value }));
}

/// Calls `act` with the fragment of each such message from the host, and from no other window.
pub fn on_host_message(kind: &str, act: impl Fn(&str) + 'static) {
    let prefix = format!("broker-lab:{kind}#");
    window_event_listener(ev::message, move |message| {
        if message.source().zip(host()).is_some_and(|(source, host)| Object::is(&source, &host))
            && let Some(fragment) = message.data().as_string().as_deref().and_then(|text| text.strip_prefix(&prefix))
        {
            act(fragment);
        }
    });
}

/// Keeps the host told of the content's size. The body's own height never depends on the frame's.
pub fn report_height() {
    let Some(body) = document().body() else { return };
    let report = |body: &Element| {
        post(&json!({ "type": "broker-lab:height", "value": super::height_of(body), "width": body.client_width() }))
    };
    super::watch_size(&body, report);
    // Browsers may not run observers in a frame that is out of sight.
    spawn_local(async move { report(&body) });
}

/// A slide deck must still turn its pages while the focus is in a figure.
pub fn pass_on_unused_keys() {
    window_event_listener(ev::keydown, |event| {
        let is_on = |selector| event_target::<Element>(&event).matches(selector).unwrap_or_default();
        let is_used = match event.key().as_str() {
            "Tab" => true,
            "PageUp" | "PageDown" => is_on("textarea, select, [type=range]"),
            " " | "Enter" => is_on("a, button, summary, input, select, textarea"),
            _ => is_on("input:not([type=checkbox]), select, textarea"),
        };
        if !is_used && !event.default_prevented() {
            let key = json!({
                "key": event.key(), "code": event.code(), "keyCode": event.key_code(), "shiftKey": event.shift_key(),
                "ctrlKey": event.ctrl_key(), "altKey": event.alt_key(), "metaKey": event.meta_key(),
            });
            tell_host("key", &key);
        }
    });
}
