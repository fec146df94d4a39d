//! The approval card, beside the prompt that it replaces.

use broker_engine::{CardFact, Edit, Field, Gate, Status};
use leptos::prelude::*;

use crate::{state::Lab, ui::*};

/// `id` names the place of the Sign button, for moving the focus there.
pub fn card(lab: Lab, id: &str, after_signing: Box<dyn Fn()>) -> Node {
    let signed_facts = live(move || {
        if !lab.is_current() {
            return nothing();
        }
        let card = lab.state.read().approval_card();
        let groups = card.facts.chunk_by(|one, other| one.question == other.question).map(|group| {
            let question = group.first().map_or("", |fact| fact.question);
            block("group", [subheading(question), facts(group.iter().map(|fact| (fact.label, value(fact))).collect())])
        });
        let digest = para("soft digest", all([text("Fingerprint (digest) of these facts: "), code(&card.digest)]));
        all([block("groups", groups), digest])
    });
    let standing =
        live(move || match lab.decision.read().as_ref().and_then(|decision| decision.gate(Gate::Approval)) {
            Some(result) if result.status == Status::NotApplicable => plain("This level needs no approval."),
            Some(result) => para(if result.status == Status::Pass { "" } else { "wary" }, sentence(&result.reason)),
            None => nothing(),
        });
    let sign = Button::new(text("Sign these facts"), "main", move || {
        lab.session.write().set(Field::Approval, &Edit::sign().value);
        after_signing();
    })
    .enabled(move || lab.is_current())
    .draw();
    let note = soft(
        "Put a fact back, and the signature matches again. That is so you can explore: a real broker would ask for a new approval.",
    );

    let generic = block(
        "generic",
        [
            subheading("The usual prompt"),
            block(
                "prompt",
                [
                    span("strong", "Are you sure?"),
                    button("Yes", "", move || lab.session.write().set(Field::Approval, "generic")),
                ],
            ),
            soft(
                "It does not say what will happen, where, as whom, how it is undone or for how long. The request can change after the click.",
            ),
        ],
    );
    crate::ui::card(
        "approval",
        "Approval card",
        [block("beside", [block("", [signed_facts, landing(id, block("bar", [standing, sign])), note]), generic])],
    )
}

fn value(fact: &CardFact) -> Node {
    match &fact.changed_to {
        None => code(&fact.value),
        Some(now) => all([span("was", &fact.value), span("tag changed", "now"), code(now)]),
    }
}
