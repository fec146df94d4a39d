use broker_engine::{Gate, Level, listed};
use broker_stage::level_words;
use broker_teaching::{Link, Reference};
use leptos::prelude::*;

use super::parts::{BriefStage, Pick, Picks};
use crate::{
    explore::decision::weakened::Weakened,
    request::LiveRequest,
    ui::{Lead, Text},
};

fn needs(level: Level) -> String {
    let new_here = listed(Gate::ALL.iter().filter(|gate| *gate.levels().start() == level).map(|gate| gate.label()));
    match level {
        Level::L0 => format!("{new_here}."),
        Level::L1 | Level::L2 => format!("All that the rung below must, and {new_here}."),
        Level::L3 => format!("{}, which nothing at this level can.", Gate::HighImpact.label()),
    }
}

#[component]
pub fn Ladder() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let own = request.state.get_untracked();
    // The author's request stands on its own rung.
    let rung = |&level: &Level| match own.resolve().level() == level {
        true => Some(Pick::of(level_words(level), own.clone())),
        false => Some(Pick::of(level_words(level), Reference::get().example(level.id())?.parse::<Link>().ok()?.state)),
    };
    let level = Memo::new(move |_| request.state.read().resolve().level());
    view! {
        <div class="steps"><Picks question="Pick a rung:" picks=Level::ALL.iter().filter_map(rung).collect() /></div>
        <BriefStage />
        <div class="result" aria-live="polite">
            <Lead words="It must pass:"><Text text=move || needs(level.get()) /></Lead>
            <Lead words="Then it gets:"><Text text=move || level.get().gives() /></Lead>
        </div>
        <Weakened is_fixed=true />
    }
}
