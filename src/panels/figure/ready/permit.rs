use broker_engine::{Fault, Sentence};
use broker_stage::{Icon, Term};
use leptos::prelude::*;

use super::parts::{Pick, Picks};
use crate::{
    panels::{
        decision::{verdict::VerdictCard, weakened::Weakened},
        stage::{
            execution::PermitTerms,
            figures::{Dots, Glyph, Wire},
            job::Showing,
        },
    },
    state::LiveRequest,
    ui::{Snapshot, Text, Words},
};

const USES: [(&str, &[Fault]); 5] = [
    ("as issued", &[]),
    ("on another target", &[Fault::WrongAudience]),
    ("for another job", &[Fault::WorkerStrays]),
    ("twice", &[Fault::TokenReuse]),
    ("late", &[Fault::Expired]),
];

#[component]
pub fn PermitUses() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let state = request.state.get_untracked();
    let fits = |(_, faults): &(&str, &[Fault])| state.run(faults).is_ok();
    let picks = USES.into_iter().filter(fits).map(|(label, faults)| Pick::with_faults(label, &state, faults)).collect();
    let scene = Showing::of_request(request, || false).scene;
    let picture = Memo::new(move |_| scene.read().picture(None));
    let refusals = Memo::new(move |_| Term::broken_in(&scene.read().record));
    let result = move || match refusals.read().last() {
        Some((_, refusal)) => refusal.clone(),
        None => Sentence::from("The target checks the permit, and accepts it."),
    };
    let terms =
        move || (picture.read().permit.clone(), refusals.get().into_iter().map(|(term, _)| term).collect::<Vec<_>>());
    let no_permit = || view! { <VerdictCard has_fixed_gates=true /> };
    view! {
        <Picks question="Use it:" picks />
        <div class="stage tableau of-permit">
            <div class="sheet">
                <p class="plane-name"><Glyph icon=Icon::Permit /> <Text text=move || if picture.read().permit.is_some() { "The permit" } else { "No permit" } /></p>
                <Snapshot of=terms children=|(permit, broken)| permit.map(|permit| view! { <PermitTerms permit broken /> }) />
            </div>
            <div class="delivery">
                <Glyph icon=Icon::Worker />
                <Wire message=move || picture.read().message />
                <Dots objects=Memo::new(move |_| picture.read().target.clone()) />
                <p class="caption">"Worker"</p>
                <p class="caption"><Text class="chip troubled" text=move || picture.read().message.trouble().unwrap_or_default() /></p>
                <p class="caption"><Text class="news" text=move || picture.read().target.caption.clone() /></p>
            </div>
        </div>
        <Show when=move || picture.read().permit.is_some() fallback=no_permit>
            <p class="result" aria-live="polite"><Words sentence=result /></p>
            <Weakened is_fixed=true />
        </Show>
    }
}
