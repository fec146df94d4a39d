use leptos::prelude::*;

/// A choice to tick with a pen.
#[component]
pub fn TickBox(label: &'static str) -> impl IntoView {
    view! { <span class="tick-box">{label}</span> " " }
}
