use broker_engine::{Plane, Scenario, State, Verdict};
use broker_stage::{Icon, PlanesPicture, Scene};
use leptos::prelude::*;

use super::{
    cast::{Actor, Board, Lane, Leg, Target, Traffic},
    parts::{Chip, Chips, Pick, Picks, ReadersChoice, own_request},
};
use crate::{
    explore::decision::weakened::Weakened,
    request::{LiveRequest, RunInput},
    ui::{Snapshot, Text, Words},
};

fn label_of(state: &State) -> &'static str {
    if state.verdict() == Verdict::Allow { "that goes ahead" } else { "that is stopped" }
}

/// One of the lab's requests that ends the other way.
fn opposite_of(own: &RunInput) -> Option<State> {
    let id = if own.state.verdict() == Verdict::Allow { "production-delete" } else { "lab-canary" };
    Scenario::find(id).ok().map(State::new)
}

fn numbered(plane: Plane) -> String {
    format!("{} {}", plane as usize + 1, plane.label())
}

#[component]
pub fn Planes() -> impl IntoView {
    let (request, choice) = (expect_context::<LiveRequest>(), ReadersChoice::here());
    let plane = Memo::new(move |_| choice.get().unwrap_or(Plane::Proposal));
    let scene = Memo::new(move |_| Scene::of(request.played.read().record.clone()));
    let chip = move |&each: &Plane| {
        view! { <Chip label=numbered(each) is_chosen=move || plane.get() == each on_press=move || choice.set(Some(each.id())) /> }
    };
    let own = own_request(|own, now| opposite_of(own).as_ref() == Some(&now.state));
    let picks = move || {
        let own = own.get();
        let other = opposite_of(&own).map(|other| Pick::of(label_of(&other), other));
        [Pick { label: label_of(&own.state).into(), input: own }].into_iter().chain(other).collect()
    };
    view! {
        <Chips question="Step through:">{Plane::ALL.iter().map(chip).collect_view()}</Chips>
        <Board class="of-planes">
            <Snapshot of=move || (PlanesPicture::of(&scene.read(), plane.get()), plane.get()) children=draw />
        </Board>
        <p class="result two-lines" aria-live="polite"><Text text=move || scene.read().part_of(plane.get()) /></p>
        <Picks question="A request" picks />
        <Weakened is_fixed=true />
    }
}

fn draw((planes, now): (PlanesPicture, Plane)) -> impl IntoView {
    let PlanesPicture { picture, verdict, gates, deed, target, finding, record } = planes;
    let name = move |plane: Plane| view! { <p class="plane-name" class:now=plane == now>{numbered(plane)}</p> };
    let (permit, worker, has_permit) = (picture.permit_icon(), picture.worker, picture.permit.is_some());
    let has_looked = finding.is_some();
    view! {
        <div class="in-proposal">
            {name(Plane::Proposal)}
            <Lane><Actor icon=Icon::Agent name="AI agent" news="holds no key" /> <p class="wish"><Words sentence=picture.wish /></p></Lane>
        </div>
        <p class="line-of-trust"><span>"untrusted"</span> <span>"trusted"</span></p>
        <div class="in-policy">
            {name(Plane::Policy)}
            <Lane>
                <Actor icon=Icon::Ledger name="Registry" />
                <Leg traffic=Traffic::Checking.when(verdict.is_some()) words="the facts" />
                <p class="gates-box" data-says=verdict.map(Verdict::id)><Text text=gates /></p>
            </Lane>
        </div>
        <div class="in-execution">
            {name(Plane::Execution)}
            <Lane>
                <Actor icon=permit name="" news=worker />
                <Leg traffic=Traffic::Permitted.when(has_permit) />
                <Actor icon=Icon::Worker name="Worker" />
                <Leg traffic=Traffic::Permitted.when(deed.is_some()) words=deed.unwrap_or_default() />
                <Target objects=target />
            </Lane>
        </div>
        <div class="in-evidence">
            {name(Plane::Evidence)}
            <Lane>
                <Actor icon=Icon::Ledger name="Record" news=record.unwrap_or_default() />
                <Leg traffic=Traffic::Checking.when(has_looked) words=finding.unwrap_or_default() is_back=true />
                <Actor icon=Icon::Lens name="Verifier" />
                <div class="own-wire" class:used=has_looked><span>"its own wire to the target"</span></div>
            </Lane>
        </div>
    }
}
