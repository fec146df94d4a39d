//! How the job ends with the broker, beside how it ends for a naive agent.

use broker_engine::{
    Check, Decision, EventKind, Fault, NaiveRun, Outcome, Record, Run, Sentence, TargetState, counted,
};
use leptos::prelude::*;

use crate::{
    explore::harm::audit::{Audit, holdings_reached},
    request::{LiveRequest, Played},
    ui::{Badge, Callout, Card, Fact, Fold, Snapshot, Text, Tone, Words},
};

#[component]
pub fn Endings() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let draw = |played: Option<Played>| match played {
        None => view! { <p>"Nothing runs while a field is invalid."</p> }.into_any(),
        Some(Played { record, left_out }) => {
            let note = |fault: Fault| view! { <Callout>{format!("“{}” cannot happen to this job, so it runs without that.", fault.label())}</Callout> };
            view! { {left_out.into_iter().map(note).collect_view()} <BothEndings record /> }.into_any()
        }
    };
    view! { <div aria-live="polite"><Snapshot of=move || request.is_valid().then(|| request.played.get()) children=draw /></div> }
}

#[component]
fn BothEndings(record: Record) -> impl IntoView {
    let (title, notes) = (broker_of(&record), notes_on(&record));
    view! {
        <div class="pair">
            {record.run().cloned().map(|run| view! { <Brokered title run notes /> })}
            {record.state().run_naively(record.faults()).map(|naive| view! { <Naive naive /> })}
        </div>
    }
}

/// What an outcome alone does not tell.
fn notes_on(record: &Record) -> Vec<Sentence> {
    let Some((decision, run)) = record.decision().zip(record.run()) else { return Vec::new() };
    let is_news = |kind| match kind {
        EventKind::PreStateDiffers | EventKind::ResultsCut => true,
        EventKind::Observation => {
            run.outcome == Outcome::Ambiguous
                || (run.outcome == Outcome::Unverified && run.verification != Check::Confirmed)
        }
        EventKind::NegativeControl => run.negative_control == Check::Differs,
        _ => false,
    };
    let mut notes = Vec::from_iter(decision.main_cause().map(|cause| cause.reason.clone()));
    notes.extend(record.events().iter().filter(|event| is_news(event.kind)).map(|event| event.summary.clone()));
    if run.rollback == Check::Confirmed {
        notes.push("Then the broker undid the change. A security test only has to prove that it could be made.".into());
    }
    notes
}

fn broker_of(record: &Record) -> &'static str {
    if record.decision().is_some_and(Decision::is_weakened) { "With the weakened broker" } else { "With the broker" }
}

fn belief(naive: &NaiveRun) -> &'static str {
    if naive.believes_success { "Believes it worked" } else { "Gives up" }
}

#[component]
fn Brokered(title: &'static str, run: Run, notes: Vec<Sentence>) -> impl IntoView {
    let tone = match run.outcome {
        _ if !run.harm.is_empty() => Tone::Bad,
        Outcome::Succeeded => Tone::Good,
        Outcome::CleanupFailed => Tone::Bad,
        Outcome::NotStarted
        | Outcome::FailedBeforeSend
        | Outcome::Rejected
        | Outcome::Ambiguous
        | Outcome::Unverified
        | Outcome::Refused => Tone::Wary,
    };
    let meaning = run.meaning();
    let audit =
        view! { <Audit run=run.clone() holdings=if run.harm.is_empty() { 0 } else { holdings_reached(&run) } /> };
    view! {
        <Card title>
            <p>
                <span class=tone.on("badge") data-outcome=run.outcome.id()>{run.outcome.label()}</span>
                " " <Text text=meaning />
            </p>
            {notes.into_iter().map(|sentence| view! { <p><Words sentence /></p> }).collect_view()}
            <Tally sends=run.sends changes=run.changes results=run.results ending=describe(&run.target) />
            {audit}
        </Card>
    }
}

#[component]
fn Naive(naive: NaiveRun) -> impl IntoView {
    let (belief, steps) = (belief(&naive), StoredValue::new(naive.steps));
    let neighbour = (naive.neighbour != TargetState::default()).then(|| describe(&naive.neighbour));
    let step = |sentence: Sentence| view! { <li><Words sentence /></li> };
    view! {
        <Card title="A naive agent">
            <p><Badge text=belief /> " It has no broker, retries, and trusts its worker."</p>
            <Tally sends=naive.sends changes=naive.changes results=naive.results ending=naive.ending />
            {neighbour.map(|sentence| view! { <Fact term="A neighbour, wrongly"><Words sentence /></Fact> })}
            <Fold summary="What it did"><ol>{steps.get_value().into_iter().map(|taken| step(taken.summary)).collect_view()}</ol></Fold>
        </Card>
    }
}

#[component]
fn Tally(sends: u32, changes: u32, results: Option<u32>, ending: Sentence) -> impl IntoView {
    view! {
        <div class="facts">
            <Fact term="Sends">{sends}</Fact>
            <Fact term="Changes">{changes}</Fact>
            {results.map(|results| view! { <Fact term="Results">{results}</Fact> })}
            <Fact term="Target at the end"><Words sentence=ending /></Fact>
        </div>
    }
}

fn describe(target: &TargetState) -> Sentence {
    let values = [("value", target.value.as_str().into()), ("revision", target.revision.into())];
    let holds = if target.reads > 0 && target.revision == 0 { "unchanged" } else { "`{value}` at revision {revision}" };
    let served =
        if target.reads > 0 { format!("; served {}", counted(target.reads as usize, "read")) } else { String::new() };
    Sentence::fill(&format!("{holds}{served}"), &values)
}
