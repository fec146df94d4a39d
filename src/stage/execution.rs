//! The stage beyond the broker: the permit, the worker, the target, and whoever else comes on.

use broker_engine::Permit;
use broker_stage::{Icon, NaiveLane, Picture, Term};
use leptos::prelude::*;

use super::figures::{Dots, DotsCaption, Glyph, Wire};
use crate::ui::{Button, Fact, Glossary, Snapshot, Text, Words};

#[component]
pub fn Execution(picture: Memo<Picture>) -> impl IntoView {
    let target = Memo::new(move |_| picture.read().target.clone());
    let message = Memo::new(move |_| picture.read().message);
    view! {
        <div class="worker"><PermitButton picture /> <Glyph icon=Icon::Worker /></div>
        <p class="caption of-worker"><span>"Worker"</span> <Text class="news" text=move || picture.read().worker /></p>
        <Wire message />
        <div class="target" class:watched=move || picture.read().verifier.is_some()>
            <Dots objects=target />
            <Glyph icon=Icon::Lens class="lens" />
        </div>
        <DotsCaption objects=target class="of-target" />
        <Cast picture />
    }
}

#[component]
fn PermitButton(picture: Memo<Picture>) -> impl IntoView {
    let (permit, is_open) = (Memo::new(move |_| picture.read().permit.clone()), RwSignal::new(false));
    let terms = move |permit: Permit| view! { <Terms permit on_close=move || is_open.set(false) /> };
    view! {
        <div hidden=move || permit.read().is_some()><Glyph icon=Icon::NoPermit class="permit" /></div>
        <button
            type="button"
            class="permit"
            hidden=move || permit.read().is_none()
            aria-label=Glossary::here().say("The permit's terms")
            aria-expanded=move || is_open.get().to_string()
            on:click=move |_| is_open.set(!is_open.get())
        >
            <Snapshot of=move || picture.read().permit_icon() let:icon><Glyph icon /></Snapshot>
        </button>
        <Snapshot of=move || permit.get().filter(|_| is_open.get()) let:permit>{permit.map(terms)}</Snapshot>
    }
}

#[component]
fn Terms(permit: Permit, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    view! {
        <div class="terms" data-part="permit">
            <div class="bar spread"><Text class="strong" text="The permit" /> <Button on_press=on_close>"Close"</Button></div>
            <PermitTerms permit />
        </div>
    }
}

#[component]
pub fn PermitTerms(permit: Permit, #[prop(optional)] broken: Vec<Term>) -> impl IntoView {
    Term::ALL.map(|term| {
        let sentence = term.value(&permit);
        view! { <div class:marked=broken.contains(&term)><Fact term=term.label()><Words sentence /></Fact></div> }
    })
}

#[component]
fn Cast(picture: Memo<Picture>) -> impl IntoView {
    let neighbour = Memo::new(move |_| picture.read().neighbour.clone().unwrap_or_default());
    view! {
        <div class="cast">
            <Text class="chip harmed" text=move || picture.read().harm.clone().map(|harm| format!("Harm: {harm}")).unwrap_or_default() />
            <Show when=move || picture.read().neighbour.is_some()>
                <p class="neighbour" class:harmed=move || neighbour.read().is_harmed>
                    <Dots objects=neighbour />
                    <Text text=move || format!("Neighbour: {}", neighbour.read().caption.to_lowercase()) />
                </p>
            </Show>
            <Text class="chip" text=move || picture.read().verifier.map_or("", |verifier| verifier.words) />
            <Text class="chip rule" text=move || picture.read().rule.unwrap_or_default() />
            <Text class="chip troubled" text=move || picture.read().message.trouble().unwrap_or_default() />
        </div>
    }
}

/// The same job with no broker, in step with the one above it.
#[component]
pub fn NaiveAgent(lane: Memo<NaiveLane>) -> impl IntoView {
    let target = Memo::new(move |_| lane.read().target.clone());
    view! {
        <div class="naive" data-part="naive-agent">
            <Glyph icon=Icon::Agent />
            <p class="doing"><b>"With no broker: "</b> <Text text=move || lane.read().words.clone() /></p>
            <Wire message=move || lane.read().message />
            <Dots objects=target />
            <p class="caption" class:harmed=move || target.read().is_harmed><Text class="news" text=move || target.read().caption.clone() /></p>
        </div>
    }
}
