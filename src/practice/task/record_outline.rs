//! One record or several, folded and explained.

use broker_stage::{RecordLine, RecordPart};
use broker_teaching::{OpenTask, record_letter};
use leptos::prelude::*;

use crate::ui::{Button, Code, Fold, Look};

/// A record's place among those that are shown, and the path of a line in it.
pub type PointedAt = (usize, String);

/// The records that a task asks about. A part opens in all of them at once, so that they can be compared.
#[component]
pub fn RecordOutlines(
    open_task: OpenTask,
    #[prop(optional)] are_open: bool,
    #[prop(optional, into)] pointed_at: Signal<Option<PointedAt>>,
    /// With it, each line is a button.
    #[prop(optional, into)]
    on_point: Option<Callback<PointedAt>>,
) -> impl IntoView {
    let files = match open_task.reading() {
        Some(reading) => vec![reading.record.json().clone()],
        None => open_task.forgery().map(|forgery| forgery.records.clone()).unwrap_or_default(),
    };
    let records: Vec<_> = files.iter().map(RecordPart::all_of).collect();
    let is_pointed_at =
        move |line: &RecordLine| pointed_at.read_untracked().as_ref().is_some_and(|(_, path)| *path == line.path);

    let draw_line = move |record: usize, RecordLine { path, value, proves }: RecordLine| {
        let words = view! { <span><Code text=format!("{path}: ") /> <b><Code text=value /></b></span> <span class="soft">{proves}</span> };
        let line = StoredValue::new((record, path));
        let is_pressed = move || pointed_at.read().as_ref() == Some(&line.read_value());
        let Some(on_point) = on_point else {
            return view! { <p class="choice" class:pointed=is_pressed>{words}</p> }.into_any();
        };
        view! { <Button look=Look::Choice is_pressed on_press=move || on_point.run(line.get_value())>{words}</Button> }
            .into_any()
    };
    let has_several = records.len() > 1;
    let column = move |(record, lines): (usize, &Vec<RecordLine>)| {
        let name = has_several.then(|| format!("Record {}", record_letter(record)));
        view! {
            <div role="group" aria-label=name.clone()>
                {name.clone().map(|name| view! { <h3>{name}</h3> })}
                {lines.iter().map(|line| draw_line(record, line.clone())).collect_view()}
            </div>
        }
    };
    let part = |(index, first): (usize, &RecordPart)| {
        let columns: Vec<_> = records.iter().filter_map(|parts| Some(parts.get(index)?.lines.clone())).collect();
        let is_open = RwSignal::new(are_open || columns.iter().flatten().any(is_pointed_at));
        view! { <Fold summary=first.title is_open><div class="columns">{columns.iter().enumerate().map(column).collect_view()}</div></Fold> }
    };
    view! { <div class="record-outline">{records.iter().take(1).flatten().enumerate().map(part).collect_view()}</div> }
}
