//! A task that asks for a record.

use broker_engine::Field;
use broker_store::Working;
use broker_teaching::Answer;
use leptos::prelude::*;

use super::{sheet::Sheet, situation::GoalOfRecord};
use crate::{
    explore::decision::{
        controls::Control,
        reasons::Failures,
        record::{DownloadButton, ResetButton},
        verdict::VerdictCard,
    },
    request::LiveRequest,
    stage::{
        job::{Showing, Stage},
        live::GateBoard,
    },
    ui::{Button, Fold, Form, Look, Steady},
};

#[component]
pub fn MakeRecord(sheet: Sheet) -> impl IntoView {
    let (request, open_task) = (expect_context::<LiveRequest>(), sheet.open_task.get_value());
    let made = Memo::new(move |_| Answer::record_of(&request.state.read()));
    keep_in_step(request, sheet, made);

    let showing = Showing::of_request(request, || false);
    let controls = |are_proposed: bool| {
        let fields = Field::ALL.iter().filter(move |field| field.is_proposed() == are_proposed && !field.is_prose());
        view! { <div class="fields in-columns">{fields.map(|&field| view! { <Control field explains=false /> }).collect_view()}</div> }
    };
    let (untouched, needs_a_change) = (Answer::record_of(open_task.start()), !open_task.needs_no_change());
    let is_unready = move || !request.is_valid() || needs_a_change && *made.read() == untouched;
    view! {
        <GoalOfRecord open_task />
        <Steady class="repair">
            <div class="pinned"><Stage showing can_switch=true /> <VerdictCard /></div>
            <Form mistakes=request.mistakes>
                <Fold summary="What people have set up" is_open=RwSignal::new(true)>{controls(false)}</Fold>
                <Fold summary="What the agent asks for">{controls(true)}</Fold>
            </Form>
            <Show when=move || !showing.is_roomy.get()><GateBoard showing has_stage=true /></Show>
        </Steady>
        <Failures has_details=true />
        <div class="bar">
            <Button look=Look::Main on_press=move || sheet.submit(made.get()) is_disabled=is_unready>{sheet.submit_label()}</Button>
            <DownloadButton record=move || request.record() is_ready=move || request.is_valid() />
            <ResetButton />
        </div>
    }
}

/// The task's own lab starts from the saved record, saves each new one, and follows another tab's.
fn keep_in_step(request: LiveRequest, sheet: Sheet, made: Memo<Answer>) {
    let saved = Memo::new(move |_| {
        let Working { edits, without, .. } = sheet.working.get();
        Answer::Record { edits, without: without.unwrap_or_else(|| sheet.open_task.read_value().start().without()) }
    });
    let open_saved = move || {
        let (saved, open_task) = (saved.get(), sheet.open_task.read_value());
        if saved != made.get_untracked() {
            request.open(open_task.state_after(&saved).into(), open_task.start().clone().into());
        }
    };
    untrack(open_saved);
    Effect::new(open_saved);
    let save = move || {
        if made.get() != saved.get() {
            let Working { edits, without, .. } = Working::showing(&made.get());
            sheet.change_answer(|working| (working.edits, working.without) = (edits, without));
        }
    };
    request.on_edit.set_value(Some(save.into()));
}
