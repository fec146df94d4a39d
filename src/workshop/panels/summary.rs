//! The policy on one page, to print or send.

use broker_workshop::Summary;
use leptos::prelude::*;

use crate::{
    browser::{self, files},
    ui::{Button, Card, Fold, Snapshot},
    workshop::stores::Workbench,
};

#[component]
pub fn SummaryCard(bench: Workbench) -> impl IntoView {
    let summary = move || {
        let work = bench.read();
        Summary::of(&work.workshop, work.findings.replay.totals, &work.findings.probe, &work.absent_logs())
    };
    let part = |(heading, lines): (String, Vec<String>)| {
        view! { <h4>{heading}</h4> <ul>{lines.into_iter().map(|line| view! { <li>{line}</li> }).collect_view()}</ul> }
    };
    let is_behind = move || bench.read().change_to_replay.is_some();
    view! {
        <Card title="One page, to print or send">
            <p class="soft">"The open paths, the waivers, the tools and the scope. It holds your places, and no trace."</p>
            <Fold summary="Show the summary">
                <div class="bar">
                    <Button on_press=browser::print is_disabled=is_behind>"Print the summary"</Button>
                    <Button on_press=move || files::download("summary.txt", "text/plain", &summary().to_text()) is_disabled=is_behind>
                        "Download it as text"
                    </Button>
                </div>
                <Snapshot of=summary let:summary>
                    <div class="printed summary"><h3>{summary.title}</h3> {summary.parts.into_iter().map(part).collect_view()}</div>
                </Snapshot>
            </Fold>
        </Card>
    }
}
