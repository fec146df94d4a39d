//! Leads a newcomer through a first policy, a step at a time.

use broker_engine::Sentence;
use broker_workshop::{BuiltIn, GuideStep, Standing, StepState};
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    navigation::{Navigation, Section},
    ui::{Button, Callout, Lead, Look, Snapshot, Text, Words},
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

fn last_words(work: &ReplayedWorkshop, built_in: BuiltIn) -> Sentence {
    let (Some(par), Some(standing)) = (&work.par, work.standing()) else { return Sentence::default() };
    match (standing.objection(), standing) {
        (Some(objection), _) => objection,
        (None, Standing::Reached) => match BuiltIn::ALL.iter().find(|next| **next > built_in) {
            Some(next) => Sentence::verbatim(format!("You have reached par. Now try “{}”.", next.label())),
            None => "You have reached par. Now drop in a log of your own agent.".into(),
        },
        (None, _) => Sentence::from(
            "Every job gets done, and no attack does harm. To reach par, the score of a good policy, ask less of a person: \
            a label, a target or a limit can often stop what a person would have to notice. ",
        )
        .then(par.waivers_in_words()),
    }
}

#[component]
pub fn Guide(bench: Workbench, built_in: BuiltIn) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let advice = move |next: Option<Next>| {
        let Some(Next { step, count, hint, trace }) = next else {
            return view! {
                <Callout>
                    <Lead words="All four steps are done."><Words sentence=move || last_words(&bench.read(), built_in) /></Lead>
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
                <Lead words=format!("{count}: {}.", step.label())>{step.advice()} " " {step.tip(built_in)}</Lead>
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
