use std::ops::Range;

use broker_engine::grouped;
use leptos::prelude::*;

use super::{
    button::Button,
    text::{Snapshot, Text},
};

/// A long list, a page at a time. `draw` gives the entries from one position up to another.
#[component]
pub fn Paged(
    #[prop(into)] count: Signal<usize>,
    /// The position of an entry on the open page.
    #[prop(optional)]
    position: RwSignal<usize>,
    #[prop(default = 25)] page_size: usize,
    #[prop(into)] draw: Callback<Range<usize>, AnyView>,
) -> impl IntoView {
    let shown = move || {
        let start = position.get().min(count.get().saturating_sub(1)) / page_size * page_size;
        start..count.get().min(start + page_size)
    };
    let words = move || {
        let [start, end, count] = [shown().start + 1, shown().end, count.get()].map(|number| grouped(number as u64));
        format!("{start} to {end} of {count}")
    };
    let (is_first, is_last) = (move || shown().start == 0, move || shown().end == count.get());
    view! {
        <Show when=move || !(is_first() && is_last())>
            <div class="bar">
                <Button on_press=move || position.set(shown().start - 1) is_disabled=is_first>"Previous"</Button>
                <Button on_press=move || position.set(shown().end) is_disabled=is_last>"Next"</Button>
                <Text class="soft" text=words />
            </div>
        </Show>
        <Snapshot of=shown children=move |shown| draw.run(shown) />
    }
}
