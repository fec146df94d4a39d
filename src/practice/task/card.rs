//! One task: its situation, a way to answer, and immediate feedback.

use broker_store::Working;
use broker_teaching::{Answer, Ask, Mark, OpenTask};
use leptos::{context::Provider, prelude::*};

use super::{
    approver::{Approver, AreYouSure},
    limit::WhichLimit,
    make_record::MakeRecord,
    missing_gate::MissingGate,
    policy::BuildPolicy,
    prediction::{Predicted, Prediction},
    read_record::PointAtLine,
    repair::Repair,
    sheet::Sheet,
};
use crate::{
    figure::spotlight::Spotlight,
    request::LiveRequest,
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
    #[prop(optional)] is_finished_test: bool,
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
        chosen: StoredValue::default(),
        holds_feedback,
        is_finished_test,
    };

    let question = move || match task.ask {
        Ask::Repair | Ask::VoidApproval => view! { <Repair sheet /> }.into_any(),
        Ask::MissingGate => view! { <MissingGate sheet /> }.into_any(),
        Ask::Limit => view! { <WhichLimit sheet /> }.into_any(),
        Ask::Approve => view! { <Approver sheet /> }.into_any(),
        Ask::Policy => view! { <BuildPolicy sheet /> }.into_any(),
        Ask::Record => view! { <MakeRecord sheet /> }.into_any(),
        Ask::ReadRecord | Ask::Forgery => view! { <PointAtLine sheet /> }.into_any(),
        Ask::Verdict => view! { <Prediction sheet kind=Predicted::Verdict /> }.into_any(),
        Ask::Outcome => view! { <Prediction sheet kind=Predicted::Outcome /> }.into_any(),
        Ask::Ticket => view! { <Prediction sheet kind=Predicted::Ticket /> }.into_any(),
    };
    let feedback = move |answer: Option<Answer>| {
        let Some(answer) = answer else {
            let solution = || view! { <RightAnswer open_task=sheet.open_task.get_value() lead="A right answer: " /> <div class="bar">{children(false)}</div> };
            return is_finished_test.then(solution).into_any();
        };
        if holds_feedback {
            return view! { <div class="callout feedback" data-part="saved"><p>"This is your answer. You can change it until you finish the test."</p> {children(false)}</div> }.into_any();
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
            <Snapshot of=move || sheet.working.read().checked.clone() children=feedback />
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

/// The key, and the reasons for it.
#[component]
pub fn RightAnswer(
    open_task: OpenTask,
    #[prop(optional)] lead: &'static str,
    #[prop(optional)] tone: Tone,
) -> impl IntoView {
    let key = open_task.key();
    let reasons = open_task.mark(&key).feedback;
    view! {
        <div class=tone.on("callout") data-part="solution">
            <p class="tale strong">{format!("{lead}{key}")}</p>
            <p>{reasons.into_iter().map(|sentence| view! { <Words sentence /> " " }).collect_view()}</p>
        </div>
    }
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
