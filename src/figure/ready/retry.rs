use broker_engine::Fault;
use leptos::prelude::*;

use super::parts::{BriefStage, Pick, Picks};
use crate::{
    explore::decision::weakened::Weakened,
    request::LiveRequest,
    ui::{Lead, Snapshot, Text},
};

const FAILURES: [(&str, Fault); 3] = [
    ("before the send", Fault::DropBeforeSend),
    ("with a clear no", Fault::TargetRejects),
    ("in silence, after it", Fault::LostReply),
];

#[component]
pub fn Retry() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let state = request.state.get_untracked();
    let ending = move || request.played.read().record.run().map(|run| (run.outcome, run.meaning()));
    view! {
        <Picks question="It fails:" picks=FAILURES.map(|(label, fault)| Pick::with_faults(label, &state, &[fault])).into() />
        <BriefStage />
        <div class="result" aria-live="polite">
            <Snapshot of=ending let:ending>
                {ending.map(|(outcome, meaning)| view! {
                    <div data-outcome=outcome.id()><Lead words=format!("{}.", outcome.label())><Text text=meaning /></Lead></div>
                })}
            </Snapshot>
        </div>
        <Weakened is_fixed=true />
    }
}
