//! Why the verdict is what it is.

use broker_engine::{Decision, Gate, GateResult, Harm, Sentence, Status};
use broker_stage::Answer;
use leptos::prelude::*;

use super::tone::tone_of;
use crate::{
    explore::folds::LastingFold,
    navigation::TopicLink,
    request::LiveRequest,
    stage::pointing::belongs_to,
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
    let failed = Memo::new(move |_| {
        request.decision.read().as_ref().map(|decision| failed_after(decision, None)).unwrap_or_default()
    });
    let line = move |index: usize| view! { <Failure failed=Memo::new(move |_| failed.read().get(index).cloned()) has_details /> };
    // A line stays once it has been needed, so that most edits change words and build nothing.
    let lines = Memo::new(move |earlier: Option<&usize>| failed.read().len().max(earlier.copied().unwrap_or(1)));
    view! { <Text class="line" text=summary /> <For each=move || 0..lines.get() key=|index| *index children=line /> }
}

impl Failed {
    fn mark(&self) -> &'static str {
        if self.follows { "↳" } else { Answer::of_failed(self.gate).mark() }
    }

    /// For someone who cannot see the mark.
    fn effect(&self) -> &'static str {
        match (self.is_off, self.follows) {
            (true, _) => "fails",
            (_, true) => "fails as a result",
            _ => Answer::of_failed(self.gate).words(),
        }
    }
}

#[component]
fn Failure(failed: Memo<Option<Failed>>, has_details: Signal<bool>) -> impl IntoView {
    let words = move |part: fn(&Failed) -> &'static str| move || failed.read().as_ref().map_or("", part);
    let is = move |test: fn(&Failed) -> bool| move || failed.read().as_ref().is_some_and(test);
    let gate = Memo::new(move |_| failed.read().as_ref().map(|failed| failed.gate));
    let detail = |Failed { gate, reason, .. }| {
        view! { <p class="soft" data-part="detail"><Words sentence=reason /> " " <TopicLink topic=gate.id() text="About this gate" /></p> }
    };
    view! {
        <div
            class="failure"
            class:off=is(|failed| failed.is_off)
            hidden=move || gate.get().is_none()
            data-follows=is(|failed| failed.follows)
            data-failure=move || gate.get().map(Gate::id)
            {..belongs_to(Signal::derive(move || Vec::from_iter(gate.get())))}
        >
            <div class=move || gate.get().map(|gate| tone_of(gate.fails_to()).on("name"))>
                <span aria-hidden="true" translate="no"><Text class="sign" text=words(Failed::mark) /></span>
                <Text class="gate-name" text=words(|failed| failed.gate.label()) />
                " " <Text class="unseen" text=words(Failed::effect) />
            </div>
            <div class="reason">
                <Words sentence=move || failed.get().map(|failed| failed.gist).unwrap_or_default() />
                <Text class="tag" text=words(|failed| if failed.is_off { "off: does not count" } else { "" }) />
                <Snapshot of=move || failed.get().filter(|_| has_details.get()) let:failed>{failed.map(detail)}</Snapshot>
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
