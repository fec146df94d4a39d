//! One place, and the calls that it matches.

use broker_engine::{check_text_length, counted, listed, visible};
use broker_workshop::{Labels, Matched, Place, PlaceUse};
use leptos::prelude::*;

use super::parts::{CheckedField, LabelTicks, MOST_CHOICES, Revealed, start_of};
use crate::{
    browser::focus::{self, Align},
    ui::{Button, Checkbox, Fold, Look, Snapshot, TextField},
    workshop::stores::Workbench,
};

#[component]
pub fn PlaceRow(bench: Workbench, index: usize) -> impl IntoView {
    let remove = move || {
        let pattern = bench.of_place(index, |place| place.pattern.clone());
        // No draft puts it back unasked.
        bench.browsing.left_out_places.write().insert(pattern.clone());
        bench.work.remove(format!("The place “{pattern}” is removed."), |work| work.remove_place(index));
        focus::lead_to(".undo button", Align::Nearest);
    };
    let used = move || bench.read().findings.survey.places.get(index).cloned().unwrap_or_default();
    let summary = move || match_summary(&used()) + &bench.of_place(index, tools_summary);
    view! {
        <div class="entry place" class:unmatched=move || used().examples.is_empty()>
            <CheckedField
                name=format!("places[{index}].match")
                label="Place"
                value=move || bench.of_place(index, |place| place.pattern.clone())
                on_input=move |text: String| check_text_length(&text).map(|()| bench.edit_place(index, |place| place.pattern = text))
            />
            <LabelTicks
                name=format!("places[{index}]")
                labels=move || bench.of_place(index, |place| place.labels)
                on_change=move |labels: Labels| bench.edit_place(index, |place| place.labels = labels)
            />
            <Button look=Look::Quiet on_press=remove>"Remove"</Button>
            <Fold summary>
                <Snapshot of=move || used().examples let:examples>
                    <ul class="lines matched">{examples.into_iter().map(draw_match).collect_view()}</ul>
                </Snapshot>
                <PlaceTools bench index />
            </Fold>
        </div>
    }
}

fn match_summary(used: &PlaceUse) -> String {
    match (used.in_jobs, used.in_attacks) {
        (0, 0) => "Matches no call".into(),
        (in_jobs, 0) => format!("Matches {} in jobs", counted(in_jobs, "call")),
        (0, in_attacks) => format!("Matches {} in attacks", counted(in_attacks, "call")),
        (in_jobs, in_attacks) => format!("Matches {} in jobs and {in_attacks} in attacks", counted(in_jobs, "call")),
    }
}

fn tools_summary(place: &Place) -> String {
    match place.tools.as_deref() {
        None => String::new(),
        Some([]) => ". For no tool".into(),
        Some(tools @ ([_] | [_, _])) => format!(". Only for {}", visible(&listed(tools.iter().map(String::as_str)))),
        Some(tools) => format!(". Only for {}", counted(tools.len(), "tool")),
    }
}

fn draw_match(Matched { trace, tool, written, kind, read }: Matched) -> impl IntoView {
    let reading = (read != written).then(|| view! { ": " <Revealed text=start_of(&read) is_name=true /> });
    view! {
        <li>
            <Revealed text=tool is_name=true /> " on " <Revealed text=start_of(&written) is_name=true />
            {format!(", read as {}", kind.label())} {reading}
            <span class="help"><Revealed text=trace /></span>
        </li>
    }
}

/// Narrows a place to some tools, so that one which may be read need not be one which may be written.
#[component]
fn PlaceTools(bench: Workbench, index: usize) -> impl IntoView {
    let is_narrowed = move || bench.of_place(index, |place| place.tools.is_some());
    let narrow = move |is_on: bool| bench.edit_place(index, |place| place.tools = is_on.then(Vec::new));
    let search = RwSignal::new(String::new());
    let choices = Memo::new(move |_| {
        let work = bench.read();
        let tools =
            work.workshop.tools.iter().filter(|tool| !tool.targets.is_empty() && tool.is_found_by(&search.read()));
        tools.map(|tool| tool.name.clone()).take(MOST_CHOICES).collect::<Vec<_>>()
    });
    let tick = move |tool: String| {
        let (name, label, tool) =
            (format!("places[{index}].tools.{tool}"), visible(&tool).into_owned(), StoredValue::new(tool));
        let is_on =
            move || bench.of_place(index, |place| place.tools.iter().flatten().any(|name| *name == *tool.read_value()));
        let set = move |is_on: bool| {
            bench.edit_place(index, |place| {
                let tools = place.tools.get_or_insert_default();
                tools.retain(|name| *name != *tool.read_value());
                tools.extend(is_on.then(|| tool.get_value()));
            });
        };
        view! { <Checkbox name label is_on on_change=set /> }
    };
    view! {
        <Checkbox name=format!("places[{index}].tools") label="Only for some tools" is_on=is_narrowed on_change=narrow />
        <Show when=is_narrowed>
            <Show when=move || choices.read().len() == MOST_CHOICES || !search.read().is_empty()>
                <TextField name=format!("places[{index}].search") label="Find a tool" value=search on_input=move |text: String| search.set(text) />
            </Show>
            <div class="labels" translate="no"><For each=move || choices.get() key=Clone::clone children=tick /></div>
            <span class="help">"To any other tool it is out of scope, and only lends its labels."</span>
        </Show>
    }
}
