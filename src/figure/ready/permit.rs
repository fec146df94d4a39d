use broker_engine::{EventKind, Fault, Outcome, Permit, Record, Sentence};
use broker_stage::{Icon, Message, PermitUse, Term};
use leptos::prelude::*;

use super::{
    cast::{Actor, Board, Lane, Leg, Target, Traffic},
    parts::{Pick, Picks},
};
use crate::{
    explore::decision::{verdict::VerdictCard, weakened::Weakened},
    request::LiveRequest,
    stage::{execution::PermitTerms, figures::Glyph},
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
    if let Some(harm) = record.run().and_then(|run| run.harm.first()) {
        return harm.summary.clone();
    }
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
    let picks = move || {
        let state = request.state.get();
        let fitting = USES.into_iter().filter(|(_, faults)| state.run(faults).is_ok());
        fitting.map(|(label, faults)| Pick::with_faults(label, &state, faults)).collect()
    };
    let record = Memo::new(move |_| request.played.read().record.clone());
    let has_permit = move || record.read().permit().is_some();
    let terms = move || (record.read().permit().cloned(), Term::broken_in(&record.read()));
    let sheet = |(permit, broken): (Option<Permit>, _)| {
        let (icon, title) = if permit.is_some() { (Icon::Permit, "The permit") } else { (Icon::NoPermit, "No permit") };
        view! {
            <div class="sheet" class:issued=permit.is_some()>
                <p class="plane-name"><Glyph icon /> <Text text=title /></p>
                {permit.clone().map(|permit| view! { <PermitTerms permit broken /> })}
            </div>
        }
    };
    let no_permit = || view! { <VerdictCard has_fixed_gates=true /> };
    view! {
        <div hidden=move || !has_permit()><Picks question="Use it:" picks /></div>
        <Board class="of-permit">
            <Snapshot of=terms children=sheet />
            <div class="uses">
                <Snapshot of=move || PermitUse::all_of(&record.read()) let:uses>{uses.into_iter().map(draw_use).collect_view()}</Snapshot>
            </div>
        </Board>
        <Show when=has_permit fallback=no_permit>
            <p class="result" aria-live="polite"><Words sentence=move || what_the_target_did(&record.read()) /></p>
            <Weakened is_fixed=true />
        </Show>
    }
}

fn draw_use(PermitUse { words, message, objects }: PermitUse) -> impl IntoView {
    let traffic = match message {
        Message::Refused | Message::Rejected => Traffic::Stopped,
        Message::Idle | Message::Unsent | Message::Lost | Message::Claimed => Traffic::Lost,
        Message::Sent | Message::Arrived | Message::ReplyLost | Message::Replied if objects.is_harmed => Traffic::Harm,
        Message::Sent | Message::Arrived | Message::ReplyLost | Message::Replied => Traffic::Permitted,
    };
    view! {
        <Lane>
            <Actor icon=Icon::Worker name="Worker" />
            <Leg traffic words><Text class="chip troubled" text=message.trouble().unwrap_or_default() /></Leg>
            <Target objects />
        </Lane>
    }
}
