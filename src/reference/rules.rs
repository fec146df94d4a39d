//! The parts of the reference that come from the engine's own tables.

use broker_engine::{Contract, Gate, Level, Plane, Verdict, json};
use broker_teaching::Reference;
use broker_workshop::TraceGate;
use leptos::prelude::*;

use super::topic::{SeeIt, Topic};
use crate::{
    explore::decision::{found::terms, tone::tone_of},
    navigation::{ExampleLink, Navigation, View},
    request::LiveRequest,
    ui::{Badge, Button, Code, Lead, Look, Snapshot, Text},
};

#[component]
pub fn PlaneList() -> impl IntoView {
    let plane = |&plane: &Plane| view! { <Lead words=format!("{}.", plane.label())><Text text=plane.about() /></Lead> };
    view! {
        {Plane::ALL.iter().map(plane).collect_view()}
        <p><SeeIt link=Some("scenario=lab-canary&view=run") /></p>
    }
}

#[component]
pub fn LevelList() -> impl IntoView {
    let level = |&level: &Level| {
        view! {
            <Lead words=format!("{level}, {}.", level.label())>
                <Text text=format!("{} {}", level.when(), level.gives()) />
                <SeeIt link=Reference::get().example(level.id()) />
            </Lead>
        }
    };
    Level::ALL.iter().map(level).collect_view()
}

#[component]
pub fn GateTiles() -> impl IntoView {
    view! {
        <p class="soft">
            "Every gate is asked on every decision. If one that denies fails, the verdict is Deny. Otherwise, if one \
            that holds fails, it is Hold."
        </p>
        <div class="tiles">{Gate::ALL.iter().map(|&gate| view! { <GateTile gate /> }).collect_view()}</div>
        <p class="soft">
            "The workshop judges whole traces of calls. It asks Catalog, Impact, Scope, Quarantine and Approval, and \
            two more gates that only a trace can answer."
        </p>
        <div class="tiles"><TraceGateTile gate=TraceGate::Leak  /> <TraceGateTile gate=TraceGate::Volume  /></div>
    }
}

#[component]
pub fn GateTile(gate: Gate) -> impl IntoView {
    let (first, last) = gate.levels().into_inner();
    let levels = if first == last { first.to_string() } else { format!("{first} to {last}") };
    let effect = if gate.fails_to() == Verdict::Deny { "denies" } else { "holds" };
    let navigation = expect_context::<Navigation>();
    let open_incident = move || navigation.go(|route| (route.view, route.incident) = (View::Decide, Some(gate)));
    view! {
        <Topic id=gate.id()>
            <div class="tile">
                <Lead words=gate.label()><Badge tone=tone_of(gate.fails_to()) text=effect /> <span class="tag">{levels}</span></Lead>
                <p>{format!("To pass: {}", gate.passes_when())} <SeeIt link=Reference::get().example(gate.id()) /></p>
                {(!navigation.is_figure()).then(|| view! { <Button look=Look::Quiet on_press=open_incident>"The harm without it"</Button> })}
            </div>
        </Topic>
    }
}

#[component]
pub fn TraceGateTile(gate: TraceGate) -> impl IntoView {
    let example = if gate == TraceGate::Leak { 1 } else { 2 };
    let workshop = json::read(include_bytes!("../../scenarios/content/trace-gates.json")).unwrap_or_default();
    let link = format!("trace={example}&workshop={}", json::pack(&workshop));
    view! {
        <Topic id=gate.id()>
            <div class="tile">
                <Lead words=gate.label()><span class="tag">"Workshop"</span></Lead>
                <p>{format!("To pass: {} ", gate.passes_when())} <ExampleLink link text="See\u{a0}it" /></p>
            </div>
        </Topic>
    }
}

#[component]
pub fn Contracts() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let contract = |contract: Contract| {
        let evidence: Vec<_> =
            contract.evidence.success.iter().map(|name| view! { " " <Code text=name.as_str() /> }).collect();
        view! {
            <li>
                <Code text=contract.operation.as_str() /> {format!(" {} ", contract.about)}
                <span class="soft">{format!("{} Evidence on success:", terms(&contract))} {evidence}</span>
            </li>
        }
    };
    view! {
        <p class="soft">"Each operation has a contract: what it does, where it may run, and as whom."</p>
        <Snapshot of=move || request.scenario.read().world().contracts.clone() let:contracts>
            <ul class="lines">{contracts.into_iter().map(contract).collect_view()}</ul>
        </Snapshot>
        <p><SeeIt link=Reference::get().example(Gate::Catalog.id()) /></p>
    }
}
