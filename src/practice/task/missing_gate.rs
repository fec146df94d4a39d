//! A task that asks which gate was off.

use broker_engine::Gate;
use broker_stage::Withheld;
use broker_teaching::Answer;
use leptos::prelude::*;

use super::{
    picture::TaskStage,
    prediction::GateChoices,
    sheet::{CheckButton, Sheet},
    situation::Evidence,
};
use crate::{explore::decision::verdict::VerdictCard, request::LiveRequest, ui::Switch};

#[component]
pub fn MissingGate(sheet: Sheet) -> impl IntoView {
    let open_task = sheet.open_task.read_value();
    let (log, run) = open_task.evidence()?;
    let missing = *open_task.start().without().first()?;
    let run = run.clone();
    Some(view! {
        <TaskStage sheet withheld=Withheld::Gates />
        <Evidence log run />
        <GateChoices sheet question="Which gate was off?" gates=open_task.gate_choices() />
        <CheckButton sheet answer=|working| working.cause.map(Answer::Gate) />
        <Show when=move || sheet.is_marked()><TryTheGate gate=missing /></Show>
    })
}

#[component]
fn TryTheGate(gate: Gate) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    view! {
        <h3>"Switch it on and off, and watch the verdict"</h3>
        <Switch
            name=format!("gate_{gate}")
            label=format!("The {} gate", gate.label())
            is_on=move || request.is_gate_on(gate)
            on_change=move |is_on: bool| request.switch_gate(gate, is_on)
        />
        <VerdictCard has_fixed_gates=true />
    }
}
