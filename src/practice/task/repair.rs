//! A task that asks for changes.

use broker_engine::{Edit, Verdict};
use broker_teaching::{Answer, Ask};
use leptos::{context::Provider, prelude::*};

use super::{sheet::Sheet, situation::Situation};
use crate::{
    explore::decision::{controls::Control, reasons::Failures, record::ResetButton, verdict::VerdictCard},
    request::LiveRequest,
    stage::job::{Showing, Stage},
    ui::{Button, Fold, Form, Look, Steady, Text},
};

#[component]
pub fn Repair(sheet: Sheet) -> impl IntoView {
    let (request, open_task) = (expect_context::<LiveRequest>(), sheet.open_task);
    let edits = Memo::new(move |_| request.state.read().edits());
    keep_in_step(request, sheet, edits);

    let controls =
        open_task.read_value().open_fields().into_iter().map(|field| view! { <Control field explains=true /> });
    let is_untouched = move || {
        edits.read().is_empty()
            && (open_task.read_value().task().ask != Ask::Repair || request.verdict() != Some(Verdict::Allow))
    };
    // In a test the picture stays as it began, since a verdict that followed the controls would mark the answer.
    let shown = if sheet.holds_feedback { LiveRequest::new(open_task.read_value().start().clone()) } else { request };
    let can_be_impossible = open_task.read_value().task().ask == Ask::Repair;
    view! {
        <Fold summary="See the whole request">
            <Situation open_task=open_task.get_value() state=open_task.read_value().start().clone() />
        </Fold>
        <Steady class="repair">
            <div class="pinned"><Stage showing=Showing::of_request(shown, || false) /></div>
            <Form mistakes=request.mistakes><div class="fields">{controls.collect_view()}</div></Form>
        </Steady>
        {sheet.holds_feedback.then(|| view! { <p class="soft">"In a test, the verdict is the one from before your changes."</p> })}
        <Provider value=shown>
            <div class="has-reasons"><VerdictCard has_fixed_gates=true /></div>
            <Failures has_details=true />
        </Provider>
        <p class="soft"><Text text=move || format!("Changes so far: {}", edits.read().len()) /></p>
        <div class="bar">
            <Button look=Look::Main on_press=move || sheet.submit(Answer::Edits(edits.get())) is_disabled=move || !request.is_valid() || is_untouched()>
                {sheet.submit_label()}
            </Button>
            {can_be_impossible
                .then(|| view! { <Button on_press=move || sheet.submit(Answer::Impossible)>"Nothing gets it allowed"</Button> })}
            <ResetButton />
        </div>
    }
}

/// The task's own lab starts from the saved edits, saves each new one, and follows another tab's.
fn keep_in_step(request: LiveRequest, sheet: Sheet, edits: Memo<Vec<Edit>>) {
    let open_saved = move || {
        let (saved, open_task) = (sheet.working.read().edits.clone(), sheet.open_task.read_value());
        if saved != edits.get_untracked() {
            request.open(open_task.state_after(&Answer::Edits(saved)).into(), open_task.start().clone().into());
        }
    };
    untrack(open_saved);
    Effect::watch(move || sheet.working.read().edits.clone(), move |_, _, _| open_saved(), false);
    let save = move || {
        if edits.get() != sheet.working.get().edits {
            sheet.change_answer(|working| working.edits = edits.get());
        }
    };
    request.on_edit.set_value(Some(save.into()));
}
