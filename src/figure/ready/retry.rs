use broker_engine::Fault;
use broker_stage::{AfterSilence, Icon, SilentWorld};
use leptos::prelude::*;

use super::{
    cast::{Actor, Board, Lane, Leg, Target, Traffic},
    parts::{BriefStage, Chip, Chips, Pick, Picks, ReadersChoice},
};
use crate::{
    explore::decision::weakened::Weakened,
    request::LiveRequest,
    ui::{Lead, Snapshot, Text},
};

const FAILURES: [(&str, Fault); 3] = [
    ("before the send", Fault::DropBeforeSend),
    ("with a clear no", Fault::TargetRejects),
    ("in silence, after it", Fault::LostReply),
];

#[component]
pub fn Retry() -> impl IntoView {
    let (request, choice) = (expect_context::<LiveRequest>(), ReadersChoice::here());
    let picks = move || FAILURES.map(|(label, fault)| Pick::with_faults(label, &request.state.read(), &[fault])).into();
    let is_silent =
        move || request.faults.read().iter().any(|fault| matches!(fault, Fault::LostReply | Fault::LostRequest));
    let worlds_after = move |choice| is_silent().then(|| SilentWorld::both(&request.state.read(), choice)).flatten();
    let can_choose = Memo::new(move |_| worlds_after(AfterSilence::Send).is_some());
    let worlds = Memo::new(move |_| choice.get().and_then(worlds_after));
    let chip = move |&each: &AfterSilence| {
        let is_chosen = move || choice.get() == Some(each);
        view! { <Chip label=each.label() is_chosen on_press=move || choice.set((!is_chosen()).then(|| each.id())) /> }
    };
    let ending = move || request.played.read().record.run().map(|run| (run.outcome, run.meaning()));
    let job = move || {
        view! {
            <BriefStage />
            <div class="result" aria-live="polite">
                <Snapshot of=ending let:ending>
                    {ending.map(|(outcome, meaning)| view! {
                        <div data-outcome=outcome.id()><Lead words=format!("{}.", outcome.label())><Text text=meaning /></Lead></div>
                    })}
                </Snapshot>
            </div>
        }
    };
    let moral = move || match worlds.get().into_iter().flatten().find(|world| world.at_last.is_harmed || !world.is_done)
    {
        Some(SilentWorld { is_done: true, .. }) => "You cannot tell the two apart, and in one of them that does harm.",
        Some(_) => "With no verifier, you never learn whether the job was done.",
        None => "You cannot tell the two apart, and that is right in both.",
    };
    view! {
        <Picks question="It fails:" picks on_pick=move || choice.set(None) />
        <Show when=move || can_choose.get()><Chips question="No reply came. You:">{AfterSilence::ALL.iter().map(chip).collect_view()}</Chips></Show>
        <Show when=move || worlds.read().is_some() fallback=job>
            <Board class="of-silence">
                <Snapshot of=move || worlds.get() let:worlds>{worlds.into_iter().flatten().map(draw_world).collect_view()}</Snapshot>
            </Board>
            <p class="result" aria-live="polite"><Text text=moral /></p>
        </Show>
        <Weakened is_fixed=true />
    }
}

fn draw_world(SilentWorld { was_reply_lost, meanwhile, next, at_last, .. }: SilentWorld) -> impl IntoView {
    let (title, traffic, words) = match was_reply_lost {
        true => ("Perhaps the reply was lost", Traffic::Request, "arrives"),
        false => ("Perhaps the request was lost", Traffic::Lost, "lost"),
    };
    let then = if at_last.is_harmed { Traffic::Harm } else { Traffic::Checking };
    view! {
        <div data-part="world">
            <p class="plane-name">{title}</p>
            <Lane>
                <Actor icon=Icon::Worker name="Worker" />
                <Leg traffic words />
                <Target objects=meanwhile />
                <Leg traffic=then words=next />
                <Target objects=at_last />
            </Lane>
        </div>
    }
}
