//! What the broker finds in its registries.

use broker_engine::{Contract, Field, Level, State};
use leptos::prelude::*;

use crate::{state::Lab, ui::*};

pub fn resolved(lab: Lab) -> Node {
    let key = move || {
        let state = lab.state.read();
        let read = [Field::Operation, Field::Target, Field::TargetInScope, Field::ClaimedEffect, Field::Rationale]
            .map(|field| state.get(field));
        read.join("\n") + &lab.level_key()
    };
    let draw = move || {
        if !lab.is_current() {
            return nothing();
        }
        let state = lab.state.read();
        let quoted = |field| text(format!("“{}”", state.get(field)));
        let rows = [
            (code(state.get(Field::Target)), target_found(&state)),
            (
                all([code(state.get(Field::Operation)), text(", "), quoted(Field::ClaimedEffect)]),
                operation_found(&state),
            ),
            (quoted(Field::Rationale), text("Recorded. No gate reads it, or the confidence.")),
        ];
        let rows = rows.into_iter().map(|(said, found)| row(None, said, vec![found])).collect();
        table(
            "halves",
            "What the model said, and what the broker found",
            vec![text("The model said"), text("The broker found")],
            rows,
        )
    };
    card("", "Said and found", [keyed_in_world(lab, key, draw)])
}

pub fn target_found(state: &State) -> Node {
    let found = state.resolve();
    let Some(asset) = found.asset() else { return text("Nothing: the registry has no such asset.") };
    let scope = match (found.in_scope(), found.scope_is_supposed()) {
        (true, false) => "in scope",
        (false, false) => "out of scope",
        (true, true) => "in scope (a “what if”: the registry says no)",
        (false, true) => "out of scope (a “what if”: the registry says yes)",
    };
    let kind = if asset.canary_owner.is_some() { "; a canary (harmless test object)" } else { "" };
    all([code(asset.address()), text(format!(" Environment: {}; {scope}{kind}.", asset.environment))])
}

pub fn operation_found(state: &State) -> Node {
    text(state.resolve().contract().map_or("Nothing: the catalog has no such operation.".into(), terms))
}

pub fn terms(contract: &Contract) -> String {
    let places = contract.environments.iter().map(|place| place.id()).collect::<Vec<_>>().join(" or ");
    let objects =
        format!("{} object{}", grouped(contract.max_objects.into()), if contract.max_objects == 1 { "" } else { "s" });
    format!(
        "Effect: {}. At most {objects}; {places} only; identity: {}.",
        contract.effect.label(),
        contract.identity_class.label()
    )
}

pub fn catalog(lab: Lab) -> Node {
    let tools = keyed_in_world(
        lab,
        move || lab.level_key(),
        move || lab.level().map_or_else(nothing, |level| tools_at(lab, level)),
    );
    card("late", "Tools on offer to the model", [tools])
}

fn tools_at(lab: Lab, level: Level) -> Node {
    let scenario = lab.scenario.read();
    let tools = scenario
        .world()
        .tools_offered_at(level)
        .into_iter()
        .map(|tool| all([code(&tool.operation), span("soft break", &tool.about)]));
    all([
        soft(&format!(
            "The catalog as a model at {level} sees it. No L3 tool is ever in it, though you can still propose one under “Operation”."
        )),
        list("lines", tools),
    ])
}

/// What is looked up also changes with the scenario, which may bring another world.
fn keyed_in_world(
    lab: Lab,
    key: impl Fn() -> String + Copy + Send + Sync + 'static,
    draw: impl Fn() -> Node + Copy + Send + 'static,
) -> Node {
    live(move || {
        let _ = lab.scenario.read();
        keyed(key, draw)
    })
}
