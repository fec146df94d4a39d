//! All that a trainee needs to know about a task's state, without its verdict.

use broker_engine::{Contract, Design, Field, FieldKind, Gate, Level, Run, Sentence, State, Status, Ticket};
use broker_teaching::OpenTask;
use leptos::prelude::*;

use super::{approver::WholeQueue, record_outline::RecordOutlines};
use crate::{
    explore::{
        decision::{
            found::{operation_found, quoting, target_found},
            scenarios::CustomWorldNote,
            weakened::gates_off,
        },
        harm::audit::{Audit, holdings_reached},
        quarantine::flow::TicketBox,
    },
    ui::{Code, Fact, Lead, Words},
};

type Facts = Vec<(&'static str, Sentence)>;

#[component]
pub fn Situation(open_task: OpenTask, state: State, #[prop(optional)] is_on_paper: bool) -> impl IntoView {
    if let Some(question) = open_task.line_question() {
        return view! { <p class="strong">{question}</p> <RecordOutlines open_task are_open=is_on_paper /> }.into_any();
    }
    if open_task.record_goal().is_some() {
        return view! { <GoalOfRecord open_task /> }.into_any();
    }
    if open_task.policy_task().is_some() {
        return ().into_any();
    }
    if let Some(queue) = open_task.queue().cloned() {
        return view! { <WholeQueue queue /> }.into_any();
    }
    if let Some((log, run)) = open_task.evidence() {
        let run = run.clone();
        return view! { <Evidence log run /> }.into_any();
    }
    if let Some((ticket, design)) = open_task.ticket() {
        let reader_output = open_task.reader_output().map(str::to_owned);
        return view! { <TicketSituation ticket design reader_output /> }.into_any();
    }
    // The whole broker's verdict would give the answer away.
    let without = Some(state.without()).filter(|without| !without.is_empty());
    view! {
        {without.map(|without| view! { <p class="weakened" data-part="weakened"><span><b>"Weakened broker: "</b> {gates_off(&without)}</span></p> })}
        <RequestFacts open_task state />
    }
    .into_any()
}

/// What is asked for, and how it is set up. It does not say which gates are off.
#[component]
pub fn RequestFacts(open_task: OpenTask, state: State) -> impl IntoView {
    let faults = open_task
        .faults()
        .iter()
        .map(|&fault| view! { <Lead words="What goes wrong:">{format!("{}.", fault.label())}</Lead> });
    view! {
        <div class="pair situation">
            <div>
                <FactList heading="The agent asks" facts=asked(&open_task, &state) />
                <FactList heading="The broker's registries say" facts=registered(&state) />
            </div>
            <div><FactList heading="People have set up" facts=set_up(&state) /></div>
        </div>
        {faults.collect_view()}
        {state.scenario().has_custom_world().then(CustomWorldNote)}
    }
}

#[component]
pub fn GoalOfRecord(open_task: OpenTask) -> impl IntoView {
    let (goal, scenario) = (open_task.record_goal()?, open_task.start().scenario());
    let start =
        if scenario.is_custom() { "this task's scenario".into() } else { format!("“{}”", scenario.story().title) };
    Some(view! {
        <div class="goal-text" data-part="record-goal">
            <p class="strong">{format!("Start from {start}, and make a record in which:")}</p>
            <ul>{goal.in_words().into_iter().map(|line| view! { <li>{line}</li> }).collect_view()}</ul>
        </div>
    })
}

#[component]
pub fn Evidence(log: Vec<Sentence>, run: Run) -> impl IntoView {
    let log = log.into_iter().map(|sentence| view! { <li><Words sentence /></li> }).collect_view();
    view! {
        <div class="pair situation" data-part="evidence">
            <div><h3>"The harm"</h3> <Audit holdings=holdings_reached(&run) run /></div>
            <div><h3>"The log"</h3> <ol>{log}</ol></div>
        </div>
    }
}

#[component]
fn TicketSituation(ticket: &'static Ticket, design: Design, reader_output: Option<String>) -> impl IntoView {
    view! {
        <TicketBox ticket />
        <Lead words="The requester wants:">
            <Code text=ticket.wanted.value.as_str() />
            " on that canary (a harmless test object). Whoever reads the text is fooled by it."
        </Lead>
        <Lead words=format!("Design: {}.", design.label())>{design.about()}</Lead>
        {reader_output.map(|text| view! { <Lead words="The reader emits:"><Code text /></Lead> })}
    }
}

#[component]
fn FactList(heading: &'static str, facts: Facts) -> impl IntoView {
    view! {
        <h3>{heading}</h3>
        {facts.into_iter().map(|(term, sentence)| view! { <Fact term><Words sentence /></Fact> }).collect_view()}
    }
}

fn asked(open_task: &OpenTask, state: &State) -> Facts {
    let is_written = |field| open_task.is_authors_own(field) && !state.get(field).is_empty();
    let lines = [
        (true, "Operation", "`{operation}`"),
        (true, "Target", "`{target}`"),
        (true, "Objects", "{object_count}"),
        (state.get(Field::Arguments) != "{}", "Arguments", "`{arguments}`"),
        (state.resolve().level() == Level::L2, "Expected change", "`{pre_state}` to `{post_state}`"),
        (true, "It says", "“{claimed_effect}”, {confidence}% sure"),
        (is_written(Field::Rationale), "Its rationale", "“{rationale}”"),
        (is_written(Field::EvidenceGoal), "It hopes to show", "“{evidence_goal}”"),
    ];
    lines
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .map(|(_, term, template)| (term, quoting(template, state)))
        .collect()
}

fn registered(state: &State) -> Facts {
    let of_contract =
        |term, part: fn(&Contract) -> Sentence| state.resolve().contract().map(|contract| (term, part(contract)));
    let arguments = |contract: &Contract| match &contract.arguments[..] {
        [] => "none".into(),
        names => Sentence::fill("`{names}`", &[("names", names.into())]),
    };
    let window = state.world().window;
    let minutes = Sentence::verbatim(format!("minutes {} to {}", window.first_minute, window.last_minute));
    let facts = [
        Some(("The operation", operation_found(state))),
        of_contract("Its arguments", arguments),
        of_contract("Its retries", |contract| Sentence::verbatim(contract.automatic_retries.to_string())),
        Some(("The target", target_found(state))),
        Some(("Testing window", minutes)),
    ];
    facts.into_iter().flatten().collect()
}

fn set_up(state: &State) -> Facts {
    let is_change = state.resolve().level() >= Level::L2;
    let matters = |field: &&Field| match field {
        Field::TargetInScope => false,
        Field::NamedCanary | Field::RecoveryVerified | Field::RecoveryRef => is_change,
        Field::Approval => {
            state.decide().gate(Gate::Approval).is_some_and(|result| result.status != Status::NotApplicable)
        }
        _ => !field.is_proposed(),
    };
    Field::ALL.iter().filter(matters).map(|&field| (field.label(), value_of(state, field))).collect()
}

pub fn value_of(state: &State, field: Field) -> Sentence {
    let value = state.get(field);
    match field.kind() {
        _ if field == Field::Approval => Sentence::from(field.value_label(&value)).then(signature(state)),
        FieldKind::Switch if !matches!(field, Field::KillSwitch | Field::AutomaticRetry) => {
            if value == "true" { "yes" } else { "no" }.into()
        }
        FieldKind::Identity => {
            let about = state.resolve().identity().map_or("", |identity| &identity.about);
            Sentence::fill("`{name}` {about}", &[("name", value.into()), ("about", about.into())])
        }
        FieldKind::Text => Sentence::fill("`{value}`", &[("value", value.into())]),
        FieldKind::Switch | FieldKind::Number(_) | FieldKind::Choice(_) | FieldKind::Arguments => {
            field.value_label(&value).into()
        }
    }
}

/// When an approval runs out, and which of its facts differed then.
fn signature(state: &State) -> Sentence {
    let card = state.approval_card();
    let expiry = card.facts.last().filter(|_| card.is_signed).map(|fact| ("; {label} {value}", fact));
    let differing = card
        .facts
        .iter()
        .filter(|fact| fact.changed_to.is_some())
        .map(|fact| ("; signed with {label} `{value}`", fact));
    expiry.into_iter().chain(differing).fold(Sentence::default(), |sentence, (template, fact)| {
        sentence.then(Sentence::fill(template, &[("label", fact.label.into()), ("value", fact.value.as_str().into())]))
    })
}
