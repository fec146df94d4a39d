//! The evidence matrix, run in the page.

use broker_engine::{EVIDENCE_MATRIX, Probe, Question};
use leptos::prelude::*;

use crate::{
    panels::links::ExampleLink,
    ui::{Badge, Lead, Tone},
};

#[component]
pub fn EvidenceMatrix() -> impl IntoView {
    let question = |row: &'static Question| {
        view! {
            <div class="tile">
                <h3>{row.question}</h3>
                <ProbeLine label="Evidence." probe=&row.positive />
                <ProbeLine label="Negative control." probe=&row.negative_control />
                <div class="soft caveats">
                    <Lead words="Failure would be:">{row.failure}</Lead>
                    <Lead words="Limit:">{row.limit}</Lead>
                </div>
            </div>
        }
    };
    view! {
        <p class="soft">
            "Six questions that a doubter would ask. Each check has just been run in this page. A negative control is \
            a second case that must come out the other way."
        </p>
        <div class="tiles large">{EVIDENCE_MATRIX.iter().map(question).collect_view()}</div>
    }
}

#[component]
fn ProbeLine(label: &'static str, probe: &'static Probe) -> impl IntoView {
    let holds = probe.holds() == Ok(true);
    let link = |(index, &link): (usize, &&'static str)| {
        view! { " " <ExampleLink link text=if index == 0 { "Open the state" } else { "and the other" } /> }
    };
    view! {
        <p>
            <Badge tone=Tone::good_if(holds) text=if holds { "Passes" } else { "Fails" } />
            " " <b>{label}</b> " " {probe.claim}
            {probe.links.iter().enumerate().map(link).collect_view()}
        </p>
    }
}
