//! Why the verdict is what it is, and the shortest way to an allow.

use broker_engine::{Decision, Edit, Field, FieldKind, Fix, Gate, GateResult, Link, LinkKey, Status, Verdict};
use leptos::prelude::*;

use crate::{
    browser,
    state::{Lab, Page},
    ui::*,
};

/// With a page, each failed gate links to its entry in the reference.
pub fn reasons(lab: Lab, page: Option<Page>, fix: Node) -> Node {
    let explains = RwSignal::new(false);
    let others = live(move || {
        let is_explained = explains.get();
        let chip = move |gate: Gate, status| {
            let found =
                move || lab.decision.read().as_ref()?.gate(gate).filter(|result| result.status == status).cloned();
            let draw = move || {
                let name = if is_explained { name(gate, lab, page) } else { text(gate.label()) };
                found().map_or_else(nothing, |result| gate_line(&result, "gate", name, is_explained))
            };
            if is_explained { live(draw) } else { when(move || lab.status(gate) == Some(status), draw) }
        };
        let chips = |status| all(Gate::ALL.iter().map(|gate| chip(*gate, status)));
        let skips_any = move || Gate::ALL.iter().any(|gate| lab.status(*gate) == Some(Status::NotApplicable));
        let skipped = when(skips_any, || span("soft break", "Not asked at this level:"));
        block(
            if is_explained { "gates explained" } else { "gates" },
            [chips(Status::Pass), skipped, chips(Status::NotApplicable)],
        )
    });
    card("why", "Why", [super::explain_button(explains), failures(lab, page), fix, others])
}

pub fn failures(lab: Lab, page: Option<Page>) -> Node {
    live(move || match &*lab.decision.read() {
        None => soft("No gate has run on what is typed now."),
        Some(decision) if decision.main_cause().is_none() => plain("Every gate that applies passes."),
        Some(decision) => all(decision
            .failures()
            .filter(|result| result.caused_by.is_none())
            .map(|result| failure(decision, result, lab, page))),
    })
}

/// A failed gate, with what merely follows from it underneath.
fn failure(decision: &Decision, result: &GateResult, lab: Lab, page: Option<Page>) -> Node {
    let consequences = decision
        .failures()
        .filter(|other| other.caused_by == Some(result.gate))
        .map(|other| failure(decision, other, lab, page));
    let class = match (result.caused_by, result.gate.fails_to()) {
        (Some(_), _) => "gate follows",
        (None, Verdict::Deny) => "gate denies",
        (None, _) => "gate holds",
    };
    block("problem", [gate_line(result, class, name(result.gate, lab, page), true), all(consequences)])
}

fn name(gate: Gate, lab: Lab, page: Option<Page>) -> Node {
    let Some(page) = page else { return text(gate.label()) };
    let options = vec![(LinkKey::View, "reference".into()), (LinkKey::Topic, gate.id().into())];
    state_link(page, gate.label(), &Link { state: lab.state.get(), options }.to_string())
}

fn gate_line(result: &GateResult, class: &'static str, name: Node, has_reason: bool) -> Node {
    let status = span(
        "unseen",
        &format!(" {}{}. ", result.status.label(), if result.caused_by.is_some() { " as a result" } else { "" }),
    );
    let reason = if has_reason { block("reason", [sentence(&result.reason)]) } else { nothing() };
    view! { <div class=class data-gate=result.gate.id() data-status=result.status.id()>{block("name", [name, status])}{reason}</div> }.node()
}

pub fn smallest_fix(lab: Lab) -> Node {
    let id = unique_id();
    let own_id = id.clone();
    let content = live(move || {
        if lab.decision.read().as_ref().and_then(Decision::main_cause).is_none() {
            return nothing();
        }
        match lab.state.read().smallest_fix() {
            Fix::Blocked(gates) => {
                let names = gates.iter().take(1).map(|gate| gate.label()).collect::<String>();
                block(
                    "fix",
                    [lead(
                        "No safeguard can fix this:",
                        text(format!("the {names} gate fails even with all of them in place.")),
                    )],
                )
            }
            Fix::Edits(edits) => {
                let (words, id) = (edits.iter().map(describe).collect::<Vec<_>>().join(", then "), id.clone());
                let apply = button("Apply", "", move || {
                    lab.session.write().apply_fix(&edits);
                    browser::focus(&id);
                });
                block("fix", [lead("Smallest fix:", text(format!("{words}."))), apply])
            }
        }
    });
    landing(&own_id, content)
}

fn describe(Edit { field, value }: &Edit) -> String {
    match field.kind() {
        _ if *field == Field::Approval => "sign".into(),
        FieldKind::Switch => format!("turn {} “{}”", field.value_label(value), field.label()),
        _ => format!("set “{}” to {value}", field.label()),
    }
}
