//! Why the verdict is what it is.

use broker_engine::{Decision, Gate, GateResult, Harm, Sentence, Status};
use broker_stage::Answer;
use leptos::prelude::*;

use super::tone::tone_of;
use crate::{
    panels::{links::TopicLink, stage::pointing::belongs_to},
    state::{LastingFold, LiveRequest},
    ui::{Button, Look, Snapshot, Text, Words},
};

/// Its children stand under the reasons.
#[component]
pub fn Why(
    /// Buttons for its heading's row.
    #[prop(optional, into)]
    actions: ViewFn,
    #[prop(into)] tells_harm: Signal<bool>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (request, has_details) = (expect_context::<LiveRequest>(), LastingFold::ReasonDetails.is_open());
    let harms = move || {
        let record = request.run_record().filter(|_| tells_harm.get());
        record.as_ref().and_then(|record| record.run()).map(|run| run.harm.clone()).unwrap_or_default()
    };
    view! {
        <section class="card why" aria-label="Why">
            <div class="card-head">
                <h2>"Why"</h2>
                <Button look=Look::Quiet is_pressed=has_details on_press=move || has_details.set(!has_details.get())>"Details"</Button>
                {actions.run()}
            </div>
            <Snapshot of=harms let:harms>{harms.into_iter().map(|harm| view! { <HarmLine harm /> }).collect_view()}</Snapshot>
            <Failures has_details />
            {children.map(|children| children())}
            <Show when=move || has_details.get()><Passed /></Show>
        </section>
    }
}

#[component]
fn HarmLine(harm: Harm) -> impl IntoView {
    view! {
        <div class="failure" data-part="harm">
            <div class="name bad"><span class="sign" aria-hidden="true">"!"</span> <span>"Harm"</span></div>
            <div class="reason"><Words sentence=harm.summary /></div>
        </div>
    }
}

#[derive(Clone, PartialEq)]
struct Failed {
    gate: Gate,
    gist: Sentence,
    reason: Sentence,
    /// It fails only because the gate above it does.
    follows: bool,
    is_off: bool,
}

/// The failed gates, each followed by what merely follows from it.
fn failed_after(decision: &Decision, cause: Option<Gate>) -> Vec<Failed> {
    let mut failed = Vec::new();
    for result @ GateResult { gate, reason, .. } in decision.failures().filter(|result| result.caused_by == cause) {
        let (follows, is_off) = (cause.is_some(), decision.without.contains(gate));
        failed.push(Failed { gate: *gate, gist: result.gist(), reason: reason.clone(), follows, is_off });
        failed.extend(failed_after(decision, Some(*gate)));
    }
    failed
}

#[component]
pub fn Failures(#[prop(into)] has_details: Signal<bool>) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let summary = move || match request.decision.read().as_ref().map(|decision| decision.failures().count()) {
        None => "No gate has run on what is typed now.",
        Some(0) => "Every gate that applies passes.",
        Some(_) => "",
    };
    let failed =
        move || request.decision.read().as_ref().map(|decision| failed_after(decision, None)).unwrap_or_default();
    view! {
        <Text class="line" text=summary />
        <Snapshot of=failed let:failed>
            {failed.into_iter().map(|failed| view! { <Failure failed has_details /> }).collect_view()}
        </Snapshot>
    }
}

#[component]
fn Failure(failed: Failed, has_details: Signal<bool>) -> impl IntoView {
    let Failed { gate, gist, reason, follows, is_off } = failed;
    let answer = Answer::of_failed(gate);
    let effect = match (is_off, follows) {
        (true, _) => "fails",
        (_, true) => "fails as a result",
        _ => answer.words(),
    };
    let reason = StoredValue::new(reason);
    view! {
        <div class="failure" class:off=is_off data-follows=follows data-failure=gate.id() {..belongs_to(&[gate])}>
            <div class=tone_of(gate.fails_to()).on("name")>
                <span class="sign" aria-hidden="true" translate="no">{if follows { "↳" } else { answer.mark() }}</span>
                <span class="gate-name">{gate.label()}</span>
                <span class="unseen">{format!(" {effect}. ")}</span>
            </div>
            <div class="reason">
                <Words sentence=gist />
                {is_off.then(|| view! { <span class="tag">"off: does not count"</span> })}
                <Show when=move || has_details.get()>
                    <p class="soft" data-part="detail">
                        <Words sentence=reason.get_value() /> " " <TopicLink topic=gate.id() text="About this gate" />
                    </p>
                </Show>
            </div>
        </div>
    }
}

#[component]
fn Passed() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let passed = move || {
        let has_passed = |gate: &&Gate| request.found(**gate, |result| result.status) == Some(Status::Pass);
        let labels: Vec<_> = Gate::ALL.iter().filter(has_passed).map(|gate| gate.label()).collect();
        if labels.is_empty() { String::new() } else { format!("Passed: {}.", labels.join(", ")) }
    };
    view! {
        <Text class="line soft key" text=passed />
        <p class="soft key">"Every gate is asked, even after one has failed. Deny means no, and Hold means not yet."</p>
    }
}
