//! The evidence matrix, run in the page.

use broker_engine::{Claim, EVIDENCE_MATRIX, Gate, MatrixRow};
use leptos::prelude::*;

use crate::{
    navigation::{ExampleLink, Navigation},
    request::LiveRequest,
    ui::{Badge, Lead, Snapshot, Text, Tone},
};

#[component]
pub fn EvidenceMatrix() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let navigation = expect_context::<Navigation>();
    let claim = Memo::new(move |_| navigation.route().claim.filter(|_| navigation.is_figure()));
    let rows = move || {
        EVIDENCE_MATRIX.iter().zip(1..).filter(move |(_, number)| claim.get().is_none_or(|claim| claim == *number))
    };
    let question = |row: &'static MatrixRow, without: &[Gate]| {
        view! {
            <div class="tile">
                <h3><Text text=row.question /></h3>
                <ProbeLine label="Evidence." probe=&row.positive without=without.to_vec() />
                <ProbeLine label="Negative control." probe=&row.negative_control without=without.to_vec() />
                <div class="soft caveats">
                    <Lead words="Failure would be:">{row.failure}</Lead>
                    <Lead words="Limit:">{row.limit}</Lead>
                </div>
            </div>
        }
    };
    view! {
        <p class="soft">
            {claim.get_untracked().is_none().then_some("Six questions that a doubter would ask. ")}
            "Each check has just been run in this page, \
            with its gates as you have set them. A negative control is \
            a second case that must come out the other way."
        </p>
        <div class="tiles large">
            <Snapshot of=move || (request.without.get(), claim.get()) let:subject>
                {rows().map(|(row, _)| question(row, &subject.0)).collect_view()}
            </Snapshot>
        </div>
    }
}

#[component]
fn ProbeLine(label: &'static str, probe: &'static Claim, without: Vec<Gate>) -> impl IntoView {
    let holds = probe.holds(&without) == Ok(true);
    let link = |(index, link): (usize, String)| {
        view! { " " <ExampleLink link text=if index == 0 { "Open the state" } else { "and the other" } /> }
    };
    view! {
        <p>
            <Badge tone=Tone::good_if(holds) text=if holds { "Passes" } else { "Fails" } />
            " " <b>{label}</b> " " <Text text=probe.claim />
            {probe.links(&without).into_iter().enumerate().map(link).collect_view()}
        </p>
    }
}
