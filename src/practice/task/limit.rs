//! A task that asks what the broker had wrong.

use broker_engine::Limit;
use broker_stage::Withheld;
use broker_teaching::Answer;
use leptos::prelude::*;

use super::{
    picture::TaskStage,
    sheet::{CheckButton, Sheet},
    situation::Evidence,
};
use crate::ui::{Choice, ChoiceGroup};

#[component]
pub fn WhichLimit(sheet: Sheet) -> impl IntoView {
    let (log, run) = sheet.open_task.read_value().evidence().map(|(log, run)| (log, run.clone()))?;
    let choice = move |&limit: &Limit| {
        view! {
            <Choice
                title=limit.label()
                about=limit.what_is_wrong()
                is_chosen=move || sheet.working.read().limit == Some(limit)
                on_press=move || sheet.change_answer(|working| working.limit = Some(limit))
            />
        }
    };
    Some(view! {
        <TaskStage sheet withheld=Withheld::Truth />
        <Evidence log run />
        <ChoiceGroup question="What was wrong?">{Limit::ALL.iter().map(choice).collect_view()}</ChoiceGroup>
        <CheckButton sheet answer=|working| working.limit.map(Answer::Limit) />
    })
}
