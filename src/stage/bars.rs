//! The proposal's way through a wide broker, under the gates' bars.

use broker_engine::Gate;
use broker_stage::{Bar, Group, Icon, Picture, Proposal};
use leptos::prelude::*;

use super::{figures::Glyph, pointing::pictures};

#[component]
pub fn Bars(picture: Memo<Picture>, gates: Vec<Gate>) -> impl IntoView {
    let groups = Group::sort(&gates);
    let column = |(_, gates): &(Group, Vec<Gate>)| {
        let bars = gates.iter().map(|&gate| view! { <GateBar picture gate /> });
        view! { <div class="beam">{bars.collect_view()}</div> }
    };
    let (columns, count) = (groups.iter().map(column).collect_view(), groups.len());
    let proposal = Memo::new(move |_| picture.read().proposal);
    let stop = Memo::new(move |_| {
        let Proposal::StoppedAt(stop) = proposal.get() else { return None };
        let slot_in = |gates: &[Gate]| gates.iter().position(|gate| *gate == stop);
        groups.iter().enumerate().find_map(|(group, (_, gates))| Some((group, slot_in(gates)?)))
    });
    view! {
        <div class="way" data-groups=count aria-hidden="true">
            {columns}
            <div
                class="thread"
                class:through=move || proposal.get() == Proposal::Through
                data-group=move || stop.get().map(|(group, _)| group)
                data-slot=move || stop.get().map(|(_, slot)| slot)
            >
                <Glyph icon=Icon::Envelope />
            </div>
        </div>
    }
}

#[component]
fn GateBar(picture: Memo<Picture>, gate: Gate) -> impl IntoView {
    let bar = Memo::new(move |_| picture.read().bar(gate));
    view! {
        <svg
            class="gate-bar"
            class:off=move || bar.get().is_some_and(|bar| !bar.is_on)
            data-answer=move || bar.get().map(|bar: Bar| bar.answer().id())
            viewBox="0 0 12 64"
            preserveAspectRatio="none"
            {..pictures(gate)}
        >
            <path d="M6 0v64" />
        </svg>
    }
}
