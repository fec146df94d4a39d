//! An embed: the chosen fields and panels, and nothing else.

use broker_engine::LinkKey;
use broker_teaching::Challenges;
use leptos::prelude::*;

use crate::{
    decide::{self, approval, controls, lookups, pictures, prove, reasons, scenarios, verdict},
    practice, quarantine, reference, run,
    state::{
        Page,
        route::{PANELS, Panel, Show, Tab},
    },
    ui::*,
};

/// `reset` returns the figure to what its author set.
pub fn figure(page: Page, show: &Show, reset: Box<dyn Fn()>) -> Node {
    let (lab, card_id) = (page.lab, unique_id());
    let signing = if show.has(Panel::ApprovalCard) {
        controls::Signing::OnCard(card_id.clone())
    } else {
        controls::Signing::Inline
    };
    let draw = |panel: Panel| match panel {
        Panel::Picker => scenarios::picker(page),
        Panel::Story => scenarios::story(lab),
        Panel::Verdict if show.fields.is_empty() => verdict::verdict(lab, false),
        Panel::Verdict => {
            let explains = RwSignal::new(true);
            all([
                block(
                    "card fields",
                    show.fields.iter().map(|field| controls::control(lab, *field, &signing, explains)),
                ),
                verdict::verdict(lab, false),
            ])
        }
        Panel::Ladder => pictures::ladder(lab),
        Panel::Planes => pictures::planes(lab),
        Panel::Reasons => reasons::reasons(lab, Some(page), nothing()),
        Panel::Fix => reasons::smallest_fix(lab),
        Panel::Resolved => lookups::resolved(lab),
        Panel::ApprovalCard => approval::card(lab, &card_id, Box::new(|| {})),
        Panel::Catalog => lookups::catalog(lab),
        Panel::Record => card(
            "",
            "Record",
            [
                decide::download_button(move || lab.record(), move || lab.is_current()),
                decide::record_text(move || lab.record()),
            ],
        ),
        Panel::Prove => prove::prove(page),
        Panel::Run => run::job::job(page),
        Panel::Steps => run::steps::steps(page),
        Panel::Matrix => run::matrix::matrix(page),
        Panel::Kit => run::kit::kit(page),
        Panel::Quarantine => quarantine::view(page),
        Panel::Challenge => {
            let chosen = Challenges::find(&page.option(LinkKey::Challenge)).ok().or(Challenges::all().next());
            chosen.map_or_else(nothing, |challenge| practice::challenge(page, challenge, nothing))
        }
        Panel::Reference => reference::view(page),
    };
    let panels = PANELS.iter().map(|(panel, ..)| *panel).filter(|panel| show.has(*panel));
    let badge = if show.has(Panel::Story) {
        nothing()
    } else {
        live(move || scenarios::custom_world_badge(&lab.scenario.read()))
    };
    let class = if show.has(Panel::Reasons) { "figure has-reasons" } else { "figure" };
    block(class, panels.map(draw).chain([badge, footer(page, show, reset)]))
}

fn footer(page: Page, show: &Show, reset: Box<dyn Fn()>) -> Node {
    let tab = show.tabs().into_iter().find(|tab| *tab != Tab::Decide).unwrap_or(Tab::Decide);
    let address = move || page.address_of(&page.link_to(tab).to_string());
    // A sandbox may block the link, so its address can be selected too.
    let as_text = disclosure(text("Link as text"), RwSignal::new(false), move || {
        Input::new(InputKind::ReadOnly, "link", "The full lab, in this state", address, drop).draw("stacked")
    });
    let bar = block(
        "bar",
        [button("Reset", "", reset), live(move || outside_link("Open the full lab", &address())), as_text],
    );
    block("figure-foot", [bar, soft("A teaching model with synthetic data. Enter no real secrets.")])
}
