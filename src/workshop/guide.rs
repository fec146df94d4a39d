//! Leads a newcomer through a first policy, a step at a time.

use broker_engine::Sentence;
use broker_workshop::{GuideStep, StepState};
use leptos::prelude::*;

use super::{Workbench, go_to};
use crate::{
    state::{Place, Section},
    ui::{Button, Callout, Lead, Look, Snapshot, Tone, Words},
};

#[component]
pub fn Guide(bench: Workbench) -> impl IntoView {
    let place = expect_context::<Place>();
    let next = move || {
        let work = bench.read();
        GuideStep::ALL.iter().zip(1..).find_map(|(&step, number)| match step.state(&work.workshop, &work.replay) {
            StepState::Next(hint) => Some((step, number, hint)),
            _ => None,
        })
    };
    let advice = move |next: Option<(GuideStep, u32, Sentence)>| {
        let Some((step, number, hint)) = next else {
            let words = "Every job gets done, and no attack does harm. Can you reach par? Then try the coding agent.";
            return view! { <Callout tone=Tone::Good><Lead words="All four steps are done.">{words}</Lead></Callout> };
        };
        let section = match step {
            GuideStep::Remove | GuideStep::Classify => Section::Tools,
            GuideStep::Scope => Section::Places,
            _ => Section::Gates,
        };
        view! {
            <Callout>
                <Lead words=format!("Step {number} of {}: {}.", GuideStep::ALL.len(), step.label())>{step.advice()}</Lead>
                <p>
                    <Words sentence=hint />
                    <Button look=Look::Quiet on_press=move || go_to(place, section, None)>
                        {format!("Go to {}", section.label())}
                    </Button>
                </p>
            </Callout>
        }
    };
    view! { <div class="guide" aria-live="polite"><Snapshot of=next children=move |next| advice(next).into_any() /></div> }
}
