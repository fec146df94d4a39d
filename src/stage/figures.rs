//! The shapes that every picture is made of.

use broker_engine::shortened;
use broker_stage::{Fate, Icon, Message, Objects, Shape};
use leptos::prelude::*;

use crate::ui::{Code, Snapshot, Text};

/// A caption is narrow, and the agent says the whole name anyway.
pub const LONGEST_NAME: usize = 30;

#[component]
pub fn ShapePath(shape: Shape) -> impl IntoView {
    let Shape { path, ink, line } = shape;
    view! {
        <path
            d=path.into_owned()
            fill=if line.is_some() { "none" } else { ink.hex() }
            stroke=line.map(|_| ink.hex())
            stroke-width=line
            stroke-linecap="round"
            stroke-linejoin="round"
        />
    }
}

#[component]
pub fn Glyph(icon: Icon, #[prop(optional)] class: &'static str) -> impl IntoView {
    view! {
        <svg class=format!("glyph {class}") viewBox="0 0 64 64" aria-hidden="true">
            {icon.shapes().into_iter().map(|shape| view! { <ShapePath shape /> }).collect_view()}
        </svg>
    }
}

/// Someone's objects. Those that meet a new fate fade into it.
#[component]
pub fn Dots(objects: Memo<Objects>) -> impl IntoView {
    let layer = move |&fate: &Fate| {
        view! {
            <g data-objects=fate.id()>
                <Snapshot of=move || objects.read().shape(fate) let:shape>
                    {(!shape.path.is_empty()).then(|| view! { <ShapePath shape /> })}
                </Snapshot>
            </g>
        }
    };
    view! {
        <svg class="objects" class:harmed=move || objects.read().is_harmed viewBox="0 0 100 100" aria-hidden="true">
            {Fate::ALL.iter().map(layer).collect_view()}
        </svg>
    }
}

/// Their name, and what became of them.
#[component]
pub fn DotsCaption(objects: Memo<Objects>, class: &'static str) -> impl IntoView {
    view! {
        <p class=format!("caption {class}") class:harmed=move || objects.read().is_harmed>
            <Code text=move || shortened(&objects.read().name, LONGEST_NAME) />
            <Text class="news" text=move || objects.read().caption.clone() />
        </p>
    }
}

/// The way to a target, with the message on it.
#[component]
pub fn Wire(#[prop(into)] message: Signal<Message>) -> impl IntoView {
    view! {
        <div class="wire" data-message=move || message.get().id() class:troubled=move || message.get().trouble().is_some()>
            <div class="packet"><Glyph icon=Icon::Envelope /> <Glyph icon=Icon::Cross class="cross" /></div>
        </div>
    }
}
