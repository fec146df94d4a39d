//! Which logs a workshop has, and whether this browser keeps each.

use broker_engine::visible;
use broker_store::ImportedLog;
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    saved::SavedWork,
    ui::{Button, Look, Snapshot, Text},
    workshop::stores::Workbench,
};

#[component]
pub fn Logs(bench: Workbench) -> impl IntoView {
    let logs = move || {
        let work = bench.read();
        let with_presence = |(id, log): (String, ImportedLog)| {
            let is_here = work.traces_of(&id).next().is_some();
            (is_here, id, log)
        };
        Vec::from_iter(work.logs_in_order().into_iter().map(with_presence))
    };
    let line = move |(is_here, id, log)| view! { <LogLine bench id log is_here /> };
    view! {
        <Snapshot of=logs let:logs>
            {(!logs.is_empty()).then(|| view! { <ul class="lines logs" aria-label="Logs">{logs.into_iter().map(line).collect_view()}</ul> })}
        </Snapshot>
    }
}

#[component]
fn LogLine(bench: Workbench, id: String, log: ImportedLog, is_here: bool) -> impl IntoView {
    let (ImportedLog { name, is_kept, is_emptied, .. }, id) = (log, StoredValue::new(id));
    let saved = expect_context::<SavedWork>();
    // Once it is written, later edits to the policy do not make that untrue.
    let is_written = Memo::new(move |earlier: Option<&bool>| earlier == Some(&true) || saved.is_saved());
    let keep = move |is_kept: bool| {
        bench.work.edit(|work| work.logs.get_mut(&*id.read_value()).into_iter().for_each(|log| log.is_kept = is_kept));
        focus::lead_to(".logs button", Align::Nearest);
    };
    let removed = format!("“{name}” is removed.");
    let remove = move || {
        bench.work.remove(removed.clone(), |work| work.remove_log(id.get_value()));
        focus::lead_to(".undo button", Align::Nearest);
    };
    let words = move || match (is_here, is_kept) {
        _ if is_emptied => "has no trace left, since you removed them. They stay out until you remove this log.",
        (false, _) => "was not kept. Drop the file again, and its traces get your marks back.",
        (true, false) => {
            "is only in this tab. Your policy and marks are kept. If you keep its calls too, anyone who uses this browser, and other pages on this site or disk, could read their arguments."
        }
        (true, true) if saved.keeping.get().has_failed() => "is only in this tab, since the browser has not saved it.",
        (true, true) if is_written.get() => "is kept in this browser.",
        (true, true) => "is being saved.",
    };
    let label = if is_kept { "Stop keeping it" } else { "Keep this log in this browser" };
    view! {
        <li>
            <div class="soft"><span class="strong" translate="no">{visible(&name).into_owned()}</span> " " <Text text=words /></div>
            {is_here.then(|| view! { <Button on_press=move || keep(!is_kept)>{label}</Button> })}
            <Button look=Look::Quiet on_press=remove>"Remove this log"</Button>
        </li>
    }
}
