//! A table that draws one page of its rows, so that thousands cost no more than a hundred.

use std::ops::Range;

use leptos::prelude::*;

use crate::{
    state::StorePerKey,
    ui::{Paged, Table},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ResultsTable {
    /// Of the exercise at this position among the grades.
    Scores(usize),
    Unscored,
    Records,
    PeopleCompared,
    GatesCompared,
}

#[component]
pub fn PagedTable<V: IntoView + 'static>(
    table: ResultsTable,
    headings: Vec<String>,
    count: usize,
    row: impl Fn(usize) -> V + Send + Sync + 'static,
) -> impl IntoView {
    let label = match table {
        ResultsTable::Scores(_) => "People by tasks",
        ResultsTable::Unscored => "Not scored",
        ResultsTable::Records => "Records and other files",
        ResultsTable::PeopleCompared => "Gain for each person",
        ResultsTable::GatesCompared => "Gain for each gate",
    };
    // New grades draw the table again, which should not turn back its page.
    let position = StorePerKey::get_or_create(table, || RwSignal::new(0));
    let page = move |shown: Range<usize>| {
        let rows = shown.map(&row).collect_view();
        view! { <Table class="people" label headings=headings.clone()>{rows}</Table> }.into_any()
    };
    view! { <Paged count position page_size=100 draw=page /> }
}
