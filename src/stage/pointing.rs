//! Pointing at a fact, a plate, a bar or a reason lights the others that belong to the same gate.

use broker_engine::Gate;
use leptos::{attr::Attribute, prelude::*};

#[derive(Clone, Copy, Default)]
pub struct PointedAt(RwSignal<Vec<Gate>>);

/// To spread on a shape that takes no focus. Listening for the focus would make an SVG a stop for the Tab key.
pub fn pictures(gate: Gate) -> impl Attribute {
    let PointedAt(pointed) = expect_context();
    view! {
        <{..}
            class:lit=move || pointed.read().contains(&gate)
            on:mouseenter=move |_| pointed.set(vec![gate])
            on:mouseleave=move |_| pointed.set(Vec::new())
        />
    }
}

/// To spread on an element that belongs to these gates.
pub fn belongs_to(gates: impl Into<Signal<Vec<Gate>>>) -> impl Attribute {
    let (PointedAt(pointed), gates) = (expect_context(), gates.into());
    let point = move || pointed.set(gates.try_get_untracked().unwrap_or_default());
    let stop_pointing = move || pointed.set(Vec::new());
    view! {
        <{..}
            class:lit=move || pointed.read().iter().any(|gate| gates.read().contains(gate))
            on:mouseenter=move |_| point()
            on:mouseleave=move |_| stop_pointing()
            on:focusin=move |_| point()
            on:focusout=move |_| stop_pointing()
        />
    }
}
