//! One task: its situation, a way to answer, and immediate feedback.

use broker_teaching::{Answer, Ask, Mark, OpenTask};
use leptos::{context::Provider, prelude::*};

use super::{
    approver::{Approver, AreYouSure},
    make_record::MakeRecord,
    missing_gate::MissingGate,
    policy::BuildPolicy,
    prediction::{Predicted, Prediction},
    read_record::PointAtLine,
    repair::Repair,
    sheet::Sheet,
};
use crate::{
    state::{LiveRequest, Spotlight, Working},
    ui::{Button, Card, Lead, Snapshot, Tone, Words},
};

#[component]
pub fn TaskCard(
    open_task: OpenTask,
    #[prop(into)] working: Signal<Working>,
    #[prop(into)] on_change: Callback<Working>,
    #[prop(into)] on_answer: Callback<Answer>,
    #[prop(optional)] gives_hints: bool,
    #[prop(optional)] holds_feedback: bool,
    /// What follows the feedback, given whether the answer was right.
    children: impl Fn(bool) -> AnyView + Send + Sync + 'static,
) -> impl IntoView {
    let request = LiveRequest::new(open_task.start().clone());
    Spotlight::turn_on(request);
    let task = open_task.task().clone();
    let hints = if gives_hints { open_task.hints() } else { Vec::new() };
    let sheet = Sheet {
        open_task: StoredValue::new(open_task),
        working: Memo::new(move |_| working.get()),
        on_change,
        on_answer,
        holds_feedback,
    };

    let question = move || match task.ask {
        Ask::Repair | Ask::VoidApproval => view! { <Repair sheet /> }.into_any(),
        Ask::MissingGate => view! { <MissingGate sheet /> }.into_any(),
        Ask::Approve => view! { <Approver sheet /> }.into_any(),
        Ask::Policy => view! { <BuildPolicy sheet /> }.into_any(),
        Ask::Record => view! { <MakeRecord sheet /> }.into_any(),
        Ask::ReadRecord | Ask::Forgery => view! { <PointAtLine sheet /> }.into_any(),
        Ask::Verdict => view! { <Prediction sheet kind=Predicted::Verdict /> }.into_any(),
        Ask::Outcome => view! { <Prediction sheet kind=Predicted::Outcome /> }.into_any(),
        Ask::Ticket => view! { <Prediction sheet kind=Predicted::Ticket /> }.into_any(),
    };
    let feedback = move |answer: Answer| {
        if holds_feedback {
            return view! { <div class="callout feedback" data-part="saved"><p>"Saved. You can change it until you hand in."</p> {children(false)}</div> }.into_any();
        }
        let mark = sheet.open_task.read_value().mark(&answer);
        let after = children(mark.is_right);
        view! { <Feedback mark><AreYouSure sheet /> {after}</Feedback> }.into_any()
    };
    view! {
        <Card class="task" title=task.title tag=task.ask.label()>
            <p class="typed prompt-text">{task.prompt}</p>
            <Provider value=request>{question()}</Provider>
            <Hints sheet hints />
            <Snapshot of=move || sheet.working.read().checked.clone() let:answer>{answer.map(&feedback)}</Snapshot>
        </Card>
    }
}

#[component]
fn Hints(sheet: Sheet, hints: Vec<String>) -> impl IntoView {
    let total = hints.len();
    let line = move |(index, hint): (usize, String)| {
        let (is_given, hint) = (move || index < sheet.working.read().hints, StoredValue::new(hint));
        view! { <Show when=is_given><Lead words="Hint:">{hint.get_value()}</Lead></Show> }
    };
    let has_more = move || sheet.working.read().hints < total;
    (total > 0).then(|| {
        view! {
            <div aria-live="polite">{hints.into_iter().enumerate().map(line).collect_view()}</div>
            <div class="bar">
                <Button on_press=move || sheet.edit(|working| working.hints += 1) is_disabled=move || !has_more()>"Hint"</Button>
            </div>
        }
    })
}

#[component]
pub fn Feedback(mark: Mark, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    view! {
        <div class=Tone::good_if(mark.is_right).on("callout feedback") data-part="feedback">
            <p class="strong">{if mark.is_right { "✓ Right" } else { "✕ Not quite" }}</p>
            {mark.feedback.into_iter().map(|sentence| view! { <p><Words sentence /></p> }).collect_view()}
            {children.map(|children| children())}
        </div>
    }
}
