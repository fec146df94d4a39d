//! Asks whose the records of a download are, and lets the instructor answer again.

use broker_engine::visible;
use broker_teaching::{GroupBy, WhoseQuestion};
use leptos::prelude::*;

use super::stores::Inbox;
use crate::{
    browser::focus::{self, Align},
    ui::{Button, Callout, Fold, Look, Snapshot, Tone},
};

#[component]
pub fn WhoseRecords() -> impl IntoView {
    let inbox = expect_context::<Inbox>();
    let questions = move |are_open: bool| -> Vec<_> {
        inbox.revision.track();
        let all = &inbox.checked.read_value().questions;
        all.iter().filter(|question| question.chosen.is_none() == are_open).cloned().collect()
    };
    let settled = Memo::new(move |_| questions(false));
    let ask = |question| view! { <Callout tone=Tone::Wary><Answers question /></Callout> };
    view! {
        <Snapshot of=move || questions(true) let:open>{open.into_iter().map(ask).collect_view()}</Snapshot>
        <Show when=move || !settled.read().is_empty()>
            <Fold summary="Change whose records are whose">
                <Snapshot of=move || settled.get() let:settled>
                    {settled.into_iter().map(|question| view! { <Answers question /> }).collect_view()}
                </Snapshot>
            </Fold>
        </Show>
    }
}

#[component]
fn Answers(question: WhoseQuestion) -> impl IntoView {
    let (inbox, WhoseQuestion { download, title, chosen, answers }) = (expect_context::<Inbox>(), question);
    let words = visible(&format!("Whose are the records in “{title}”?")).into_owned();
    let answer = |(by, names): (GroupBy, Vec<String>)| {
        let (download, title) = (download.clone(), title.clone());
        let choose = move || {
            inbox.say_whose(&download, &title, by);
            focus::lead_to(".results [data-part=undo] button", Align::Nearest);
        };
        let count = if names.len() == 1 { "1 person: ".into() } else { format!("{} people: ", names.len()) };
        view! {
            <Button look=Look::Choice is_pressed=chosen == Some(by) on_press=choose is_deliberate=true>
                <span class="strong">{by.label()}</span>
                <span class="soft">{count} <span translate="no">{visible(&WhoseQuestion::in_short(&names)).into_owned()}</span></span>
            </Button>
        }
    };
    view! {
        <div class="whose" role="group" aria-label=words.clone()>
            <p><span class="strong typed">{words.clone()}</span> {chosen.is_none().then_some(" They are scored once you choose.")}</p>
            <div class="choices">{answers.into_iter().map(answer).collect_view()}</div>
        </div>
    }
}
