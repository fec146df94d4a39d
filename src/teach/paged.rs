//! A table that draws one page of its rows, so that thousands cost no more than a hundred.

use std::sync::Arc;

use crate::{
    state::kept,
    ui::{Button, Snapshot, Table, Text, prelude::*},
};

const ROWS_A_PAGE: usize = 100;

type DrawRow = Arc<dyn Fn(usize) -> Option<AnyView> + Send + Sync>;

#[component]
pub fn PagedTable(label: &'static str, headings: Vec<String>, count: usize, row: DrawRow) -> impl IntoView {
    // New grades draw the table again, which should not lose the reader's place.
    let chosen = kept(&format!("page of {label} {}", headings.len()), || RwSignal::new(0_usize));
    let last = count.saturating_sub(1) / ROWS_A_PAGE;
    let page = move || chosen.get().min(last);
    let rows = move |page: usize| page * ROWS_A_PAGE..count.min((page + 1) * ROWS_A_PAGE);
    let pager = move || {
        view! {
            <div class="bar">
                <Button on_press=move || chosen.set(page() - 1) is_disabled=move || page() == 0>"Earlier rows"</Button>
                <Text text=move || format!("{} to {} of {count}", rows(page()).start + 1, rows(page()).end) />
                <Button on_press=move || chosen.set(page() + 1) is_disabled=move || page() == last>"Later rows"</Button>
            </div>
        }
    };
    view! {
        <Table class="people" label headings>
            <Snapshot of=page let:page>{rows(page).filter_map(&*row).collect_view()}</Snapshot>
        </Table>
        {(last > 0).then(pager)}
    }
}
