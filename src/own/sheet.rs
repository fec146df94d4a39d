//! The whole design on one page, to print or send.

use broker_engine::{CardFact, Contract, Level, Limit, counted, listed};
use broker_teaching::{BrokerPart, Case, OperationDesign};
use leptos::prelude::*;

use crate::ui::{Code, Table, Text};

pub fn expected_in_words(test: &Case) -> String {
    match test.expected() {
        (verdict, gates) if gates.is_empty() => verdict.label().into(),
        (verdict, gates) => format!("{}, by {}", verdict.label(), listed(gates.iter().map(|gate| gate.label()))),
    }
}

#[component]
pub fn DesignSheet(design: OperationDesign) -> impl IntoView {
    let headings = |words: &[&str]| Vec::from_iter(words.iter().map(|word| (*word).to_owned()));
    let cases = Vec::from_iter(design.steps.iter().chain(&design.left_to_a_person));
    let test = |test: &Case| view! { <tr><th scope="row">{test.label}</th> <td>{expected_in_words(test)}</td></tr> };
    let fact = |CardFact { label, value, .. }| view! { <li>{label} ": " <Code text=value /></li> };
    let card = design.steps.iter().map(|step| step.state.approval_card()).find(|card| card.is_signed);
    let limit = |limit: &Limit| view! { <li><b>{limit.label()} "."</b> " " {limit.what_would_catch_it()}</li> };
    let (contracts, tests) =
        (cases.into_iter().map(contract_row).collect_view(), design.tests.iter().map(test).collect_view());
    view! {
        <div class="printed design-sheet" data-part="design-sheet">
            <h2><Text text=format!("{}: a design sheet", design.own.title) /></h2>
            <p><b>{design.level().id()} "."</b> " " {design.summary()}</p>
            <h3>"Contracts"</h3>
            <Table class="contracts" label="Contracts" headings=headings(&["Operation", "Level", "Target", "Login", "Terms"])>
                {contracts}
            </Table>
            <h3>"The approval card"</h3>
            {match card {
                Some(card) => view! { <p>"A person signs exactly these facts."</p> <ul class="card-facts">{card.facts.into_iter().map(fact).collect_view()}</ul> }.into_any(),
                None => view! { <p>"The agent changes nothing, so nobody needs to sign, unless it reads sensitive data."</p> }.into_any(),
            }}
            {design.left_to_a_person.is_some().then(|| view! { <p>"No signature lets the agent do the operation itself."</p> })}
            <h3>"Tests that your own broker must pass"</h3>
            <Table class="" label="Tests" headings=headings(&["The request", "What it must get"])>{tests}</Table>
            <Missing missing=design.missing() needed=design.parts_needed() />
            <h3>"The limits that remain"</h3>
            <p>"Every gate can pass while one of these is wrong, so each needs a test of its own."</p>
            <ul class="limits-left">{Limit::ALL.iter().map(limit).collect_view()}</ul>
            <p class="soft">"This is a teaching model's design, from a few answers. It is no review of a real system."</p>
        </div>
    }
}

fn contract_row(case: &Case) -> Option<impl IntoView + use<>> {
    let found = case.state.resolve();
    let Contract { operation, max_objects, .. } = found.contract()?.clone();
    let objects = counted(max_objects as usize, "object");
    let terms = match found.level() {
        Level::L0 => "offline".into(),
        Level::L1 => format!("reads {objects}, no retry"),
        Level::L2 => format!("{objects}, signed, no retry"),
        Level::L3 => "never offered to the agent".into(),
    };
    let (level, target, login) = (found.level().id(), found.asset()?.alias.clone(), found.identity()?.name.clone());
    Some(view! {
        <tr><th scope="row"><Code text=operation /></th> <td>{level}</td> <td><Code text=target /></td> <td><Code text=login /></td> <td>{terms}</td></tr>
    })
}

#[component]
fn Missing(missing: Vec<(BrokerPart, Vec<&'static str>)>, needed: Vec<BrokerPart>) -> impl IntoView {
    let is_unasked = |part: &&BrokerPart| missing.iter().all(|(named, _)| named != *part);
    let others = Vec::from_iter(needed.iter().filter(is_unasked).map(|part| part.label().to_lowercase()));
    let line =
        |(part, to_do): &(BrokerPart, Vec<&str>)| view! { <li><b>{part.label()} "."</b> " " {to_do.join(" ")}</li> };
    view! {
        <h3>"What is missing today, in the order to build it"</h3>
        {missing.is_empty().then(|| view! { <p>"Your answers show nothing missing."</p> })}
        <ol data-part="missing">{missing.iter().map(line).collect_view()}</ol>
        <p>{format!("A few questions cannot show everything, so check these too: {}.", listed(others.iter().map(String::as_str)))}</p>
    }
}
