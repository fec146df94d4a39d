use broker_engine::{EventKind, Fault, Outcome, Permit, Record, Sentence};
use broker_stage::{Icon, Term};
use leptos::prelude::*;

use super::parts::{Pick, Picks};
use crate::{
    explore::decision::{verdict::VerdictCard, weakened::Weakened},
    request::LiveRequest,
    stage::{
        execution::PermitTerms,
        figures::{Dots, Glyph, Wire},
        job::Showing,
    },
    ui::{Snapshot, Text, Words},
};

const USES: [(&str, &[Fault]); 5] = [
    ("as issued", &[]),
    ("on another target", &[Fault::WrongAudience]),
    ("for another job", &[Fault::WorkerStrays]),
    ("twice", &[Fault::TokenReuse]),
    ("late", &[Fault::Expired]),
];

fn what_the_target_did(record: &Record) -> Sentence {
    let refusal = record.events().iter().rfind(|event| event.kind == EventKind::TokenRefused);
    match (refusal, record.run()) {
        (Some(refusal), _) => refusal.summary.clone(),
        (None, Some(run)) if run.outcome != Outcome::Succeeded || run.sends == 0 => run.meaning().into(),
        (None, _) => "The target checks the permit, and accepts it.".into(),
    }
}

#[component]
pub fn PermitUses() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let state = request.state.get_untracked();
    let fits = |(_, faults): &(&str, &[Fault])| state.run(faults).is_ok();
    let picks = USES.into_iter().filter(fits).map(|(label, faults)| Pick::with_faults(label, &state, faults)).collect();
    let scene = Showing::of_request(request, || false).scene;
    let picture = Memo::new(move |_| scene.read().picture(None));
    let terms = move || (picture.read().permit.clone(), Term::broken_in(&scene.read().record));
    let sheet = |(permit, broken): (Option<Permit>, _)| {
        let (icon, title) = if permit.is_some() { (Icon::Permit, "The permit") } else { (Icon::NoPermit, "No permit") };
        view! {
            <div class="sheet" class:issued=permit.is_some()>
                <p class="plane-name"><Glyph icon /> <Text text=title /></p>
                {permit.clone().map(|permit| view! { <PermitTerms permit broken /> })}
            </div>
        }
    };
    let result = move || what_the_target_did(&scene.read().record);
    let no_permit = || view! { <VerdictCard has_fixed_gates=true /> };
    view! {
        <div hidden=move || picture.read().permit.is_none()><Picks question="Use it:" picks /></div>
        <div class="stage tableau of-permit">
            <Snapshot of=terms children=sheet />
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
