use broker_engine::{Decision, Level, Sentence, Verdict};
use leptos::prelude::*;

use super::{
    tone::tone_of,
    weakened::{Weakened, what_remains},
};
use crate::{
    panels::links::MendFirst,
    state::LiveRequest,
    ui::{Badge, Text, Words},
};

#[component]
pub fn VerdictCard(
    /// It stays in view while the page scrolls.
    #[prop(optional)]
    is_pinned: bool,
    #[prop(optional)] has_fixed_gates: bool,
) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let verdict = Memo::new(move |_| request.verdict());
    let first_reason = move || {
        let decision = request.decision.read();
        decision.as_ref().and_then(Decision::main_cause).map_or_else(Sentence::default, |cause| cause.reason.clone())
    };
    view! {
        <div class="verdict"
            class:pinned=is_pinned
            class:is-weakened=move || !request.without.read().is_empty()
            role="status"
            data-verdict=move || verdict.get().map_or("none", Verdict::id)
        >
            <Text class="word" text=move || verdict.get().map_or("No verdict", Verdict::label) />
            <div class="says">
                <Text class="meaning" text=move || request.decision.read().as_ref().map(meaning).unwrap_or_default() />
                <Text class="effect" text=move || request.effect_of_change().unwrap_or_default() />
                <Words class="first-reason" sentence=first_reason />
                <MendFirst />
            </div>
            <Weakened is_fixed=has_fixed_gates />
        </div>
    }
}

fn meaning(decision: &Decision) -> String {
    let usual = match (decision.verdict, decision.level) {
        (Verdict::Allow, Level::L0) => "The agent may go ahead offline. It needs no permit.",
        (Verdict::Allow, Level::L1) => "The agent gets a brief permit for one capped read.",
        (Verdict::Allow, _) => "The agent gets a brief permit for this one change.",
        (Verdict::Hold, _) => "No permit until a safeguard is in place. Nothing ran.",
        (Verdict::Deny, _) => "The broker does not give this permit. Nothing ran.",
    };
    what_remains(decision).unwrap_or_else(|| usual.into())
}

/// A verdict as a small label, for lists of other states.
#[component]
pub fn VerdictBadge(verdict: Verdict, level: Level) -> impl IntoView {
    view! { <Badge tone=tone_of(verdict) text=format!("{} {level}", verdict.label()) /> }
}
