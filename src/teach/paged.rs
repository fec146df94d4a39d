//! A table that draws one page of its rows, so that thousands cost no more than a hundred.

use std::{collections::BTreeMap, ops::Range};

use leptos::prelude::*;

use crate::ui::{Paged, Table};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ResultsTable {
    /// Of the exercise at this position among the grades.
    Scores(usize),
    Unscored,
    Records,
    PeopleCompared,
    GatesCompared,
}

/// Where each table stands. New grades draw a table again, which should not turn back its page.
#[derive(Clone, Copy, Default)]
pub struct TablePositions(StoredValue<BTreeMap<ResultsTable, ArcRwSignal<usize>>>);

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
    let TablePositions(positions) = expect_context();
    let position = RwSignal::from(positions.write_value().entry(table).or_default().clone());
    let page = move |shown: Range<usize>| {
        let rows = shown.map(&row).collect_view();
        view! { <Table class="people" label headings=headings.clone()>{rows}</Table> }.into_any()
    };
    view! { <Paged count position page_size=100 draw=page /> }
}
