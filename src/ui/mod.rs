//! The few pieces that every view is built from.
//!
//! They are plain functions over boxed closures, since each generic instance costs wasm bytes.

mod inputs;
mod layout;
mod share;

use std::sync::atomic::{AtomicUsize, Ordering};

use broker_engine::{Part, Sentence};
pub use inputs::*;
pub use layout::*;
use leptos::prelude::*;
pub use share::*;

/// Draws again whenever a signal that `draw` reads changes. Focus inside it is lost, so keep inputs outside.
pub fn live(draw: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    live_boxed(Box::new(draw))
}

fn live_boxed(draw: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
    (move || draw()).into_any()
}

/// Draws only while the condition holds, and only once for each stretch that it does.
pub fn when(
    condition: impl Fn() -> bool + Send + Sync + 'static,
    draw: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    when_boxed(memo_flag(condition), Box::new(draw))
}

pub fn memo_flag(condition: impl Fn() -> bool + Send + Sync + 'static) -> Memo<bool> {
    memo_flag_boxed(Box::new(condition))
}

fn memo_flag_boxed(condition: Box<dyn Fn() -> bool + Send + Sync>) -> Memo<bool> {
    Memo::new(move |_| condition())
}

fn when_boxed(holds: Memo<bool>, draw: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
    live(move || if holds.get() { untrack(&draw) } else { nothing() })
}

pub fn all(views: impl IntoIterator<Item = AnyView>) -> AnyView {
    Vec::from_iter(views).into_any()
}

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn text(words: impl Into<String>) -> AnyView {
    words.into().into_any()
}

pub fn live_text(words: impl Fn() -> String + Send + 'static) -> AnyView {
    live(move || text(words()))
}

pub fn code(value: impl Into<String>) -> AnyView {
    let value = value.into();
    view! { <code>{value}</code> }.into_any()
}

pub fn sentence(sentence: &Sentence) -> AnyView {
    all(sentence.parts().iter().map(|part| match part {
        Part::Words(words) => text(words),
        Part::Quoted(value) => code(value),
    }))
}

pub fn unique_id() -> String {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    format!("id-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

pub fn effect(run: impl Fn() + 'static) {
    let run: Box<dyn Fn()> = Box::new(run);
    effect_boxed(run);
}

fn effect_boxed(run: Box<dyn Fn()>) {
    Effect::new(move |_| run());
}
