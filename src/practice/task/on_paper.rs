//! A task on a handout. All that the screen offers is printed, so that it can be answered with a pen.

use broker_engine::{Field, FieldKind, Gate, Level, Limit, Outcome, State, TicketResult, Verdict};
use broker_teaching::{Ask, OpenTask};
use leptos::prelude::*;

use super::{
    policy_on_paper::PolicyOnPaper,
    prediction::meaning_of,
    situation::{RequestFacts, Situation, value_of},
    tick_box::TickBox,
};
use crate::ui::{Code, Lead, Table, Words};

#[component]
pub fn TaskOnPaper(open_task: OpenTask) -> impl IntoView {
    let (task, state) = (open_task.task().clone(), open_task.start().clone());
    let answer = match task.ask {
        Ask::Verdict => verdicts(&open_task),
        Ask::Outcome => one_of("How does the run end?", Outcome::ALL.iter().map(|end| (end.label(), end.meaning()))),
        Ask::Ticket => {
            one_of("What becomes of the canaries?", TicketResult::ALL.iter().map(|end| (end.label(), end.meaning())))
        }
        Ask::MissingGate => one_of(
            "Which gate was off?",
            open_task.gate_choices().iter().map(|gate| (gate.label(), gate.passes_when())),
        ),
        Ask::Limit => one_of("What was wrong?", Limit::ALL.iter().map(|limit| (limit.label(), limit.what_is_wrong()))),
        Ask::Repair => view! {
            <AsItStands state=state.clone() />
            <Changes state=state.clone() fields=open_task.open_fields() />
            <p><TickBox label="Nothing gets it allowed" /></p>
        }
        .into_any(),
        Ask::VoidApproval => view! { <Changes state=state.clone() fields=open_task.open_fields() /> }.into_any(),
        Ask::Record => view! {
            <RequestFacts open_task=open_task.clone() state=state.clone() />
            <AsItStands state=state.clone() />
            <p class="blank">"Facts that you change, and to what:"</p>
            <p class="blank">"Gates that you switch off:"</p>
        }
        .into_any(),
        Ask::Approve => cards(open_task.queue().map_or(0, |queue| queue.cards.len())),
        Ask::Policy => open_task.policy_task().cloned().map(|task| view! { <PolicyOnPaper task /> }).into_any(),
        Ask::ReadRecord => view! { <p class="blank">"The line:"</p> }.into_any(),
        Ask::Forgery => view! { <p class="blank">"The record's letter, and the line:"</p> }.into_any(),
    };
    view! {
        <Lead words=format!("{}.", task.title.trim_end_matches(['.', '?']))>{task.prompt}</Lead>
        <Situation open_task state is_on_paper=true />
        <div data-part="answer">{answer}</div>
        {(!task.written.is_empty()).then(|| view! { <p class="blank tall">{task.written}</p> })}
    }
}

/// What each gate asks. The screen says so beside each choice, and a handout says it once.
#[component]
pub fn GatesOnPaper() -> impl IntoView {
    let level = |level: &Level| view! { <li><b>{format!("{level}, {}.", level.label())}</b> " " {level.when()}</li> };
    let gate = |gate: &Gate| {
        let (first, last) = gate.levels().into_inner();
        let levels = if first == last { first.to_string() } else { format!("{first} to {last}") };
        view! { <li><b>{gate.label()}</b> {format!(", at {levels}. {} If not: {}.", gate.passes_when(), gate.fails_to().label())}</li> }
    };
    view! {
        <div class="gate-key" data-part="gate-key">
            <h3>"The levels"</h3>
            <ul>{Level::ALL.iter().map(level).collect_view()}</ul>
            <h3>"The gates, and when each passes"</h3>
            <ul>{Gate::ALL.iter().map(gate).collect_view()}</ul>
        </div>
    }
}

fn one_of(question: &'static str, choices: impl Iterator<Item = (&'static str, &'static str)>) -> AnyView {
    let choice = |(label, about)| view! { <p><TickBox label /> <span class="soft">{about}</span></p> };
    view! { <p class="strong">{question} " Tick one."</p> {choices.map(choice).collect_view()} }.into_any()
}

fn verdicts(open_task: &OpenTask) -> AnyView {
    let line = |&verdict: &Verdict| {
        let causes = (verdict != Verdict::Allow).then(|| {
            let gates = open_task.causes_of(verdict).into_iter().map(|gate| view! { <TickBox label=gate.label() /> });
            view! { <p class="causes">"Main cause: " {gates.collect_view()}</p> }
        });
        view! { <p><TickBox label=verdict.label() /> <span class="soft">{meaning_of(verdict)}</span></p> {causes} }
    };
    view! {
        <p class="strong">"Tick the verdict and, unless it is Allow, the gate that is its main cause."</p>
        {Verdict::ALL.iter().map(line).collect_view()}
    }
    .into_any()
}

fn cards(count: usize) -> AnyView {
    let line =
        |number| view! { <p>{format!("Card {number}: ")} <TickBox label="Sign" /> <TickBox label="Refuse" /></p> };
    (1..=count).map(line).collect_view().into_any()
}

/// The verdict before any change, and each reason for it.
#[component]
fn AsItStands(state: State) -> impl IntoView {
    let decision = state.decide();
    let reasons = decision.failures().filter(|result| state.is_gate_on(result.gate)).map(|result| {
        let (gate, sentence) = (result.gate.label(), result.reason.clone());
        view! { <li>{gate} ": " <Words sentence /></li> }
    });
    view! {
        <p class="strong">{format!("Before any change, the verdict is {}.", decision.verdict.label())}</p>
        <ul>{reasons.collect_view()}</ul>
    }
}

/// The facts that may be changed, each with its value now, and room for another.
#[component]
fn Changes(state: State, fields: Vec<Field>) -> impl IntoView {
    let row = move |field: Field| {
        let (now, sentence) = (state.get(field), value_of(&state, field));
        let others = match field.kind() {
            FieldKind::Switch => {
                view! { <TickBox label=if now == "true" { "Switch it off" } else { "Switch it on" } /> }.into_any()
            }
            _ if field == Field::Approval => view! { <TickBox label="Sign the facts as they then stand" /> }.into_any(),
            FieldKind::Choice(choices) => {
                let others = choices.into_iter().filter(|(id, _)| *id != now);
                others.map(|(_, label)| view! { <TickBox label /> }).collect_view().into_any()
            }
            FieldKind::Identity => {
                let others = state.world().identities.iter().filter(|identity| identity.name != now);
                let line = |(text, about): (String, String)| view! { <p><span class="tick-box"><Code text /></span> " " <span class="soft">{about}</span></p> };
                others
                    .map(|identity| (identity.name.clone(), identity.about.clone()))
                    .map(line)
                    .collect_view()
                    .into_any()
            }
            FieldKind::Text | FieldKind::Number(_) | FieldKind::Arguments => ().into_any(),
        };
        view! { <tr><th scope="row">{field.label()}</th> <td><Words sentence /></td> <td>{others}</td></tr> }
    };
    let headings = ["You may change", "Now", "Tick or write your change"].map(String::from).into();
    view! {
        <Table class="to-fill-in" label="What you may change" headings>
            {fields.into_iter().map(row).collect_view()}
        </Table>
    }
}
