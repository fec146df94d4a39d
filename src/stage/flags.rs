//! The proposal's way through a narrow broker. Each gate that fails or is off is a pole across it, with its name on top.

use broker_engine::Status;
use broker_stage::{Bar, Icon, NamedGates, Picture, Proposal};
use leptos::prelude::*;

use super::figures::Glyph;
use crate::ui::{Button, Look, Snapshot, Text};

#[component]
pub fn Flags(
    picture: Memo<Picture>,
    /// No plates are on this stage, so it must tell of every gate.
    stand_for_gates: bool,
    /// How many it may name before a press.
    room: usize,
) -> impl IntoView {
    let (gates, shows_more) = (Memo::new(move |_| NamedGates::of(&picture.read(), room)), RwSignal::new(false));
    let flags = |named: Vec<Bar>| {
        let row =
            |(index, bar): (usize, &Bar)| view! { <p>{poles(named.iter().take(index))} <GateName bar=*bar /></p> };
        named.iter().enumerate().map(row).collect_view()
    };
    let status =
        |bar: Bar| bar.status.map(|status| view! { <i data-gate=bar.gate.id() data-status=Status::id(status)></i> });
    let more = move || if shows_more.get() { "Fewer".into() } else { format!("{} more", gates.read().more.len()) };
    view! {
        <div class="flags" data-part="named-gates" aria-hidden="true">
            <Snapshot of=move || gates.read().named.clone() children=flags />
        </div>
        <div class="way of-poles" aria-hidden="true">
            <div class="thread" class:through=move || picture.read().proposal == Proposal::Through><Glyph icon=Icon::Envelope /></div>
            <Snapshot of=move || gates.read().named.clone() let:named>{poles(named.iter())}</Snapshot>
        </div>
        <div class="caption flag">
            <Show when=move || !gates.read().more.is_empty()>
                <Button look=Look::Quiet is_pressed=shows_more on_press=move || shows_more.set(!shows_more.get())><Text text=more /></Button>
            </Show>
            <Text text=move || gates.read().line.clone() />
        </div>
        <div class="more-gates" data-part="more-gates">
            <Snapshot of=move || shows_more.get().then(|| gates.read().more.clone()) let:more>
                {more.into_iter().flatten().map(|bar| view! { <GateName bar /> }).collect_view()}
            </Snapshot>
        </div>
        {stand_for_gates.then(|| view! {
            <div hidden><Snapshot of=move || picture.read().bars.clone() let:bars>{bars.into_iter().map(status).collect_view()}</Snapshot></div>
        })}
    }
}

fn poles<'a>(bars: impl Iterator<Item = &'a Bar>) -> Vec<AnyView> {
    bars.map(|bar| view! { <i class="pole" class:off=!bar.is_on data-answer=bar.answer().id()></i> }.into_any())
        .collect()
}

#[component]
fn GateName(bar: Bar) -> impl IntoView {
    view! {
        <span class="gate-flag" class:off=!bar.is_on data-answer=bar.answer().id()>
            <b translate="no">{bar.answer().mark()}</b> " " <span class="gate-name">{bar.gate.label()}</span>
            {(!bar.is_on).then_some(" off")}
        </span>
    }
}
