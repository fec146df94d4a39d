//! How each gate stands.

use broker_engine::counted;
use broker_workshop::{PolicyChange, Position, Report, TraceGate};
use leptos::prelude::*;

use crate::{
    navigation::{Navigation, TopicLink},
    ui::{Card, Layout, Select, SelectOption, Text},
    workshop::stores::Workbench,
};

#[component]
pub fn GatePositions(bench: Workbench) -> impl IntoView {
    let [.., other_gates, stricter] = Report::LIMITS;
    view! {
        <Card class="positions" title="Gates">
            <p class="soft">"When a call fails a gate, Deny ends the trace, Hold asks a person to sign, and Off lets it pass. At Impact, Hold makes the call a person's step: the agent hands it over, and never makes it itself."</p>
            {TraceGate::ALL.iter().map(|&gate| view! { <GatePosition bench gate /> }).collect_view()}
            <p class="soft caveats">{format!("{other_gates} {stricter}")}</p>
        </Card>
    }
}

#[component]
fn GatePosition(bench: Workbench, gate: TraceGate) -> impl IntoView {
    let failures = move || {
        let work = bench.read();
        if let Some(why) = work.findings.replay.why_idle(&work.workshop, gate) {
            return format!("nothing to check: {why}");
        }
        let calls = work.findings.replay.traces.iter().flat_map(|trace| &trace.calls);
        format!("fails {}", counted(calls.filter(|call| call.fails(gate)).count(), "call"))
    };
    let is_own = !bench.is_locked
        && untrack(|| Workbench::is_local(Workbench::value_in(&expect_context::<Navigation>().route())));
    let set = move |id: String| match id.parse() {
        // A draft must know that this Deny is a person's.
        Ok(Position::Deny) if is_own => {
            bench.rewrite(|workshop| PolicyChange::Set(gate, Position::Deny).apply_to(workshop))
        }
        Ok(position) => bench.choose(|workshop| workshop.gates.set(gate, position)),
        Err(_) => {}
    };
    view! {
        <Select
            name=format!("gates.{}", gate.id())
            label=gate.label()
            layout=Layout::Row
            options=Position::ALL.iter().map(|position| SelectOption::new(position.id(), position.label())).collect()
            value=move || bench.read().workshop.gates.get(gate).id()
            on_change=set
        >
            <Text class="tag" text=failures />
            <span class="help">{format!("To pass: {} ", gate.passes_when())} <TopicLink topic=gate.id() text="More" /></span>
        </Select>
    }
}
