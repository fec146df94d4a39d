use broker_engine::{Gate, GateResult, Level, Sentence, Verdict};
use broker_stage::Headline;
use leptos::prelude::*;

use super::{tone::tone_of, weakened::Weakened};
use crate::{
    navigation::MendFirst,
    request::LiveRequest,
    ui::{Badge, Text, Words},
};

/// The verdict or, where the job did harm, that harm.
#[component]
pub fn VerdictCard(
    #[prop(optional)] has_fixed_gates: bool,
    /// A gate whose reason comes first, if it stops the request.
    #[prop(optional)]
    about: Option<Gate>,
) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let headline = Memo::new(move |_| Headline::of(&request.played.read().record).filter(|_| request.is_valid()));
    let first_reason = move || {
        let decision = request.decision.read();
        let cause = decision.as_ref().and_then(|decision| {
            let is_the_subject =
                |result: &&GateResult| Some(result.gate) == about && result.gate.fails_to() == decision.verdict;
            decision.blockers().find(is_the_subject).or(decision.main_cause())
        });
        cause.map_or_else(Sentence::default, GateResult::gist)
    };
    view! {
        <div
            class="verdict"
            role="status"
            data-verdict=move || request.verdict().map_or("none", Verdict::id)
            data-mood=move || headline.read().as_ref().map(|headline| headline.mood.id())
        >
            <Text class="word" text=move || headline.get().map_or("No verdict".into(), |headline| headline.word) />
            <div class="says">
                <Text class="meaning" text=move || headline.get().map(|headline| headline.meaning).unwrap_or_default() />
                <Words class="first-reason" sentence=first_reason />
                <Text class="effect" text=move || request.effect_of_change().unwrap_or_default() />
                <MendFirst />
            </div>
            <Weakened is_fixed=has_fixed_gates />
        </div>
    }
}

/// A verdict as a small label, for lists of other states.
#[component]
pub fn VerdictBadge(verdict: Verdict, level: Level) -> impl IntoView {
    view! { <Badge tone=tone_of(verdict) text=format!("{} {level}", verdict.label()) /> }
}
