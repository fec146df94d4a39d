//! Waiting, and sharing the browser's time.

use js_sys::{Date, Math, Promise};
use leptos::prelude::{document, window};
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;

/// The time in microseconds. The last three digits are random, so that two tabs get different ones.
pub fn unique_time() -> u64 {
    ((Date::now() + Math::random()) * 1_000.0) as u64
}

/// A hidden tab paints nothing, so it does not wait for that.
pub async fn next_paint() {
    if !document().hidden() {
        let frame = Promise::new(&mut |wake, _| drop(window().request_animation_frame(&wake)));
        let _ = JsFuture::from(frame).await;
    }
    next_task().await;
}

/// Lets Leptos draw, and the browser handle input. A timer would do the same, but waits at least 4 ms.
pub async fn next_task() {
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
