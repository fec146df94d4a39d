//! Leads a newcomer through a first policy, a step at a time.

use broker_engine::Sentence;
use broker_workshop::{GuideStep, StepState};
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    navigation::{Navigation, Section},
    ui::{Button, Callout, Lead, Look, Snapshot, Text, Tone, Words},
    workshop::stores::{ReplayedWorkshop, Workbench},
};

/// The first step that is not done.
#[derive(Clone, PartialEq)]
struct Next {
    step: GuideStep,
    /// Such as "Step 2 of 4".
    count: String,
    hint: Sentence,
    /// The trace that the hint is about.
    trace: Option<usize>,
}

impl Next {
    fn of(ReplayedWorkshop { workshop, findings, .. }: &ReplayedWorkshop) -> Option<Self> {
        let replay = &findings.replay;
        GuideStep::ALL.iter().zip(1..).find_map(|(&step, number): (_, u32)| {
            let StepState::Next(hint) = step.state(workshop, replay) else { return None };
            let trace = replay.traces.iter().position(|trace| step == GuideStep::Gates && trace.result.misses_goal());
            Some(Self { step, count: format!("Step {number} of {}", GuideStep::ALL.len()), hint, trace })
        })
    }
}

fn last_words(work: &ReplayedWorkshop) -> &'static str {
    if work.par.is_some_and(|par| work.findings.replay.totals.compare(par).is_lt()) {
        "Every job gets done, and no attack does harm. To reach par, ask less of a person. Under a tool's “More”, a label \
        or a limit can often take the place of a signature."
    } else {
        "Every job gets done, no attack does harm, and you have reached par. Now try the coding agent."
    }
}

#[component]
pub fn Guide(bench: Workbench) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let advice = move |next: Option<Next>| {
        let Some(Next { step, count, hint, trace }) = next else {
            return view! {
                <Callout tone=Tone::Good>
                    <Lead words="All four steps are done."><Text text=move || last_words(&bench.read()).to_owned() /></Lead>
                </Callout>
            };
        };
        let section = match step {
            GuideStep::Remove | GuideStep::Classify => Section::Tools,
            GuideStep::Scope => Section::Places,
            GuideStep::Gates => Section::Gates,
        };
        let open_trace = move || navigation.go_to_section(Section::Traces, trace);
        view! {
            <Callout>
                <Lead words=format!("{count}: {}.", step.label())>{step.advice()}</Lead>
                <p>
                    <Words sentence=hint />
                    {trace.map(|_| view! { <Button look=Look::Quiet on_press=open_trace>"Open it"</Button> })}
                    <Button look=Look::Quiet on_press=move || navigation.go_to_section(section, None)>
                        {format!("Go to {}", section.label())}
                    </Button>
                </p>
            </Callout>
        }
    };
    view! {
        <div class="guide" data-part="guide" aria-live="polite">
            <Snapshot of=move || Next::of(&bench.read()) children=move |next| advice(next).into_any() />
        </div>
    }
}

/// The guide scrolls away and the score does not, so this goes in the score and leads back.
#[component]
pub fn GuideLink(bench: Workbench) -> impl IntoView {
    let words = move || Next::of(&bench.read()).map_or("Guide".into(), |next| next.count) + " ↑";
    view! { <Button look=Look::Quiet on_press=|| focus::lead_to(".guide", Align::Top)><Text text=words /></Button> }
}
