//! Stepping up: an agent asks for more, again and again.

use leptos::prelude::*;

use crate::figure::Asking;

#[component]
pub fn SteppingUp() -> impl IntoView {
    let signed = RwSignal::new(Vec::new());
    view! {
        <div class="column">
            <p class="soft">"Authority is asked for one job at a time. Asking has an end, and permits do not add up."</p>
            <Asking signed without=Vec::new() on_change=move |now| signed.set(now) />
        </div>
    }
}
