//! A task that asks what will happen.

use broker_engine::{Gate, Outcome, TicketResult, Verdict};
use broker_stage::Withheld;
use broker_store::Working;
use broker_teaching::Answer;
use leptos::prelude::*;

use super::{
    picture::TaskStage,
    sheet::{CheckButton, Sheet},
    situation::Situation,
};
use crate::ui::{Choice, ChoiceGroup, Snapshot};

/// What is to be predicted.
#[derive(Clone, Copy)]
pub enum Predicted {
    Verdict,
    Outcome,
    Ticket,
}

fn answer(kind: Predicted, working: &Working) -> Option<Answer> {
    match kind {
        Predicted::Outcome => working.outcome.map(Answer::Outcome),
        Predicted::Ticket => working.ticket.map(Answer::Ticket),
        Predicted::Verdict if working.verdict == Some(Verdict::Allow) => Some(Answer::Verdict(Verdict::Allow, None)),
        Predicted::Verdict => Some(Answer::Verdict(working.verdict?, Some(working.cause?))),
    }
}

#[component]
pub fn Prediction(sheet: Sheet, kind: Predicted) -> impl IntoView {
    let open_task = sheet.open_task.get_value();
    let state = open_task.start().clone();
    let question = match kind {
        Predicted::Verdict => view! { <VerdictChoices sheet /> }.into_any(),
        Predicted::Outcome => view! { <OutcomeChoices sheet /> }.into_any(),
        Predicted::Ticket => view! { <TicketChoices sheet /> }.into_any(),
    };
    view! {
        <Situation open_task state />
        <TaskStage sheet withheld=Withheld::Answer />
        {question}
        <CheckButton sheet answer=move |working| answer(kind, working) />
    }
}

#[component]
fn OutcomeChoices(sheet: Sheet) -> impl IntoView {
    let choice = move |&outcome: &Outcome| {
        view! {
            <Choice
                title=outcome.label()
                about=outcome.meaning()
                is_chosen=move || sheet.working.read().outcome == Some(outcome)
                on_press=move || sheet.change_answer(|working| working.outcome = Some(outcome))
            />
        }
    };
    view! { <ChoiceGroup question="How does the run end?">{Outcome::ALL.iter().map(choice).collect_view()}</ChoiceGroup> }
}

#[component]
fn TicketChoices(sheet: Sheet) -> impl IntoView {
    let choice = move |&result: &TicketResult| {
        view! {
            <Choice
                title=result.label()
                about=result.meaning()
                is_chosen=move || sheet.working.read().ticket == Some(result)
                on_press=move || sheet.change_answer(|working| working.ticket = Some(result))
            />
        }
    };
    view! {
        <ChoiceGroup question="What becomes of the canaries?">{TicketResult::ALL.iter().map(choice).collect_view()}</ChoiceGroup>
    }
}

pub fn meaning_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Allow => "It may go ahead.",
        Verdict::Hold => "Not yet: a safeguard is missing.",
        Verdict::Deny => "The broker does not give this.",
    }
}

#[component]
fn VerdictChoices(sheet: Sheet) -> impl IntoView {
    let verdict = move |&verdict: &Verdict| {
        view! {
            <Choice
                title=verdict.label()
                about=meaning_of(verdict)
                is_chosen=move || sheet.working.read().verdict == Some(verdict)
                on_press=move || sheet.change_answer(|working| {
                    working.verdict = Some(verdict);
                    working.cause.take_if(|cause| cause.fails_to() != verdict);
                })
            />
        }
    };
    view! {
        <ChoiceGroup question="What is the verdict?">{Verdict::ALL.iter().map(verdict).collect_view()}</ChoiceGroup>
        <Snapshot of=move || sheet.working.read().verdict.filter(|verdict| *verdict != Verdict::Allow) let:refusal>
            {refusal.map(|verdict| view! {
                <GateChoices sheet question="Which gate is the main cause?" gates=sheet.open_task.read_value().causes_of(verdict) />
            })}
        </Snapshot>
    }
}

#[component]
pub fn GateChoices(sheet: Sheet, question: &'static str, gates: Vec<Gate>) -> impl IntoView {
    let choice = move |gate: Gate| {
        view! {
            <Choice
                title=gate.label()
                about=format!("To pass: {}", gate.passes_when())
                is_chosen=move || sheet.working.read().cause == Some(gate)
                on_press=move || sheet.change_answer(|working| working.cause = Some(gate))
            />
        }
    };
    view! { <ChoiceGroup question>{gates.into_iter().map(choice).collect_view()}</ChoiceGroup> }
}
