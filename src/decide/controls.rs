//! One control for each field, drawn from the engine's table of fields.

use broker_engine::{Field, FieldKind, Gate};
use leptos::prelude::*;

use crate::{browser, state::Lab, ui::*};

/// Where the approval control sends someone who wants to sign.
pub enum Signing {
    /// To the approval card with this id.
    OnCard(String),
    /// To a card that opens under the control.
    Inline,
}

pub fn control(lab: Lab, field: Field, signing: &Signing, explains: RwSignal<bool>) -> Node {
    let input = move |kind, extra: Node| {
        let changed = when(move || lab.session.read().is_changed(field), || span("tag changed", "changed"));
        let help = when(move || explains.get(), move || span("help", field.help()));
        Input::new(
            kind,
            field.id(),
            field.label(),
            move || lab.session.read().text(field),
            move |typed| lab.session.write().set(field, &typed),
        )
        .extras(all([standing_note(lab, field), changed, extra, help]))
        .error(move || lab.session.read().error(field).map(|error| error.message()))
    };
    match field.kind() {
        FieldKind::Switch => input(InputKind::Switch, nothing()).draw("row"),
        FieldKind::Number(_) => input(InputKind::Number, nothing()).draw("row"),
        FieldKind::Choice(choices) if field == Field::Approval => {
            let choices = choices.iter().map(|(id, label)| ((*id).into(), (*label).into())).collect();
            let own_place = unique_id();
            let (sign, card) = match signing {
                Signing::OnCard(id) => {
                    let id = id.clone();
                    (button("Sign…", "sign", move || browser::focus(&id)), nothing())
                }
                Signing::Inline => inline_signing(lab, own_place.clone()),
            };
            all([landing(&own_place, input(InputKind::Select(choices, Some("bound")), sign).draw("row")), card])
        }
        FieldKind::Choice(choices) => input(InputKind::select(choices.iter().copied()), nothing()).draw("row"),
        // Its choices belong to the scenario's world, so it is drawn again with each scenario.
        FieldKind::Identity => live(move || {
            let scenario = lab.scenario.read();
            let names =
                scenario.world().identities.iter().map(|identity| (identity.name.as_str(), identity.name.as_str()));
            input(InputKind::select(names), nothing()).draw("row")
        }),
        FieldKind::Text if matches!(field, Field::Operation | Field::Target) => {
            input(InputKind::Suggested(field.id()), nothing()).draw("row")
        }
        FieldKind::Text if matches!(field, Field::Rationale | Field::EvidenceGoal) => {
            input(InputKind::Lines, nothing()).draw("stacked")
        }
        FieldKind::Text | FieldKind::Arguments => input(InputKind::Text, nothing()).draw("row"),
    }
}

/// A button, and the card that it opens. Signing closes the card, and sends the focus back.
fn inline_signing(lab: Lab, back_to: String) -> (Node, Node) {
    let is_open = RwSignal::new(false);
    let label = live_text(move || if is_open.get() { "Hide" } else { "Sign…" }.into());
    let card = move || {
        let back_to = back_to.clone();
        let close = move || {
            browser::focus(&back_to);
            is_open.set(false);
        };
        super::approval::card(lab, &unique_id(), Box::new(close))
    };
    (Button::new(label, "sign", move || is_open.set(!is_open.get())).draw(), when(move || is_open.get(), card))
}

/// A few words that a field needs beside it, whether or not its help is showing.
fn standing_note(lab: Lab, field: Field) -> Node {
    let tag = |words: &str| if words.is_empty() { nothing() } else { span("tag", words) };
    let changing = |words: fn(Lab) -> &'static str| keyed(move || words(lab).into(), move || tag(words(lab)));
    match field {
        Field::NamedCanary => tag("harmless test object"),
        Field::Confidence => tag("no gate reads this"),
        Field::TargetInScope => changing(|lab| {
            let state = lab.state.read();
            match (state.resolve().asset(), state.resolve().scope_is_supposed()) {
                (None, _) => "unknown target: no effect",
                (_, true) => "what if: registry differs",
                (_, false) => "as registered",
            }
        }),
        Field::Approval => changing(|lab| {
            match lab
                .decision
                .read()
                .as_ref()
                .and_then(|decision| decision.gate(Gate::Approval))
                .map(|result| result.code)
            {
                Some("void") => "now void",
                Some("expired") => "expired",
                _ => "",
            }
        }),
        _ => nothing(),
    }
}

/// Whether a fold is open. It opens itself when one of its fields differs from the scenario, so that no edit is hidden.
pub fn opens_when_changed(lab: Lab, fields: Vec<Field>) -> RwSignal<bool> {
    let is_open = RwSignal::new(false);
    let has_change = memo_flag(move || fields.iter().any(|field| lab.state.read().is_changed(*field)));
    effect(move || {
        if has_change.get() {
            is_open.set(true);
        }
    });
    is_open
}

/// The suggestions for the operation and the target. People may propose any operation, L3 included.
pub fn suggestions(lab: Lab) -> Node {
    let list = |field: Field, entries: Vec<(&String, &String)>| {
        let options = all(entries
            .into_iter()
            .map(|(name, about)| view! { <option value=name.clone()>{about.clone()}</option> }.node()));
        view! { <datalist id=field.id()>{options}</datalist> }.node()
    };
    live(move || {
        let scenario = lab.scenario.read();
        let world = scenario.world();
        all([
            list(
                Field::Operation,
                world.contracts.iter().map(|contract| (&contract.operation, &contract.about)).collect(),
            ),
            list(Field::Target, world.assets.iter().map(|asset| (&asset.alias, &asset.about)).collect()),
        ])
    })
}
