//! The table of tools, and the ways to find some of them.

use broker_engine::{counted, first_few, listed};
use broker_workshop::Tool;
use leptos::prelude::*;

use super::{bulk::BulkEdit, tool_row::ToolRow};
use crate::{
    browser::focus::{self, Align},
    ui::{Button, Card, Paged, Select, SelectOption, Snapshot, Table, TextField},
    workshop::stores::{ToolFilter, Workbench},
};

/// Whether one press would accept its suggestion.
fn is_waiting(tool: &Tool) -> bool {
    tool.level.is_none() && tool.suggested.is_some() && tool.cautions().is_empty()
}

#[component]
pub fn Tools(bench: Workbench) -> impl IntoView {
    let (search, filter) = (bench.browsing.tool_search, bench.browsing.tool_filter);
    on_cleanup(move || _ = bench.browsing.sought_tool.try_set(None));
    let accept = move || {
        let mut workshop = bench.read().workshop.clone();
        let accepted = workshop.accept_suggestions();
        let mut news = format!("Suggestions accepted for {}.", counted(accepted.count, "tool"));
        let is_assumed = |tool: &&Tool| is_waiting(tool) && tool.claims().is_empty();
        let assumed = bench.read().workshop.tools.iter().filter(is_assumed).count();
        if assumed > 0 {
            news += &format!(
                " With no claim to go by, that is L3 for {}. Lower the level of those that do less.",
                counted(assumed, "tool")
            );
        }
        if !accepted.set_aside.is_empty() {
            let (first, more) = first_few(&accepted.set_aside, 5);
            let names = first.iter().filter_map(|&index| Some(workshop.tools.get(index)?.name.as_str()));
            news += &format!(" Set aside for you to decide: {}.", listed(names.chain(more.as_deref())));
        }
        bench.overwrite(&news, |before| *before = workshop);
        focus::lead_to(".section", Align::Top);
    };
    let has_suggestions =
        Memo::new(move |_| bench.read().workshop.tools.iter().any(|tool| tool.offered && is_waiting(tool)));

    // An edit does not search again, so that no row vanishes from under the hand that changes it.
    let table = move |(search, filter, _revision): (String, ToolFilter, u32)| {
        let found = filter.positions(&bench.read().workshop, &search);
        view! { <Found bench found /> }
    };
    view! {
        <Card title="Tools">
            <p class="soft">
                "A level says how much a call can do. What a server says of its own tools is only a claim."
            </p>
            <Show when=move || has_suggestions.get()>
                <div class="bar">
                    <Button on_press=accept>"Accept the suggestions"</Button>
                    <span class="soft">"They come from those claims, so doubtful ones are set aside."</span>
                </div>
            </Show>
            <div class="form finder">
                <TextField name="tool_search" label="Search" value=search on_input=move |text: String| search.set(text) />
                <Select
                    name="tool_filter"
                    label="Show"
                    options=ToolFilter::ALL.iter().map(|filter| SelectOption::new(filter.id(), filter.label())).collect()
                    value=move || filter.get().id()
                    on_change=move |id: String| filter.set(id.parse().unwrap_or_default())
                />
            </div>
            <Snapshot of=move || (search.get(), filter.get(), bench.read().revision) children=table />
        </Card>
    }
}

#[component]
fn Found(bench: Workbench, found: Vec<usize>) -> impl IntoView {
    if found.is_empty() {
        return view! { <p>"No tool matches."</p> }.into_any();
    }
    let (count, positions) = (found.len(), found.clone());
    let sought = bench.browsing.sought_tool.get_untracked();
    let position = RwSignal::new(found.iter().position(|index| Some(*index) == sought).unwrap_or_default());
    let workshop = &bench.read().workshop;
    let has_jobs = workshop.traces.iter().any(|trace| !trace.is_attack());
    let unused = if has_jobs { ToolFilter::Unused.positions(workshop, "") } else { Vec::new() };
    let page = move |shown| {
        let row = |&index: &usize| view! { <ToolRow bench index is_unused=unused.contains(&index) /> };
        let rows = positions.get(shown).into_iter().flatten().map(row);
        let (rows, headings) =
            (rows.collect_view(), vec!["The tool, as its server tells it".into(), "Your choices".into()]);
        view! { <Table class="tools" label="Tools" headings>{rows}</Table> }.into_any()
    };
    view! { <BulkEdit bench found /> <Paged count position draw=page /> }.into_any()
}
