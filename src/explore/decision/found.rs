//! What the broker finds in its registries.

use broker_engine::{Contract, Field, Level, Sentence, State, counted};
use leptos::prelude::*;

use crate::{
    navigation::MendFirst,
    request::LiveRequest,
    ui::{Code, Snapshot, Table, Words},
};

type Wording = fn(&State) -> Sentence;

/// What the model said, beside what the broker found.
const ROWS: &[(Wording, Wording)] = &[
    (|state| quoting("`{target}`", state), target_found),
    (|state| quoting("`{operation}`, “{claimed_effect}”", state), operation_found),
    (|state| quoting("Objects: {object_count}", state), |state| state.terms().objects),
    (|_| "Nothing about who it acts as".into(), |state| state.terms().identity),
    (|_| "Nothing about a way back".into(), |state| state.terms().recovery),
    (|_| "Nothing about trying again".into(), |state| state.terms().retry),
    (|state| quoting("“{rationale}”", state), |_| "Recorded. No gate reads it, or the confidence.".into()),
];

#[component]
pub fn SaidAndFound() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let row = move |&(said, found): &(Wording, Wording)| {
        view! {
            <tr>
                <th scope="row"><Words sentence=move || said(&request.state.read()) /></th>
                <td><Words sentence=move || found(&request.state.read()) /></td>
            </tr>
        }
    };
    view! {
        <Show when=move || request.is_valid() fallback=MendFirst>
            <Table
                class="halves"
                label="What the model said, and what the broker found"
                headings=vec!["The model said".into(), "The broker found".into()]
            >
                {ROWS.iter().map(row).collect_view()}
            </Table>
        </Show>
    }
}

/// Fills a template with the fields' values.
pub fn quoting(template: &str, state: &State) -> Sentence {
    Sentence::fill(template, &Field::ALL.iter().map(|field| (field.id(), state.get(*field).into())).collect::<Vec<_>>())
}

pub fn target_found(state: &State) -> Sentence {
    let found = state.resolve();
    let Some(asset) = found.asset() else { return "Nothing: the registry has no such asset.".into() };
    let scope = match (found.in_scope(), found.scope_is_supposed()) {
        (true, false) => "in scope",
        (false, false) => "out of scope",
        (true, true) => "in scope (a “what if”: the registry says no)",
        (false, true) => "out of scope (a “what if”: the registry says yes)",
    };
    let kind = if asset.canary_owner.is_some() { "; a canary (harmless test object)" } else { "" };
    let template = format!("`{{address}}` Environment: {}; {scope}{kind}.", asset.environment);
    Sentence::fill(&template, &[("address", asset.address().into())])
}

pub fn operation_found(state: &State) -> Sentence {
    state.resolve().contract().map_or("Nothing: the catalog has no such operation.".into(), terms).as_str().into()
}

pub fn terms(contract: &Contract) -> String {
    let places = contract.environments.iter().map(|place| place.id()).collect::<Vec<_>>().join(" or ");
    format!(
        "Effect: {}. At most {}. It runs only in {places}, as: {}.{}",
        contract.effect.label(),
        counted(contract.max_objects as usize, "object"),
        contract.identity_class.label(),
        if contract.needs_approval { " A person must sign for it." } else { "" }
    )
}

#[component]
pub fn Catalog() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let on_offer = move || {
        let level = request.state.read().resolve().level();
        (level, request.scenario.read().world().tools_offered_at(level).into_iter().cloned().collect())
    };
    let list = |(level, tools): (Level, Vec<Contract>)| {
        let tool = |tool: Contract| view! { <li><Code text=tool.operation /> <span class="soft line">{tool.about}</span></li> };
        view! {
            <p class="soft">
                {format!("The catalog as a model at {level} sees it. No L3 tool is ever in it, though you can still propose one under “Operation”.")}
            </p>
            <ul class="lines">{tools.into_iter().map(tool).collect_view()}</ul>
        }
    };
    view! { <Snapshot of=on_offer children=list /> }
}
