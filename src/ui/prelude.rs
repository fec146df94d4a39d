//! Leptos's prelude, which every view imports from here.
//!
//! Leptos compiles its own `Memo`, `Show`, `collect_view` and `Effect::new` again for each use. These do the same
//! jobs, and are compiled once.

use leptos::either::Either;
pub use leptos::prelude::*;

pub use super::memo::Memo;

/// Draws its children while `when` holds, and otherwise its fallback.
#[component(transparent)]
pub fn Show(
    when: impl Fn() -> bool + Send + Sync + 'static,
    #[prop(optional, into)] fallback: Option<ViewFn>,
    children: ChildrenFn,
) -> impl IntoView {
    shown_while(Box::new(when), children, fallback)
}

fn shown_while(when: Box<dyn Fn() -> bool + Send + Sync>, children: ChildrenFn, fallback: Option<ViewFn>) -> AnyView {
    let is_shown = ArcMemo::new(move |_| when());
    let content = move || match is_shown.get() {
        true => Either::Left(Some(children())),
        false => Either::Right(fallback.as_ref().map(ViewFn::run)),
    };
    content.into_any()
}

pub trait CollectView {
    /// The views, one after another.
    fn collect_view(self) -> Vec<AnyView>;
}

impl<I: IntoIterator<Item: IntoView>> CollectView for I {
    fn collect_view(self) -> Vec<AnyView> {
        let mut views = Vec::new();
        for view in self {
            views.push(view.into_any());
        }
        views
    }
}

/// An [`Effect`]: runs soon, and again whenever something that it has read changes.
pub fn run_effect(effect: impl FnMut() + 'static) {
    fn start(effect: Box<dyn FnMut()>) {
        Effect::new(effect);
    }
    start(Box::new(effect));
}
