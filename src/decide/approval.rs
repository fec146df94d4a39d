//! The approval card, beside the prompt that it replaces.

use broker_engine::{CardFact, Edit, Field, Gate, Status};
use leptos::prelude::*;

use crate::{state::Lab, ui::*};

/// `id` names the place of the Sign button, for moving the focus there.
pub fn card(lab: Lab, id: &str, after_signing: Box<dyn Fn()>) -> Node {
    let card = Memo::new(move |_| lab.state.read().approval_card());
    let signed_facts = when(
        move || lab.is_current(),
        move || {
            let line = |(index, fact): &(usize, &CardFact)| {
                let (index, label) = (*index, fact.label);
                let shown = move || card.read().facts.get(index).cloned();
                let key = move || {
                    shown()
                        .map(|fact| fact.value + &fact.changed_to.map(|now| format!("\n{now}")).unwrap_or_default())
                        .unwrap_or_default()
                };
                (label, keyed(key, move || shown().as_ref().map_or_else(nothing, value)))
            };
            let first = card.get();
            let numbered: Vec<_> = first.facts.iter().enumerate().collect();
            let groups = numbered.chunk_by(|(_, one), (_, other)| one.question == other.question).map(|group| {
                let question = group.first().map_or("", |(_, fact)| fact.question);
                block("group", [subheading(question), facts(group.iter().map(line).collect())])
            });
            let digest = move || card.read().digest.clone();
            let digest = para(
                "soft digest",
                all([text("Fingerprint (digest) of these facts: "), keyed(digest, move || code(digest()))]),
            );
            all([block("groups", groups), digest])
        },
    );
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
