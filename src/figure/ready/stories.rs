//! The figures that tell a story: of each scenario, or of one gate's incident.

use broker_engine::{Edit, Field, Gate, Incident, Scenario, State};
use broker_teaching::story_fields;
use leptos::prelude::*;

use super::parts::BriefStage;
use crate::{
    explore::decision::{controls::Control, scenarios::ScenarioMenu, verdict::VerdictCard},
    navigation::Navigation,
    request::{LiveRequest, RunInput},
    ui::{Form, Snapshot, Switch, Text},
};

#[component]
pub fn Scenarios() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let own = Some(request.scenario.get_untracked()).filter(Scenario::is_custom);
    let titled = |scenario: Scenario| (scenario.clone(), scenario.story().title.to_owned());
    let control = |field| match field {
        Field::Approval => view! { <SignedSwitch /> }.into_any(),
        field => view! { <Control field explains=false /> }.into_any(),
    };
    view! {
        <ScenarioMenu list=own.into_iter().chain(Scenario::shipped().iter().cloned()).map(titled).collect() />
        <p class="result"><Text text=move || request.scenario.read().story().story.to_owned() /></p>
        <BriefStage />
        <Form mistakes=request.mistakes>
            <div class="few-fields">
                <Snapshot of=move || story_fields(&request.scenario.read()) let:fields>{fields.into_iter().map(control).collect_view()}</Snapshot>
            </div>
        </Form>
        <VerdictCard has_fixed_gates=true />
    }
}

/// Switched on, it brings back the signature that the figure opened with. A new one would cover whatever else is switched off.
#[component]
fn SignedSwitch() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let opened = request.state.get_untracked();
    let signed = if opened.approval_card().is_signed { opened } else { State::new(opened.scenario().clone()) };
    let switch = move |is_on: bool| {
        if !is_on {
            return request.set(Field::Approval, "none");
        }
        let now = request.state.get();
        let others = Field::ALL.iter().filter(|field| **field != Field::Approval);
        let edits = Vec::from_iter(others.map(|&field| Edit::new(field, now.get(field))));
        let Ok(mut next) = signed.clone().with(&edits) else { return };
        Gate::ALL.iter().for_each(|&gate| next.switch_gate(gate, now.is_gate_on(gate)));
        request.jump_to(RunInput { state: next, faults: request.faults.get() });
    };
    view! { <Switch name="approval" label="A person has signed" is_on=move || request.text(Field::Approval) == Edit::sign().value on_change=switch /> }
}

#[component]
pub fn OneGate() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let gate = expect_context::<Navigation>().route().incident.unwrap_or(Gate::Scope);
    let incident = Incident::of(gate);
    let story = move || {
        let mut state = request.state.get();
        state.switch_gate(gate, true);
        if state == *incident.whole.state() {
            incident.story.to_owned()
        } else {
            format!("To pass: {}", gate.passes_when())
        }
    };
    view! {
        <p class="result"><Text text=story /></p>
        <div class="main-switch">
            <Switch
                name=format!("gate_{gate}")
                label=format!("The {} gate", gate.label())
                is_on=move || request.is_gate_on(gate)
                on_change=move |is_on: bool| request.switch_gate(gate, is_on)
            />
        </div>
        <BriefStage />
        <VerdictCard has_fixed_gates=true />
    }
}
