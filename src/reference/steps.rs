//! Stepping up: an agent asks for more, again and again.

use leptos::prelude::*;

use crate::figure::Asking;

/// Whether the reader signed, each time that they were asked. It outlasts a visit to an example.
#[derive(Clone, Copy, Default)]
pub struct ApproversAnswers(RwSignal<Vec<bool>>);

#[component]
pub fn SteppingUp() -> impl IntoView {
    let ApproversAnswers(signed) = expect_context();
    view! {
        <div class="column">
            <p class="soft">"Authority is asked for one job at a time. Asking has an end, and permits do not add up."</p>
            <Asking signed without=Vec::new() on_change=move |now| signed.set(now) />
        </div>
    }
}
