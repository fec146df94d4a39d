//! What the broker believed, beside what was true.

use broker_engine::FalseBelief;
use broker_stage::FalseBeliefs;
use leptos::prelude::*;

use crate::ui::Words;

#[component]
pub fn BeliefsAndTruth(wrong: FalseBeliefs) -> impl IntoView {
    let pair = |FalseBelief { limit, source, believed, truly }| {
        view! {
            <div class="belief" data-limit=limit.id()>
                <p>{source} <Words class="news line" sentence=believed /></p>
                <p class="harmed">"In truth" <Words class="news line" sentence=truly /></p>
            </div>
        }
    };
    view! {
        <div class="beliefs" data-part="beliefs">
            {wrong.beliefs.into_iter().map(pair).collect_view()}
            {wrong.noticing.map(|words| view! { <p class="noticing">{words}</p> })}
        </div>
    }
}
