//! A task that is answered by pointing at a line of a record.

use broker_store::Working;
use broker_teaching::Answer;
use leptos::prelude::*;

use super::{
    record_outline::{PointedAt, RecordOutlines},
    sheet::{CheckButton, Sheet},
};
use crate::ui::Text;

#[component]
pub fn PointAtLine(sheet: Sheet) -> impl IntoView {
    let open_task = sheet.open_task.get_value();
    let (question, is_forgery) = (open_task.line_question(), open_task.forgery().is_some());
    let answer = move |working: &Working| {
        let (record, path) = working.line.clone()?;
        Some(if is_forgery { Answer::Forged(record, path) } else { Answer::Line(path) })
    };
    let so_far = move || {
        answer(&sheet.working.read()).map_or("Open a part, and press a line.".into(), |answer| format!("{answer}."))
    };
    view! {
        <p class="strong goal-text">{question}</p>
        <RecordOutlines
            open_task
            pointed_at=move || sheet.working.read().line.clone()
            on_point=move |line: PointedAt| sheet.change_answer(|working| working.line = Some(line))
        />
        <p class="soft"><Text text=so_far /></p>
        <CheckButton sheet answer />
    }
}
