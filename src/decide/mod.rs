//! The Decide view: change any field, and see the verdict and its reasons.

mod actions;
pub mod approval;
pub mod controls;
pub mod lookups;
pub mod pictures;
pub mod prove;
pub mod reasons;
pub mod scenarios;
pub mod verdict;

pub use actions::{download_button, record_text, reset_button};
use broker_engine::Field::{self, *};
use leptos::prelude::*;

use crate::{state::Page, ui::*};

const MAIN_SAFEGUARDS: &[Field] = &[
    WorkerIsolated,
    IndependentVerification,
    NamedCanary,
    RecoveryVerified,
    AutomaticRetry,
    Approval,
    Identity,
    TargetInScope,
];
const MAIN_PROPOSAL: &[Field] = &[Operation, Target, ObjectCount, Confidence];

pub fn view(page: Page, tools: Node) -> Node {
    let (lab, late) = (page.lab, page.lab.lagging());
    let card_id = unique_id();
    let signing = controls::Signing::OnCard(card_id.clone());
    let fields = |class, title, tag, main: &[Field], is_proposed, more| {
        let explains = RwSignal::new(false);
        let control = |field: &Field| controls::control(lab, *field, &signing, explains);
        let rest: Vec<_> = Field::ALL
            .iter()
            .copied()
            .filter(|field| field.is_proposed() == is_proposed && !main.contains(field))
            .collect();
        let folded =
            disclosure_of(text(more), controls::opens_when_changed(lab, rest.clone()), all(rest.iter().map(control)));
        let heading = all([text(title), span("tag", tag)]);
        card_with(class, heading, all([explain_button(explains), all(main.iter().map(control)), folded]))
    };
    let left = [
        fields("safeguards", "Safeguards", "set by people", MAIN_SAFEGUARDS, false, "Clock, kill switch, provenance"),
        fields(
            "proposal",
            "The model's proposal",
            "untrusted",
            MAIN_PROPOSAL,
            true,
            "Rationale, arguments, expected change",
        ),
        after_paint(move || all([scenarios::takeaway(late), lookups::catalog(late)])),
    ];
    let right = [
        verdict::verdict(lab, true),
        pictures::planes(lab),
        reasons::reasons(lab, Some(page), reasons::smallest_fix(lab)),
        actions::actions(page, tools),
        lookups::resolved(late),
        after_paint(move || approval::card(late, &card_id, Box::new(|| {}))),
    ];
    all([
        scenarios::picker(page),
        scenarios::story(lab),
        block("columns", [block("column", left), block("column", right)]),
        after_paint(move || all([pictures::ladder(late), prove::prove(page)])),
    ])
}

pub fn explain_button(explains: RwSignal<bool>) -> Node {
    Button::new(text("Explain"), "quiet corner", move || explains.set(!explains.get()))
        .pressed(move || explains.get())
        .draw()
}
