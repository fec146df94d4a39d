use leptos::{ev, html, prelude::*};

use crate::browser::{self, steady::Anchor};

/// A part of the page in which the control that was last used never moves.
#[component]
pub fn Steady(class: &'static str, children: Children) -> impl IntoView {
    let (part, anchor) = (NodeRef::<html::Div>::new(), StoredValue::new_local(None::<Anchor>));
    let drop_anchor = move |event: &web_sys::Event| anchor.set_value(Anchor::at(&event_target(event)));
    Effect::new(move || {
        if let Some(part) = part.get() {
            browser::watch_size(&part, move |_| anchor.update_value(|anchor| anchor.iter_mut().for_each(Anchor::hold)));
        }
    });
    // Back and Forward restore a scroll position of their own.
    let listener = window_event_listener(ev::popstate, move |_| anchor.set_value(None));
    on_cleanup(move || listener.remove());
    view! {
        <div
            class=format!("steady {class}")
            node_ref=part
            on:pointerdown=move |event| drop_anchor(&event)
            on:focusin=move |event| drop_anchor(&event)
        >
            {children()}
        </div>
    }
}
