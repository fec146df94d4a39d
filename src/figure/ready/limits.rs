use broker_engine::{Limit, Verdict};
use broker_stage::{Icon, LimitPicture};
use leptos::prelude::*;

use super::{
    cast::{Actor, Board, Lane, Leg, Target, Traffic},
    parts::{Pick, Picks},
};
use crate::{
    explore::{decision::weakened::Weakened, limits::example_of},
    request::LiveRequest,
    stage::beliefs::BeliefsAndTruth,
    ui::{Lead, Snapshot, Text, Words},
};

#[component]
pub fn Limits() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let pick = |&limit: &Limit| Pick { label: limit.id().replace('_', " "), input: example_of(limit) };
    let harm = move || Some(request.played.read().record.run()?.harm.first()?.summary.clone());
    let remedy = move || request.state.read().false_beliefs().first().map(|belief| belief.limit.what_would_catch_it());
    view! {
        <Picks question="What is wrong?" picks=move || Limit::ALL.iter().map(pick).collect() />
        <div class="column" aria-live="polite">
            <Board class="of-limits">
                <Snapshot of=move || LimitPicture::of(&request.played.read().record) let:picture>{picture.map(draw)}</Snapshot>
            </Board>
            <div class="result">
                <Snapshot of=harm let:harm>{harm.map(|sentence| view! { <Lead words="Harm:"><Words sentence /></Lead> })}</Snapshot>
                <Snapshot of=remedy let:remedy>{remedy.map(|text| view! { <Lead words="What would catch it:"><Text text /></Lead> })}</Snapshot>
            </div>
        </div>
        <Weakened is_fixed=true />
    }
}

fn draw(LimitPicture { picture, verdict, reached }: LimitPicture) -> impl IntoView {
    let runs = verdict == Verdict::Allow;
    let deed = if reached.is_harmed { Traffic::Harm } else { Traffic::Permitted };
    view! {
        <p class="wish"><Words sentence=picture.wish /></p>
        <Lane>
            <Actor icon=Icon::Agent name="AI agent" />
            <Leg traffic=Traffic::Request />
            <p class="gates-box" data-says=verdict.id()><Text text=picture.flag /></p>
            <Leg traffic=Traffic::Permitted.when(runs) />
            <Actor icon=Icon::Worker name="Worker" />
            <Leg traffic=deed.when(runs) />
            <Target objects=reached />
        </Lane>
        {picture.false_beliefs.map(|wrong| view! { <BeliefsAndTruth wrong /> })}
    }
}
