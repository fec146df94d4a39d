use broker_engine::{Claim, EVIDENCE_MATRIX};
use broker_teaching::Link;
use leptos::prelude::*;

use super::parts::{BriefStage, Pick, Picks};
use crate::{
    explore::decision::weakened::Weakened,
    navigation::Navigation,
    request::{LiveRequest, RunInput},
    ui::{Badge, Lead, Snapshot, Text, Tone},
};

#[component]
pub fn OneClaim() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let row = EVIDENCE_MATRIX.get(expect_context::<Navigation>().route().claim.unwrap_or(1).wrapping_sub(1))?;
    let without = request.without.get_untracked();
    let input_of = |probe: &Claim| {
        let link: Link = probe.links(&without).first()?.parse().ok()?;
        Some(RunInput { faults: link.faults().ok()?, state: link.state })
    };
    let probes = [(&row.positive, input_of(&row.positive)?), (&row.negative_control, input_of(&row.negative_control)?)];
    let labels = ["the evidence", "the negative control"];
    let picks = labels
        .iter()
        .zip(&probes)
        .map(|(label, (_, input))| Pick { label: (*label).into(), input: input.clone() })
        .collect();
    // A claim is about its own runs. Of the author's state, only the gates that are off count.
    let [(_, first), _] = &probes;
    untrack(|| request.jump_to(first.clone()));
    let checked = move || {
        let (probe, _) = probes.iter().find(|(_, input)| request.is_at(input))?;
        Some((probe.claim, probe.holds(&without) == Ok(true)))
    };
    let claim = |(claim, holds): (&'static str, bool)| {
        view! { <p><Badge tone=Tone::good_if(holds) text=if holds { "Passes" } else { "Fails" } /> " " <Text text=claim /></p> }
    };
    Some(view! {
        <p class="result strong"><Text text=row.question /></p>
        <Picks question="Run:" picks />
        <BriefStage />
        <div class="result" aria-live="polite">
            <Snapshot of=checked let:checked>{checked.map(claim)}</Snapshot>
            <Lead words="Limit:">{row.limit}</Lead>
        </div>
        <Weakened is_fixed=true />
    })
}
