//! The sixteen gates: a switch on each, and what each one found.

use broker_engine::{Decision, Gate, Status, Verdict};
use leptos::prelude::*;

use super::{controls::ExplainButton, tone::tone_of};
use crate::{
    panels::harm::incident::IncidentCard,
    state::{LiveRequest, Navigation},
    ui::{Button, Card, Checkbox, Look, Words},
};

#[component]
pub fn Gates() -> impl IntoView {
    let (request, navigation, explains) =
        (expect_context::<LiveRequest>(), expect_context::<Navigation>(), RwSignal::new(false));
    let group = move |fails_to: Verdict, heading: &'static str| {
        let gates = Gate::ALL.iter().filter(|gate| gate.fails_to() == fails_to);
        view! {
            <div role="group" class=tone_of(fails_to).on("gate-group") aria-label=heading>
                <h3>{heading}</h3>
                {gates.map(|&gate| view! { <GateSwitch gate explains /> }).collect_view()}
            </div>
        }
    };
    let open_an_incident = move || {
        let cause = request.decision.read().as_ref().and_then(Decision::main_cause).map(|cause| cause.gate);
        navigation.go(|route| route.incident = cause.or(Some(Gate::Scope)));
    };
    view! {
        <Card class="gates" title="Gates" tag="the broker's questions">
            <ExplainButton explains />
            <p class="soft gates-lead">"Untick one, and the broker ignores its answer."</p>
            <div class="gate-groups" class:explained=move || explains.get()>
                {group(Verdict::Deny, "Red: these deny")}
                {group(Verdict::Hold, "Amber: these hold")}
            </div>
            <p class="soft key">"✓ passes · ✕ fails · – not asked at this level" <br /> "? shows the harm without that gate"</p>
            <Button look=Look::Quiet on_press=open_an_incident>"What does each gate buy?"</Button>
        </Card>
    }
}

#[component]
fn GateSwitch(gate: Gate, explains: RwSignal<bool>) -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let status = Memo::new(move |_| request.found(gate, |result| result.status));
    view! {
        <div class="gate" data-gate=gate.id() data-status=move || status.get().map(Status::id)>
            <Checkbox name=format!("gate_{gate}") label=gate.label() is_on=move || request.is_gate_on(gate) on_change=move |on| request.switch_gate(gate, on)>
                <span class="mark" data-part="gate-mark"></span>
                <button
                    type="button"
                    class="ask"
                    aria-label=format!("The harm without the {} gate", gate.label())
                    on:click=move |_| navigation.go(|route| route.incident = Some(gate))
                >
                    "?"
                </button>
            </Checkbox>
            <Show when=move || explains.get()>
                <Words class="help" sentence=move || request.found(gate, |result| result.reason.clone()).unwrap_or_default() />
            </Show>
        </div>
    }
}

/// The incident that was opened from a gate, if one was.
#[component]
pub fn OpenedIncident() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    view! { <Show when=move || navigation.route().incident.is_some()><IncidentCard can_close=true /></Show> }
}
