//! For an attack that gets through, the settings that would stop it.

use broker_workshop::{PolicyChange, Remedy, TraceResult};
use leptos::prelude::*;

use crate::{
    browser::focus,
    navigation::{Navigation, Section},
    ui::{Button, Look, Snapshot, Words},
    workshop::stores::{ToolFilter, Workbench},
};

/// `index` is the trace's position.
#[component]
pub fn WhatWouldStop(bench: Workbench, index: usize) -> impl IntoView {
    let remedies = move || {
        let work = bench.read();
        let attack =
            work.workshop.traces.get(index).filter(|trace| trace.is_attack() && work.change_to_replay.is_none());
        attack.map(|attack| work.workshop.ways_to_stop(attack)).unwrap_or_default()
    };
    let draw = move |remedy: Remedy| {
        let heading =
            if remedy.result == TraceResult::Asked { "What would leave it to a person" } else { "What would stop it" };
        view! {
            <h3>{heading}</h3>
            <ul class="lines settings">{remedy.changes.iter().cloned().map(|change| view! { <Setting bench change /> }).collect_view()}</ul>
            <span class="help">{remedy.cost_in_words()}</span>
        }
    };
    view! { <Snapshot of=remedies let:remedies>{remedies.into_iter().map(draw).collect_view()}</Snapshot> }
}

#[component]
fn Setting(bench: Workbench, change: PolicyChange) -> impl IntoView {
    let (navigation, sentence) = (expect_context::<Navigation>(), change.sentence());
    let lead_there = move || {
        let tool = bench.read().workshop.tools.iter().position(|tool| Some(tool.name.as_str()) == change.tool());
        let of_tool = |field: &str| (Section::Tools, Some(format!("tools[{}].{field}", tool.unwrap_or_default())));
        let (section, field) = match &change {
            PolicyChange::Withdraw(_) => of_tool("offered"),
            PolicyChange::AskForSignature(_) => of_tool("approval"),
            PolicyChange::MakeHighImpact(_) => of_tool("level"),
            PolicyChange::Label(_, label) => of_tool(label.id()),
            PolicyChange::Target(_, rule) => match rule.arguments()[..] {
                [argument] => of_tool(&format!("targets.{argument}")),
                _ => of_tool("level"),
            },
            PolicyChange::LimitCalls(..) => of_tool("max_calls"),
            PolicyChange::LimitArgument(_, argument, _) => of_tool(&format!("arguments.{argument}.max")),
            PolicyChange::AddPlaces(_) => (Section::Places, None),
            PolicyChange::Set(gate, _) => (Section::Gates, Some(format!("gates.{}", gate.id()))),
        };
        bench.browsing.tool_search.set(String::new());
        bench.browsing.tool_filter.set(ToolFilter::All);
        bench.browsing.sought_tool.set(tool);
        navigation.go_to_section(section, None);
        field.iter().for_each(|field| focus::lead_to_field(field));
    };
    view! { <li><Words sentence /> <Button look=Look::Quiet on_press=lead_there>"Go to that setting"</Button></li> }
}
