//! Choosing a figure: a ready one, or the parts of what is on screen.

use broker_engine::{EVIDENCE_MATRIX, Field, Gate};
use broker_stage::Icon;
use leptos::prelude::*;

use super::embed_choices::EmbedChoices;
use crate::{
    browser::focus,
    explore::folds::LastingFold,
    navigation::{Panel, ReadyFigure, View},
    saved::SavedSetting,
    stage::figures::Glyph,
    ui::{Button, Checkbox, Fold, Look, Select, SelectOption},
};

fn icon_of(figure: ReadyFigure) -> Icon {
    match figure {
        ReadyFigure::Planes | ReadyFigure::Scenarios => Icon::Agent,
        ReadyFigure::Lookup | ReadyFigure::Evidence => Icon::Lens,
        ReadyFigure::Catalog => Icon::Worker,
        ReadyFigure::Permit => Icon::Permit,
        ReadyFigure::Ladder | ReadyFigure::Gate => Icon::Barrier,
        ReadyFigure::Approval | ReadyFigure::Asking => Icon::Person,
        ReadyFigure::Limits => Icon::Ledger,
        ReadyFigure::Isolation => Icon::Key,
        ReadyFigure::Retry => Icon::Envelope,
        ReadyFigure::Quarantine => Icon::PlantedText,
        ReadyFigure::Record => Icon::NoPermit,
    }
}

#[component]
pub fn Gallery(choices: SavedSetting<EmbedChoices>) -> impl IntoView {
    let tile = move |figure: Option<ReadyFigure>| {
        let choose = move || {
            choices.edit(|choices| choices.figure = figure);
            focus::bring_into_sight(".preview-head");
        };
        view! {
            <Button look=Look::Choice is_pressed=move || choices.read().figure == figure on_press=choose>
                <Glyph icon=figure.map_or(Icon::Stencil, icon_of) />
                <span class="strong">{figure.map_or("What I see now", ReadyFigure::label)}</span>
                <span class="soft">{figure.map_or("This state, with the parts that you choose.", ReadyFigure::idea)}</span>
            </Button>
        }
    };
    view! {
        <div class="gallery" role="group" aria-label="Figure">
            {[None].into_iter().chain(ReadyFigure::ALL.iter().copied().map(Some)).map(tile).collect_view()}
        </div>
    }
}

/// What else can be chosen about the chosen figure.
#[component]
pub fn FigureOptions(choices: SavedSetting<EmbedChoices>, view: View) -> impl IntoView {
    let from_the_lab = move || {
        view! {
            <Subject choices />
            <Checkbox
                name="starts_from_the_lab"
                label="Start it from what I see now"
                is_on=move || choices.read().starts_from_the_lab
                on_change=move |is_on: bool| choices.edit(|choices| choices.starts_from_the_lab = is_on)
            />
        }
    };
    view! {
        <Show when=move || choices.read().figure.is_none() fallback=from_the_lab>
            <Fold summary="Choose its parts" is_open=LastingFold::FigureParts.is_open()><Parts choices view /></Fold>
        </Show>
    }
}

/// Which gate or claim, for the two figures that are about one.
#[component]
fn Subject(choices: SavedSetting<EmbedChoices>) -> impl IntoView {
    let claims = || {
        EVIDENCE_MATRIX
            .iter()
            .zip(1..)
            .map(|(row, number): (_, usize)| SelectOption::new(&number.to_string(), row.question))
            .collect()
    };
    view! {
        <Show when=move || choices.read().figure == Some(ReadyFigure::Gate)>
            <Select
                name="figure_gate"
                label="Which gate?"
                options=Gate::ALL.iter().map(|gate| SelectOption::new(gate.id(), gate.label())).collect()
                value=move || choices.read().gate.unwrap_or(Gate::Scope).id()
                on_change=move |id: String| choices.edit(|choices| choices.gate = id.parse().ok())
            />
        </Show>
        <Show when=move || choices.read().figure == Some(ReadyFigure::Evidence)>
            <Select
                name="figure_claim"
                label="Which claim?"
                options=claims()
                value=move || choices.read().claim.unwrap_or(1).to_string()
                on_change=move |number: String| choices.edit(|choices| choices.claim = number.parse().ok())
            />
        </Show>
    }
}

#[component]
fn Parts(choices: SavedSetting<EmbedChoices>, view: View) -> impl IntoView {
    let tick = move |id, label| view! { <Tick choices id label /> };
    let (own_panels, other_panels): (Vec<Panel>, Vec<_>) = Panel::ALL.iter().partition(|panel| panel.view() == view);
    view! {
        <h3>"Panels"</h3>
        <div class="ticks">{own_panels.into_iter().chain(other_panels).map(|panel| tick(panel.id(), panel.label())).collect_view()}</div>
        <h3>"Controls"</h3>
        <div class="ticks">{Field::ALL.iter().map(|field| tick(field.id(), field.label())).collect_view()}</div>
    }
}

#[component]
fn Tick(choices: SavedSetting<EmbedChoices>, id: &'static str, label: &'static str) -> impl IntoView {
    let set = move |is_ticked: bool| {
        choices.edit(|choices| {
            choices.ticked.retain(|ticked| ticked != id);
            choices.ticked.extend(is_ticked.then(|| id.into()));
        });
    };
    let is_on = move || choices.read().ticked.iter().any(|ticked| ticked == id);
    view! { <Checkbox name=format!("show-{id}") label is_on on_change=set /> }
}
