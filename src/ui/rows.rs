use std::sync::Arc;

use super::prelude::*;

type Draw = Arc<dyn Fn(usize) -> AnyView + Send + Sync>;

/// One row for each position below `count`. Rows stay as they are while others come and go at the end.
///
/// `<For>` would do the same, but brings with it all the code for rows that move.
#[component(transparent)]
pub fn Rows<V: IntoView + 'static>(
    count: impl Fn() -> usize + Send + Sync + 'static,
    children: impl Fn(usize) -> V + Send + Sync + 'static,
) -> impl IntoView {
    rows_from(0, Memo::new(move |_| count()), Arc::new(move |index| children(index).into_any()))
}

/// A batch of rows, and then the rest. Each batch is twice as long as the last, so that they never nest deeply.
fn rows_from(first: usize, count: Memo<usize>, draw: Draw) -> AnyView {
    let (next, draw) = (2 * first + 1, StoredValue::new(draw));
    let row = |index| view! { <Show when=move || index < count.get()>{untrack(|| draw.get_value()(index))}</Show> };
    view! {
        {(first..next).map(row).collect_view()}
        <Show when=move || next < count.get()>{rows_from(next, count, draw.get_value())}</Show>
    }
    .into_any()
}
