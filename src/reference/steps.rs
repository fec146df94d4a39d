//! Stepping up: one agent's climb from L0, a decision at a time.

use broker_store::{Kind, Plain, Setting};
use broker_teaching::{Link, Step};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    browser::files,
    explore::decision::verdict::VerdictBadge,
    navigation::ExampleLink,
    saved::SavedSetting,
    ui::{Button, Lead, Look, Text, Words},
};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Climb {
    step: usize,
}

impl Plain for Climb {
    const KIND: Kind = Kind::SteppingUp;
}

impl Setting for Climb {}

#[component]
pub fn SteppingUp() -> impl IntoView {
    let (climb, total) = (SavedSetting::<Climb>::open(), Step::all().len());
    let next = move || (climb.read().step + 1) % total;
    let label =
        move || if next() == 0 { "Start again".into() } else { format!("Next step ({} of {total})", next() + 1) };
    let line = move |(index, step)| {
        let is_reached = move || index <= climb.read().step;
        view! { <Show when=is_reached><StepLine number=index + 1 step /></Show> }
    };
    let go_on = move || {
        let step = next();
        climb.edit(|climb| climb.step = step);
    };
    view! {
        <p class="soft">"Authority is asked for one level at a time, and each step is a decision with its own record."</p>
        <div aria-live="polite">{Step::all().iter().enumerate().map(line).collect_view()}</div>
        <div class="bar"><Button on_press=go_on><Text text=label /></Button></div>
    }
}

#[component]
fn StepLine(number: usize, step: &'static Step) -> impl IntoView {
    let Link { state, .. } = step.link.parse().ok()?;
    let decision = state.decide();
    let result = decision.main_cause().map_or_else(|| decision.level.gives().into(), |cause| cause.reason.clone());
    let download = move || {
        let record = state.record();
        files::download_json(&format!("step-{number}-{}", record.file_name()), record.json());
    };
    Some(view! {
        <div class="entry">
            <Lead words=format!("{number}. {}.", step.title)>{step.text.as_str()}</Lead>
            <p><VerdictBadge verdict=decision.verdict level=decision.level /> " " <Words sentence=result /></p>
            <div class="bar">
                <ExampleLink link=step.link.as_str() text="Open this state" />
                <Button look=Look::Quiet on_press=download>"Download its record"</Button>
            </div>
        </div>
    })
}
