use leptos::prelude::*;

use super::text::Text;

/// A part that opens on request. Its content is first drawn then, so a closed one costs nothing.
#[component]
pub fn Fold(
    #[prop(into)] summary: Signal<String>,
    #[prop(optional)] is_open: RwSignal<bool>,
    /// Something inside needs seeing: the fold opens, and its content stays there to be led to.
    #[prop(optional, into)]
    needs_attention: Signal<bool>,
    /// The summary is a name, which a translator must leave alone.
    #[prop(optional)]
    is_name: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let needs_attention = Memo::new(move |_| needs_attention.get());
    Effect::new(move || {
        if needs_attention.get() {
            is_open.set(true);
        }
    });
    view! {
        <details
            prop:open=move || is_open.get()
            on:toggle:target=move |event| is_open.set(event.target().has_attribute("open"))
        >
            <summary translate=is_name.then_some("no")><Text text=summary /></summary>
            <Show when=move || is_open.get() || needs_attention.get()>{children()}</Show>
        </details>
    }
}
