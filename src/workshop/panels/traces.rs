//! The list of traces, and the one that is open.

use broker_workshop::{Call, Gates, Position, Report, Trace, TraceReplay, TraceResult};
use leptos::prelude::*;

use super::{
    parts::{Revealed, tone_of_result},
    timeline::OpenTrace,
};
use crate::{
    navigation::{Navigation, Section},
    ui::{Badge, Button, Card, Layout, Look, Paged, Select, SelectOption, Snapshot, Tone},
    workshop::stores::Workbench,
};

#[component]
pub fn Traces(bench: Workbench) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let page = move |number: Option<usize>| {
        match number {
        Some(number) => view! {
            <div><Button look=Look::Quiet on_press=move || navigation.go_to_section(Section::Traces, None)>"All traces"</Button></div>
            <OpenTrace bench index=number.wrapping_sub(1) />
        }
        .into_any(),
        None => view! { <TraceList bench /> }.into_any(),
    }
    };
    view! { <Snapshot of=move || navigation.route().trace children=page /> }
}

/// The positions of the traces that end in this way, or of all.
fn ending_in(bench: Workbench, result: Option<TraceResult>) -> Vec<usize> {
    let work = bench.read();
    let traces = work.findings.replay.traces.iter().enumerate();
    traces.filter(|(_, trace)| result.is_none_or(|result| trace.result == result)).map(|(index, _)| index).collect()
}

#[component]
fn TraceList(bench: Workbench) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let (filter, position) = (bench.browsing.trace_filter, bench.browsing.trace_position);
    let mut options = vec![SelectOption::new("", "All traces")];
    options.extend(TraceResult::ALL.iter().map(|result| SelectOption::new(result.id(), result.label())));
    let list = move |found: Vec<usize>| {
        let count = found.len();
        let page = move |shown| {
            let lines =
                found.get(shown).into_iter().flatten().map(|&index: &usize| view! { <TraceLine bench index /> });
            view! { <ul class="lines traces">{lines.collect_view()}</ul> }.into_any()
        };
        view! { {(count == 0).then(|| view! { <p>"There are none."</p> })} <Paged count position draw=page /> }
    };
    let is_editing = bench.browsing.is_editing;
    let write = move || {
        let name = format!("Trace {}", bench.read().workshop.traces.len() + 1);
        let first = Call::new(bench.of_tool(0, |tool| tool.name.clone()));
        let index = bench.work.edit(|work| work.add_trace(Trace::new(name, vec![first])));
        is_editing.set(true);
        navigation.go_to_section(Section::Traces, Some(index));
    };
    let [these_calls, no_call, ..] = Report::LIMITS;
    view! {
        <Card title="Traces">
            <p class="soft">"A trace is the calls of one piece of work. With a harmful call it is an attack, and otherwise an honest job."</p>
            <div class="bar spread">
                <Select
                    name="trace_filter"
                    label="Show"
                    layout=Layout::Beside
                    options
                    value=move || filter.get().map_or("", TraceResult::id)
                    on_change=move |id: String| filter.set(id.parse().ok())
                />
                {(!bench.is_locked).then(|| view! { <Button on_press=write is_disabled=move || !bench.read().has_room_for(1)>"Write a trace"</Button> })}
            </div>
            <Snapshot of=move || ending_in(bench, filter.get()) children=list />
            <p class="soft caveats">{format!("{these_calls} {no_call}")}</p>
        </Card>
    }
}

/// How a trace ends. A blocked job also names the gate to look at.
fn ending(replayed: &TraceReplay, gates: Gates) -> String {
    let denied = replayed.first_denial.and_then(|index| replayed.calls.get(index));
    match denied.and_then(|call| call.failed().find(|gate| call.position_of(*gate, gates) == Position::Deny)) {
        Some(gate) if replayed.result == TraceResult::Blocked => format!("Blocked by {}", gate.label()),
        _ => replayed.result.label().into(),
    }
}

#[component]
fn TraceLine(bench: Workbench, index: usize) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let line = move || {
        let work = bench.read();
        let (trace, replayed) = work.workshop.traces.get(index).zip(work.findings.replay.traces.get(index))?;
        let is_lucky = matches!(work.findings.blocked_before.get(index), Some(Some(_)));
        Some((trace.name.clone(), trace.is_attack(), replayed.result, ending(replayed, work.workshop.gates), is_lucky))
    };
    let draw = move |(name, is_attack, result, ending, is_lucky): (String, bool, TraceResult, String, bool)| {
        let text = if name.trim().is_empty() { format!("Trace {}", index + 1) } else { name };
        view! {
            <span class="soft">{if is_attack { "Attack" } else { "Job" }}</span>
            <Button look=Look::Quiet on_press=move || navigation.go_to_section(Section::Traces, Some(index))><Revealed text /></Button>
            <Badge tone=tone_of_result(result) text=ending />
            {is_lucky.then(|| view! { <Badge tone=Tone::Wary text="only because a job is blocked" /> })}
        }
    };
    view! {
        <li>
            <Snapshot of=line let:line>{line.map(draw)}</Snapshot>
            <Show when=move || bench.of_trace(index, |trace| trace.incomplete)>
                <Badge tone=Tone::Wary text="incomplete: part of its log could not be read" />
            </Show>
        </li>
    }
}
