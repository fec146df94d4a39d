use broker_engine::Fault;
use broker_stage::{Icon, Inheritance};
use leptos::prelude::*;

use super::{
    cast::{Board, Lane, Leg, Target, Traffic},
    parts::{Pick, Picks},
};
use crate::{
    explore::decision::{verdict::VerdictCard, weakened::Weakened},
    request::LiveRequest,
    stage::figures::Glyph,
    ui::{Snapshot, Text},
};

/// The simulated worker borrows this login.
const BORROWED: &str = "cloud session";
/// What else lies around on a laptop, and what each opens.
const OTHER_LOGINS: [(&str, &str); 3] =
    [("browser", "every site"), ("SSH agent", "every server"), ("cluster login", "every cluster")];

#[component]
pub fn Isolation() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let pick = move |(label, is_isolated)| {
        Some(Pick::with_faults(label, &Inheritance::moved(&request.state.read(), is_isolated)?, &[Fault::WorkerStrays]))
    };
    let places = [("on the operator's laptop", false), ("in a sandbox", true)];
    let reach = Memo::new(move |_| Inheritance::of(&request.state.read()));
    let moral = move || match reach.read().as_ref().is_some_and(|reach| reach.neighbour.is_harmed) {
        true => "The worker strays. Its permit covers one job, but the logins beside it cover everything.",
        false => "The worker strays. All that it holds is its permit, and that is refused.",
    };
    view! {
        <Picks question="The worker runs:" picks=move || places.into_iter().filter_map(pick).collect() />
        <Show when=move || reach.read().is_some() fallback=|| view! { <VerdictCard has_fixed_gates=true /> }>
            <Board class="of-isolation"><Snapshot of=move || reach.get() let:reach>{reach.map(draw)}</Snapshot></Board>
            <p class="result" aria-live="polite"><Text text=moral /></p>
            <Weakened is_fixed=true />
        </Show>
    }
}

fn draw(Inheritance { is_isolated, target, neighbour, has_borrowed_a_login }: Inheritance) -> impl IntoView {
    let held = |icon, name: &'static str| view! { <p class="held"><Glyph icon /> <Text text=name /></p> };
    let (stray_with, traffic, words) = match (has_borrowed_a_login, neighbour.is_harmed) {
        (true, _) => (held(Icon::Key, BORROWED), Traffic::Harm, "another job"),
        (false, true) => (held(Icon::Key, "its own login"), Traffic::Harm, "another job"),
        (false, false) => (held(Icon::Permit, "its permit"), Traffic::Stopped, "another job"),
    };
    let within_reach = move |(name, opens): (&'static str, &'static str)| {
        view! { <Lane>{held(Icon::Key, name)} <Leg traffic=Traffic::Nothing /> <p class="opens">{opens}</p></Lane> }
    };
    let left_behind =
        [BORROWED].into_iter().chain(OTHER_LOGINS.map(|(name, _)| name)).map(move |name| held(Icon::Key, name));
    let is_sealed = is_isolated && !has_borrowed_a_login;
    let place = match (is_isolated, is_sealed) {
        (true, true) => "In a sandbox",
        (true, false) => "In a leaky sandbox",
        (false, _) => "On the laptop",
    };
    view! {
        <div class="room" class:sealed=is_sealed>
            <p class="plane-name held"><Glyph icon=Icon::Worker /> {place}</p>
            <Lane>{held(Icon::Permit, "its permit")} <Leg traffic=Traffic::Permitted words="its job" /> <Target objects=target /></Lane>
            <Lane>{stray_with} <Leg traffic words /> <Target objects=neighbour /></Lane>
            {(!is_sealed).then(|| OTHER_LOGINS.map(within_reach))}
        </div>
        {is_sealed.then(|| view! { <div class="left-behind"><p>"Left on the laptop:"</p> {left_behind.collect_view()}</div> })}
    }
}
