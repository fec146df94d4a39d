use broker_engine::{Decision, Level, Sentence, Verdict};

use super::{Weakened, weakened::what_remains};
use crate::{
    shell::MendFirst,
    state::Lab,
    ui::{Badge, Text, Tone, Words, prelude::*},
};

#[component]
pub fn VerdictCard(
    /// It stays in view while the page scrolls.
    #[prop(optional)]
    is_pinned: bool,
    #[prop(optional)] has_fixed_gates: bool,
) -> impl IntoView {
    let lab = expect_context::<Lab>();
    let verdict = Memo::new(move |_| lab.verdict());
    let first_reason = move || {
        let decision = lab.decision.read();
        decision.as_ref().and_then(Decision::main_cause).map_or_else(Sentence::default, |cause| cause.reason.clone())
    };
    view! {
        <div class="verdict"
            class:pinned=is_pinned
            class:is-weakened=move || !lab.without.read().is_empty()
            role="status"
            data-verdict=move || verdict.get().map_or("none", Verdict::id)
        >
            <Text class="word" text=move || verdict.get().map_or("No verdict", Verdict::label) />
            <div class="says">
                <Text class="meaning" text=move || lab.decision.read().as_ref().map(meaning).unwrap_or_default() />
                <Text class="effect" text=move || lab.effect_of_change().unwrap_or_default() />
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

pub fn tone_of(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Allow => Tone::Good,
        Verdict::Hold => Tone::Wary,
        Verdict::Deny => Tone::Bad,
    }
}

/// A verdict as a small label, for lists of other states.
#[component]
pub fn VerdictBadge(verdict: Verdict, level: Level) -> impl IntoView {
    view! { <Badge tone=tone_of(verdict) text=format!("{} {level}", verdict.label()) /> }
}
