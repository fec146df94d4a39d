//! Why the verdict is what it is.

use broker_engine::{Decision, Gate, GateResult, Level, Sentence, Status, Verdict};
use leptos::prelude::*;

use super::tone::tone_of;
use crate::{
    panels::links::TopicLink,
    state::LiveRequest,
    ui::{Card, Snapshot, Text, Words},
};

/// Its children stand under the reasons.
#[component]
pub fn Why(#[prop(optional)] children: Option<Children>) -> impl IntoView {
    view! {
        <Card class="why" title="Why">
            <Failures links_to_reference=true />
            {children.map(|children| children())}
            <Levels />
        </Card>
    }
}

#[derive(Clone, PartialEq)]
struct Failed {
    gate: Gate,
    reason: Sentence,
    /// It fails only because the gate above it does.
    follows: bool,
    is_off: bool,
}

/// The failed gates, each followed by what merely follows from it.
fn failed_after(decision: &Decision, cause: Option<Gate>) -> Vec<Failed> {
    let mut failed = Vec::new();
    for GateResult { gate, reason, .. } in decision.failures().filter(|result| result.caused_by == cause) {
        let (follows, is_off) = (cause.is_some(), decision.without.contains(gate));
        failed.push(Failed { gate: *gate, reason: reason.clone(), follows, is_off });
        failed.extend(failed_after(decision, Some(*gate)));
    }
    failed
}

#[component]
pub fn Failures(#[prop(optional)] links_to_reference: bool) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let summary =
        Memo::new(move |_| match request.decision.read().as_ref().map(|decision| decision.failures().count()) {
            None => "No gate has run on what is typed now.",
            Some(0) => "Every gate that applies passes.",
            Some(_) => "",
        });
    let failed =
        move || request.decision.read().as_ref().map(|decision| failed_after(decision, None)).unwrap_or_default();
    let line = move |failed| view! { <Failure failed links_to_reference /> };
    view! {
        <Text class="line" text=move || summary.get() />
        <Snapshot of=failed let:failed>{failed.into_iter().map(line).collect_view()}</Snapshot>
        <p class="soft key" hidden=move || !summary.get().is_empty()>
            <span class="bad toned strong">"Red"</span> " gates deny: the answer is no. "
            <span class="wary toned strong">"Amber"</span> " gates hold: not yet."
        </p>
    }
}

#[component]
fn Failure(failed: Failed, links_to_reference: bool) -> impl IntoView {
    let Failed { gate, reason, follows, is_off } = failed;
    let name = match links_to_reference {
        true => view! { <TopicLink topic=gate.id() text=gate.label() /> }.into_any(),
        false => view! { <span>{gate.label()}</span> }.into_any(),
    };
    let effect = match gate.fails_to() {
        _ if is_off => " fails. ",
        _ if follows => " fails as a result. ",
        Verdict::Deny => " denies. ",
        Verdict::Hold | Verdict::Allow => " holds. ",
    };
    view! {
        <div class="failure" class:follows=follows class:off=is_off data-failure=gate.id() data-follows=follows>
            <div class=tone_of(gate.fails_to()).on("name")>{name} <span class="unseen">{effect}</span></div>
            <div class="reason">
                {is_off.then(|| view! { <span class="tag">"off: does not count"</span> " " })}
                <Words sentence=reason />
            </div>
        </div>
    }
}

/// The four levels in small, with this request's marked.
#[component]
fn Levels() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let current = Memo::new(move |_| request.level());
    let step = move |&level: &Level| {
        let words = match level {
            Level::L0 => "touches nothing live",
            Level::L1 => "only reads",
            Level::L2 => "a change that can be undone",
            Level::L3 => "high impact: never allowed",
        };
        view! {
            <li aria-current=move || (current.get() == Some(level)).then_some("true")>
                <b translate="no">{level.id()}</b> " " {words}
            </li>
        }
    };
    view! {
        <p class="soft levels-head">"Its level: how much authority it needs. Higher levels face more gates."</p>
        <ol class="levels">{Level::ALL.iter().map(step).collect_view()}</ol>
    }
}

/// The gates that passed, for a figure with no panel of gates.
#[component]
pub fn Passed() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let passed = move || {
        let has_passed = |gate: &&Gate| request.found(**gate, |result| result.status) == Some(Status::Pass);
        let labels: Vec<_> = Gate::ALL.iter().filter(has_passed).map(|gate| gate.label()).collect();
        if labels.is_empty() { String::new() } else { format!("Passed: {}.", labels.join(", ")) }
    };
    view! { <Text class="line soft key" text=passed /> }
}
