//! A table that draws one page of its rows, so that thousands cost no more than a hundred.

use std::{ops::Range, sync::Arc};

use crate::{
    state::kept,
    ui::{Paged, Table, prelude::*},
};

type DrawRow = Arc<dyn Fn(usize) -> Option<AnyView> + Send + Sync>;

#[component]
pub fn PagedTable(label: &'static str, headings: Vec<String>, count: usize, row: DrawRow) -> impl IntoView {
    // New grades draw the table again, which should not lose the reader's place.
    let position = kept(&format!("page of {label} {}", headings.len()), || RwSignal::new(0_usize));
    let page = move |shown: Range<usize>| {
        let rows = shown.filter_map(&*row).collect_view();
        view! { <Table class="people" label headings=headings.clone()>{rows}</Table> }.into_any()
    };
    view! { <Paged count position page_size=100 draw=page /> }
}
