//! A clicker's keys, and a slide that fits its screen.

use leptos::{
    ev,
    prelude::{event_target, on_cleanup, window_event_listener},
};
use web_sys::{Element, HtmlElement};

/// At this scale, a slide's smallest text is 16 pixels.
const LEGIBLE: f64 = 1.34;

/// Hears a clicker until the calling component goes. `step` is told whether the way is forwards.
pub fn on_clicker(step: impl Fn(bool) + 'static) {
    let listener = window_event_listener(ev::keydown, move |event| {
        let is_on = |selector| event_target::<Element>(&event).matches(selector).unwrap_or_default();
        let is_forwards = match event.key().as_str() {
            _ if super::open_dialog().is_some() => return,
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() || event.repeat() => return,
            "PageDown" => true,
            "PageUp" => false,
            // After a gate is switched or explained, Space must go on as it did before. So here Enter switches one.
            " " if !is_on("a, button:not(.explain *), summary, input:not([type=checkbox]), select") => true,
            "Enter" if is_on("[type=checkbox]") => return event_target::<HtmlElement>(&event).click(),
            "ArrowRight" | "ArrowDown" if !is_on("[type=range], select") => true,
            "ArrowLeft" | "ArrowUp" if !is_on("[type=range], select") => false,
            _ => return,
        };
        event.prevent_default();
        step(is_forwards);
    });
    on_cleanup(move || listener.remove());
}

/// Keeps a slide as large as its screen allows, until the calling component goes.
pub fn keep_fitted(slide: &HtmlElement, screen: &Element) {
    for watched in [slide, screen] {
        let (slide, screen) = (slide.clone(), screen.clone());
        super::watch_size(watched, move |_| {
            let room = |outer: i32, inner: i32| f64::from(outer) / f64::from(inner.max(1));
            // What a person unfolds has no limit, so it scrolls rather than shrinks.
            let is_unfolded = slide.query_selector("details[open]").is_ok_and(|fold| fold.is_some());
            let least = if is_unfolded { LEGIBLE } else { 0.0 };
            let scale = room(screen.client_width(), slide.offset_width())
                .min(room(screen.client_height(), slide.offset_height()).max(least));
            let _ = slide.style().set_property("scale", &scale.to_string());
        });
    }
}
