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

/// A piece of a view. It is one pointer wide, so passing it around takes far less code than an `AnyView`.
pub struct Node(Box<AnyView>);

impl IntoRender for Node {
    type Output = AnyView;

    fn into_render(self) -> AnyView {
        *self.0
    }
}

pub trait IntoNode: IntoAny + Sized {
    fn node(self) -> Node {
        Node(Box::new(self.into_any()))
    }
}

impl<T: IntoAny> IntoNode for T {}

/// Draws again whenever a signal that `draw` reads changes. Focus inside it is lost, so keep inputs outside.
pub fn live(draw: impl Fn() -> Node + Send + 'static) -> Node {
    live_boxed(Box::new(draw))
}

fn live_boxed(draw: Box<dyn Fn() -> Node + Send>) -> Node {
    (move || draw().into_render()).node()
}

/// Draws only while the condition holds, and only once for each stretch that it does.
pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static, draw: impl Fn() -> Node + Send + 'static) -> Node {
    when_boxed(memo_flag(condition), Box::new(draw))
}

/// Draws again only when the key changes, which spares the browser laying out what looks the same.
pub fn keyed(key: impl Fn() -> String + Send + Sync + 'static, draw: impl Fn() -> Node + Send + 'static) -> Node {
    keyed_boxed(memo_text(key), Box::new(draw))
}

fn keyed_boxed(key: Memo<String>, draw: Box<dyn Fn() -> Node + Send>) -> Node {
    live(move || {
        // Merely tracking a memo would never compute it.
        let _ = key.read();
        untrack(&draw)
    })
}

/// Draws after the next paint, so that what is out of sight never delays what is in sight.
pub fn after_paint(draw: impl Fn() -> Node + Send + 'static) -> Node {
    let is_painted = RwSignal::new(false);
    crate::browser::after_paint(Box::new(move || {
        is_painted.try_set(true);
    }));
    when(move || is_painted.get(), draw)
}

pub fn memo_text(text: impl Fn() -> String + Send + Sync + 'static) -> Memo<String> {
    memo_text_boxed(Box::new(text))
}

fn memo_text_boxed(text: Box<dyn Fn() -> String + Send + Sync>) -> Memo<String> {
    Memo::new(move |_| text())
}

pub fn memo_flag(condition: impl Fn() -> bool + Send + Sync + 'static) -> Memo<bool> {
    memo_flag_boxed(Box::new(condition))
}

fn memo_flag_boxed(condition: Box<dyn Fn() -> bool + Send + Sync>) -> Memo<bool> {
    Memo::new(move |_| condition())
}

fn when_boxed(holds: Memo<bool>, draw: Box<dyn Fn() -> Node + Send>) -> Node {
    live(move || if holds.get() { untrack(&draw) } else { nothing() })
}

pub fn all(views: impl IntoIterator<Item = Node>) -> Node {
    let mut views = views.into_iter();
    all_of(&mut || views.next())
}

/// It takes a closure, since a `dyn Iterator` brings a table of methods for every kind of iterator.
#[inline(never)]
fn all_of(next: &mut dyn FnMut() -> Option<Node>) -> Node {
    std::iter::from_fn(next).map(Node::into_render).collect::<Vec<_>>().node()
}

pub fn nothing() -> Node {
    ().node()
}

pub fn text(words: impl Into<String>) -> Node {
    words.into().node()
}

pub fn live_text(words: impl Fn() -> String + Send + 'static) -> Node {
    live(move || text(words()))
}

pub fn code(value: impl Into<String>) -> Node {
    let value = value.into();
    view! { <code>{value}</code> }.node()
}

pub fn sentence(sentence: &Sentence) -> Node {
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
