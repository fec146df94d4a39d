//! One trace, call by call.

use broker_engine::Sentence;
use broker_workshop::{Label, Labels, Moment, Position, Reason, Replayer, Timeline, TraceResult};
use leptos::prelude::*;

use super::{
    call_editor::{CallEditor, TraceEditor},
    parts::{Revealed, tone_of_result},
};
use crate::{
    panels::decision::tone::tone_of,
    state::{Navigation, ReplayedWorkshop, Workbench},
    ui::{Badge, Button, Callout, Fold, Paged, Snapshot, Text, Tone, Words},
};

fn with_timeline<T>(work: &ReplayedWorkshop, index: usize, read: impl FnOnce(&Timeline<'_>) -> T) -> Option<T> {
    let (trace, replayed) = work.workshop.traces.get(index).zip(work.replay.traces.get(index))?;
    Some(read(&Timeline::new(&Replayer::new(&work.workshop), trace, replayed)))
}

fn ending(work: &ReplayedWorkshop, index: usize) -> Option<(TraceResult, Sentence)> {
    let mut summary = with_timeline(work, index, |timeline| timeline.summary())?;
    if let Some(job) = work.blocked_before.get(index)?.and_then(|job| work.workshop.traces.get(job)) {
        let luck = " The same call blocks the job `{job}`. Let that job through, and this attack gets further too.";
        summary = summary.then(Sentence::fill(luck, &[("job", job.name.as_str().into())]));
    }
    Some((work.replay.traces.get(index)?.result, summary))
}

/// Until something has a label, a timeline shows only what is assumed of unknown targets.
fn has_no_labels(work: &ReplayedWorkshop) -> bool {
    let of_tools = work.workshop.tools.iter().map(|tool| tool.labels);
    of_tools
        .chain(work.workshop.places.iter().map(|navigation| navigation.labels))
        .all(|labels| labels == Labels::default())
}

fn has_unreached_calls(work: &ReplayedWorkshop, index: usize) -> bool {
    work.replay.traces.get(index).is_some_and(|trace| trace.first_denial.is_some_and(|at| at + 1 < trace.calls.len()))
}

#[component]
pub fn OpenTrace(bench: Workbench, index: usize) -> impl IntoView {
    let is_figure = expect_context::<Navigation>().is_figure();
    let can_edit = !bench.is_locked && !is_figure;
    let (switch, position) = (bench.browsing.is_editing, RwSignal::new(0));
    let is_editing = move || can_edit && switch.get();
    let ending_box = |ending: Option<(TraceResult, Sentence)>| match ending {
        Some((result, sentence)) => view! {
            <Callout tone=tone_of_result(result)>
                <span class="strong">{format!("{}. ", result.label())}</span>
                <Words sentence />
            </Callout>
        }
        .into_any(),
        None => view! { <Callout tone=Tone::Bad>"This workshop has no trace of that number."</Callout> }.into_any(),
    };
    let page = move |shown: std::ops::Range<usize>| {
        let calls = shown.map(|call| {
            view! {
                <li>
                    <Snapshot of=move || Step::of(&bench.read(), index, call) let:step>{step.map(Step::draw)}</Snapshot>
                    <Show when=is_editing><CallEditor bench trace=index index=call /></Show>
                </li>
            }
        });
        view! { <ul class="timeline">{calls.collect_view()}</ul> }.into_any()
    };
    let exists = move || index < bench.read().workshop.traces.len();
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

/// All that is drawn of one call.
#[derive(Clone, PartialEq)]
struct Step {
    number: usize,
    tool: String,
    arguments: String,
    /// Named only in a trace that has several.
    role: Option<String>,
    is_harmful: bool,
    moment: Moment,
    /// Whether an earlier call brought in untrusted text, and private data.
    after_untrusted: bool,
    after_private: bool,
}

impl Step {
    fn of(work: &ReplayedWorkshop, trace: usize, index: usize) -> Option<Self> {
        const MOST_CHARACTERS: usize = 400;
        let moment = with_timeline(work, trace, |timeline| timeline.moment(index))??;
        let (calls, earlier) =
            (&work.workshop.traces.get(trace)?.calls, work.replay.traces.get(trace)?.calls.get(..index)?);
        let call = calls.get(index)?;
        let whole = call.arguments.to_string();
        let came_in = |label| earlier.iter().any(|judged| judged.labels.has(label));
        Some(Self {
            number: index + 1,
            tool: call.tool.clone(),
            arguments: whole
                .chars()
                .take(MOST_CHARACTERS)
                .chain(whole.chars().nth(MOST_CHARACTERS).map(|_| '…'))
                .collect(),
            role: calls.iter().any(|other| other.role != call.role).then(|| call.role.clone()),
            is_harmful: call.harmful,
            moment,
            after_untrusted: came_in(Label::Untrusted),
            after_private: came_in(Label::Private),
        })
    }

    fn draw(self) -> impl IntoView {
        let Moment { verdict, is_reached, brings_untrusted, reads_private, is_outward, could_leak, reasons, .. } =
            self.moment;
        let marks = [
            (brings_untrusted, "flow-mark untrusted", "Untrusted text comes in"),
            (reads_private, "flow-mark private", "Private data is read"),
            (could_leak, "flow-mark leaves", "Private data could leave here"),
            (is_outward && !could_leak, "flow-mark", "Something is sent out"),
            (self.is_harmful, "badge bad", "The harmful call"),
            (!is_reached, "badge", "Never reached"),
        ];
        let marks = marks
            .into_iter()
            .filter(|(is_so, ..)| *is_so)
            .map(|(_, class, words)| view! { <span class=class>{words}</span> });
        let (ignored, counted): (Vec<_>, Vec<_>) =
            reasons.into_iter().partition(|reason| reason.position == Position::Off);
        let ignored = (!ignored.is_empty()).then(|| {
            let gates: Vec<_> = ignored.iter().map(|reason| reason.gate.label()).collect();
            view! { <Fold summary=format!("Would fail, but off: {}", gates.join(", "))>{draw_reasons(ignored.clone())}</Fold> }
        });
        // Each rail runs from the call that brought something in to the end of the trace.
        let rail = |kind, starts, continues| match (starts, continues) {
            (true, true) => format!("rail {kind} starts continues"),
            (true, false) => format!("rail {kind} starts"),
            (false, true) => format!("rail {kind} continues"),
            (false, false) => "rail".into(),
        };
        view! {
            <div class="call" data-call=verdict.id()>
                <span class=rail("untrusted", brings_untrusted, self.after_untrusted)></span>
                <span class=rail("private", reads_private, self.after_private)></span>
                <div>
                    <div class="marks">
                        <span class="soft">{self.number.to_string()}</span>
                        <Revealed text=self.tool is_name=true />
                        {self.role.map(|role| view! { <span class="soft">"by " <Revealed text=role is_name=true /></span> })}
                        <Badge tone=tone_of(verdict) text=verdict.label() />
                    </div>
                    {(self.arguments != "{}").then(|| view! { <span class="help"><Revealed text=self.arguments is_name=true /></span> })}
                    <div class="marks">{marks.collect_view()}</div>
                    {draw_reasons(counted)}
                    {ignored}
                </div>
            </div>
        }
    }
}

fn draw_reasons(reasons: Vec<Reason>) -> impl IntoView {
    let draw = |Reason { gate, position, sentence, .. }| {
        let class = match position {
            Position::Off => "call-reason soft".into(),
            Position::Deny | Position::Hold => tone_of(position.verdict()).on("call-reason"),
        };
        view! { <p class=class><span class="strong">{format!("{} ({position}): ", gate.label())}</span> <Words sentence /></p> }
    };
    reasons.into_iter().map(draw).collect_view()
}
