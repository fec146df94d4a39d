//! One trace, call by call.

use broker_engine::Sentence;
use broker_workshop::{Labels, Replayer, Timeline, TraceResult};
use leptos::prelude::*;

use super::{
    call_editor::{CallEditor, TraceEditor},
    call_picture::{CallPicture, PlaneNames, Step},
    parts::tone_of_result,
    what_would_stop::WhatWouldStop,
};
use crate::{
    navigation::Navigation,
    ui::{Button, Callout, Paged, Snapshot, Text, Tone, Words},
    workshop::stores::{ReplayedWorkshop, Workbench},
};

fn ending(work: &ReplayedWorkshop, index: usize) -> Option<(TraceResult, Sentence)> {
    let (trace, replayed) = work.workshop.traces.get(index).zip(work.findings.replay.traces.get(index))?;
    let mut summary = Timeline::new(&Replayer::new(&work.workshop), trace, replayed).summary();
    if let Some(job) = work.findings.blocked_before.get(index)?.and_then(|job| work.workshop.traces.get(job)) {
        let luck = " The same call blocks the job `{job}`. Let that job through, and this attack gets further too.";
        summary = summary.then(Sentence::fill(luck, &[("job", job.name.as_str().into())]));
    }
    Some((replayed.result, summary))
}

/// Until something has a label, a timeline shows only what is assumed of unknown targets.
fn has_no_labels(work: &ReplayedWorkshop) -> bool {
    let of_tools = work.workshop.tools.iter().map(|tool| tool.labels);
    of_tools.chain(work.workshop.places.iter().map(|place| place.labels)).all(|labels| labels == Labels::default())
}

fn has_unreached_calls(work: &ReplayedWorkshop, index: usize) -> bool {
    work.findings
        .replay
        .traces
        .get(index)
        .is_some_and(|trace| trace.first_denial.is_some_and(|at| at + 1 < trace.calls.len()))
}

#[component]
pub fn OpenTrace(bench: Workbench, index: usize) -> impl IntoView {
    let is_figure = expect_context::<Navigation>().is_figure();
    let can_edit = !bench.is_locked && !is_figure;
    let (switch, position) = (bench.browsing.is_editing, RwSignal::new(0));
    let is_editing = move || can_edit && switch.get();
    let exists = move || index < bench.read().workshop.traces.len();
    let ending_box = move |ending: Option<(TraceResult, Sentence)>| match ending {
        Some((result, sentence)) => view! {
            <Callout tone=tone_of_result(result)>
                <span class="strong">{format!("{}. ", result.label())}</span>
                <Words sentence />
            </Callout>
        }
        .into_any(),
        None if untrack(exists) => ().into_any(),
        None => view! { <Callout tone=Tone::Bad>"This workshop has no trace of that number."</Callout> }.into_any(),
    };
    let page = move |shown: std::ops::Range<usize>| {
        let first = shown.start;
        let steps = Memo::new(move |_| {
            let work = bench.read();
            let Some((trace, replayed)) = work.workshop.traces.get(index).zip(work.findings.replay.traces.get(index))
            else {
                return Vec::new();
            };
            Step::all(&Replayer::new(&work.workshop), trace, replayed, first..shown.end)
        });
        let call = move |call: usize| {
            view! {
                <li>
                    <Snapshot of=move || steps.read().get(call - first).cloned() let:step>{step.map(|step| view! { <CallPicture step /> })}</Snapshot>
                    <Show when=is_editing><CallEditor bench trace=index index=call /></Show>
                </li>
            }
        };
        view! { <div class="stage of-trace"><PlaneNames /><ul class="timeline">{shown.map(call).collect_view()}</ul></div> }.into_any()
    };
    view! {
        <section class="card trace" aria-label="Trace">
            <div class="bar spread">
                <h2><Text text=move || bench.of_trace(index, |trace| trace.name.clone()) /> <span class="tag">"Trace"</span></h2>
                <Show when=move || can_edit && exists()>
                    <Button is_pressed=is_editing on_press=move || switch.set(!switch.get())>"Edit"</Button>
                </Show>
            </div>
            <p class="typed"><Text text=move || bench.of_trace(index, |trace| trace.story.clone()) /></p>
            <div aria-live="polite"><Snapshot of=move || ending(&bench.read(), index) children=ending_box /></div>
            {can_edit.then(|| view! { <WhatWouldStop bench index /> })}
            <Show when=move || !is_figure && has_no_labels(&bench.read())>
                <p class="help">
                    "Nothing has a label yet, so only a target that no place covers is marked: anyone may be there. "
                    "Give labels under Tools, and this shows where untrusted text and private data go."
                </p>
            </Show>
            <Paged count=move || bench.of_trace(index, |trace| trace.calls.len()) position draw=page />
            <Show when=move || has_unreached_calls(&bench.read(), index)>
                <p class="help">"A call that is never reached is still judged, as if all the calls before it had run."</p>
            </Show>
            <Show when=move || is_editing() && exists()><TraceEditor bench index position /></Show>
        </section>
    }
}
