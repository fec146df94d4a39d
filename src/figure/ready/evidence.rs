use broker_engine::{Claim, EVIDENCE_MATRIX};
use leptos::prelude::*;

use super::parts::{BriefStage, Chip, Chips, ReadersChoice};
use crate::{
    explore::decision::weakened::Weakened,
    navigation::Navigation,
    request::{LiveRequest, RunInput},
    ui::{Badge, Lead, Snapshot, Text, Tone},
};

/// The figure's choice while it shows the negative control.
pub const NEGATIVE_CONTROL: &str = "negative";

#[component]
pub fn OneClaim() -> impl IntoView {
    let (request, choice) = (expect_context::<LiveRequest>(), ReadersChoice::here());
    let row = EVIDENCE_MATRIX.get(expect_context::<Navigation>().route().claim.unwrap_or(1).wrapping_sub(1))?;
    let is_negative = Memo::new(move |_| choice.get::<String>().is_some_and(|choice| choice == NEGATIVE_CONTROL));
    let claim = move || if is_negative.get() { &row.negative_control } else { &row.positive };
    // A claim is about its own runs. Of the author's state, only the gates that are off count.
    let input_of = move |claim: &Claim| {
        let link = claim.telling_run(&request.without.read())?;
        Some(RunInput { faults: link.faults().ok()?, state: link.state })
    };
    let show_run = move || input_of(claim()).into_iter().for_each(|input| request.jump_to(input));
    untrack(show_run);
    let chip = move |(label, negative): (&'static str, bool)| {
        let choose = move || {
            choice.set(negative.then_some(NEGATIVE_CONTROL));
            show_run();
        };
        view! { <Chip label is_chosen=move || is_negative.get() == negative on_press=choose /> }
    };
    let checked = move || {
        let is_on_stage = input_of(claim()).is_some_and(|input| request.is_at(&input));
        is_on_stage.then(|| (claim().claim, claim().holds(&request.without.read()) == Ok(true)))
    };
    let result = |(claim, holds): (&'static str, bool)| {
        view! { <p><Badge tone=Tone::good_if(holds) text=if holds { "Passes" } else { "Fails" } /> " " <Text text=claim /></p> }
    };
    Some(view! {
        <p class="result strong"><Text text=row.question /></p>
        <Chips question="Run:">{[("the evidence", false), ("the negative control", true)].map(chip)}</Chips>
        <BriefStage />
        <div class="result" aria-live="polite">
            <Snapshot of=checked let:checked>{checked.map(result)}</Snapshot>
            <Lead words="Limit:">{row.limit}</Lead>
        </div>
        <Weakened is_fixed=true />
    })
}
