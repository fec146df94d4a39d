//! What one gate buys: the same request, run with it and without.

use broker_engine::{Gate, Incident, Record, Verdict};
use leptos::prelude::*;

use super::audit::{Audit, holdings_reached};
use crate::{
    browser::{
        files,
        focus::{self, Align},
    },
    explore::decision::tone::tone_of,
    navigation::{ExampleLink, Navigation},
    request::LiveRequest,
    ui::{Badge, Button, Layout, Lead, Look, Select, SelectOption, Snapshot, Text, Tone, Words},
};

/// The incident that Explain opened, if it has.
#[component]
pub fn OpenedIncident() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    view! { <Show when=move || navigation.route().incident.is_some()><IncidentCard can_close=true /></Show> }
}

#[component]
pub fn IncidentCard(can_close: bool) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let gate = Memo::new(move |_| navigation.route().incident.unwrap_or(Gate::Scope));
    let request = expect_context::<LiveRequest>();
    let finding = move || request.found(gate.get(), |result| result.reason.clone()).unwrap_or_default();
    let close = move || {
        let from = ".explain button";
        navigation.go(|route| route.incident = None);
        focus::lead_to(from, Align::Nearest);
    };
    view! {
        <section class="card incident" aria-label="What does each gate buy?">
            <div class="bar">
                <h2>"What does each gate buy?"</h2>
                <Select
                    name="incident"
                    label="Gate"
                    layout=Layout::Beside
                    options=Gate::ALL.iter().map(|gate| SelectOption::new(gate.id(), gate.label())).collect()
                    value=move || gate.get().id()
                    on_change=move |id: String| navigation.edit(|route| route.incident = id.parse().ok())
                />
                {can_close.then(|| view! { <Button on_press=close>"Close"</Button> })}
            </div>
            <Lead words="It passes when:"><Text text=move || gate.get().passes_when() /></Lead>
            {can_close.then(|| view! { <Lead words="For this request:"><Words sentence=finding /></Lead> })}
            <Snapshot of=move || gate.get() let:gate><Comparison incident=Incident::of(gate) /></Snapshot>
        </section>
    }
}

#[component]
fn Comparison(incident: Incident) -> impl IntoView {
    let Incident { gate, title, story, link, whole, weakened, .. } = incident.clone();
    // The neighbour is drawn, on both sides, only where the harm reaches it.
    let holdings = weakened.run().map_or(1, holdings_reached);
    let download = move || files::download_json(&format!("incident-{gate}.json"), &incident.to_json());
    view! {
        <p><b>{format!("{title}.")}</b> " " <Text text=story /></p>
        <div class="pair sides">
            <Side gate record=whole holdings />
            <Side gate record=weakened holdings />
        </div>
        <div class="bar">
            <ExampleLink link=link.to_string() text="Open this run, with the gate off" />
            <Button look=Look::Quiet on_press=download>"Download both records"</Button>
        </div>
    }
}

#[component]
fn Side(gate: Gate, record: Record, holdings: usize) -> impl IntoView {
    let (decision, run) = (record.decision()?, record.run()?.clone());
    let (verdict, is_weakened) = (decision.verdict, decision.is_weakened());
    let (heading, gate_state) = match is_weakened {
        true => (format!("Weakened: without {}", gate.label()), "off"),
        false => ("The whole broker".into(), "on"),
    };
    let (is_stopped, tone) = (verdict != Verdict::Allow, Tone::good_if(run.harm.is_empty()));
    Some(view! {
        <div class=tone.on("side") data-side=if is_weakened { "weakened" } else { "whole" }>
            <h3>{heading}</h3>
            <ol class="path" class:stopped=is_stopped>
                <li>"The agent asks"</li>
                <li class="barrier">
                    {format!("{} gate {gate_state} ", gate.label())} <Badge tone=tone_of(verdict) text=verdict.label() />
                </li>
                <li>{if is_stopped { "Nothing runs" } else { "The job runs" }}</li>
            </ol>
            <Audit run holdings />
        </div>
    })
}
