use broker_engine::{Plane, Scenario, State, Verdict};
use leptos::prelude::*;

use super::parts::{Chip, Chips, Pick, Picks};
use crate::{
    explore::decision::weakened::Weakened,
    request::LiveRequest,
    stage::job::{Showing, Stage},
    ui::Text,
};

#[component]
pub fn Planes() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let (showing, plane) = (Showing::of_request(request, || false), RwSignal::new(Plane::Evidence));
    // After the stage's own effect, which shows the end of each new request.
    Effect::new(move || showing.playhead.show(showing.scene.read().end_of(plane.get())));
    let chip = move |(index, &each): (usize, &Plane)| {
        view! { <Chip label=format!("{} {}", index + 1, each.label()) is_chosen=move || plane.get() == each on_press=move || plane.set(each) /> }
    };
    let own = request.state.get_untracked();
    let (own_label, other, other_label) = match own.decide().verdict {
        Verdict::Allow => ("that goes ahead", "production-delete", "that is stopped"),
        Verdict::Hold | Verdict::Deny => ("that is stopped", "lab-canary", "that goes ahead"),
    };
    let own = Pick::with_faults(own_label, &own, &request.faults.read_untracked());
    let other = Scenario::find(other).ok().map(|scenario| Pick::of(other_label, State::new(scenario)));
    view! {
        <Chips question="Step through:">{Plane::ALL.iter().enumerate().map(chip).collect_view()}</Chips>
        <Stage showing is_brief=true />
        <p class="result" aria-live="polite"><Text text=move || showing.scene.read().part_of(plane.get()) /></p>
        <Picks question="A request" picks=[Some(own), other].into_iter().flatten().collect() />
        <Weakened is_fixed=true />
    }
}
