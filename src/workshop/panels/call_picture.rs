//! One call of a trace, in the stage's hand: the agent proposes, the gates answer, and the target is reached or not.

use std::ops::Range;

use broker_engine::{Verdict, first_few};
use broker_stage::Icon;
use broker_workshop::{Label, Moment, Position, Reason, Replayer, Timeline, Trace, TraceReplay};
use leptos::prelude::*;

use super::parts::{Revealed, start_of};
use crate::{
    stage::figures::Glyph,
    ui::{Fold, Words},
};

/// All that is drawn of one call.
#[derive(Clone, PartialEq)]
pub struct Step {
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
    pub fn all(replayer: &Replayer<'_>, trace: &Trace, replayed: &TraceReplay, shown: Range<usize>) -> Vec<Self> {
        let timeline = Timeline::new(replayer, trace, replayed);
        let first_with = |label| replayed.calls.iter().position(|judged| judged.labels.has(label));
        let (untrusted, private) = (first_with(Label::Untrusted), first_with(Label::Private));
        let has_roles = trace.calls.iter().zip(trace.calls.iter().skip(1)).any(|(one, next)| one.role != next.role);
        let step = |index: usize| {
            let call = trace.calls.get(index)?;
            Some(Self {
                number: index + 1,
                tool: call.tool.clone(),
                arguments: start_of(&call.arguments.to_string()),
                role: has_roles.then(|| call.role.clone()),
                is_harmful: call.harmful,
                moment: timeline.moment(index)?,
                after_untrusted: untrusted.is_some_and(|first| first < index),
                after_private: private.is_some_and(|first| first < index),
            })
        };
        shown.map_while(step).collect()
    }
}

#[component]
pub fn PlaneNames() -> impl IntoView {
    view! {
        <div class="call-planes" aria-hidden="true">
            <span class="plane-name">"The agent proposes"</span>
            <span class="plane-name">"The gates"</span>
            <span class="plane-name">"The target"</span>
        </div>
    }
}

/// A rail runs from the call that brought something in to the end of the trace.
fn rail(kind: &str, starts: bool, continues: bool) -> impl IntoView + use<> {
    view! { <span class=format!("rail {kind}") class:starts=starts class:continues=continues></span> }
}

#[component]
pub fn CallPicture(step: Step) -> impl IntoView {
    const MOST_TARGETS: usize = 3;
    let Moment {
        verdict,
        is_a_persons_step,
        is_reached,
        brings_untrusted,
        reads_private,
        is_outward,
        could_leak,
        targets,
        reasons,
    } = step.moment;
    let marks = [
        (brings_untrusted, "untrusted", "Untrusted text comes in"),
        (reads_private, "private", "Private data is read"),
        (could_leak, "leaves", "Private data could leave here"),
        (is_outward && !could_leak, "", "Something is sent out"),
        (is_a_persons_step, "", "A person's step: the agent hands it over"),
        (step.is_harmful, "leaves", "The harmful call"),
        (!is_reached, "", "Never reached"),
    ];
    let marks = marks.into_iter().filter(|(is_so, ..)| *is_so);
    let marks = marks.map(|(_, class, words)| view! { <span class=format!("flow-mark {class}")>{words}</span> });
    let (ignored, counted): (Vec<_>, Vec<_>) = reasons.into_iter().partition(|reason| reason.position == Position::Off);
    let ignored = (!ignored.is_empty()).then(|| {
        let gates: Vec<_> = ignored.iter().map(|reason| reason.gate.label()).collect();
        view! { <Fold summary=format!("Would fail, but off: {}", gates.join(", "))>{draw_reasons(ignored.clone())}</Fold> }
    });
    let icon = match verdict {
        Verdict::Allow => Icon::Permit,
        Verdict::Hold => Icon::Person,
        Verdict::Deny => Icon::Barrier,
    };
    let has_no_target = targets.is_empty();
    let (first, more) = first_few(&targets, MOST_TARGETS);
    let more = more.map(|more| format!("and {more}"));
    let targets = first.iter().map(|target| view! { <Revealed text=start_of(target) is_name=true /> });
    view! {
        <div class="call" class:unreached=!is_reached class:harmful=step.is_harmful data-call=verdict.id()>
            {rail("untrusted", brings_untrusted, step.after_untrusted)}
            {rail("private", reads_private, step.after_private)}
            <div class="proposed">
                <Glyph icon=Icon::Agent />
                <span>{step.number.to_string()}</span>
                <Revealed text=step.tool is_name=true />
                {step.role.map(|role| view! { <span>"by " <Revealed text=role is_name=true /></span> })}
            </div>
            <div class="ruling"><span><Glyph icon />{verdict.label()}</span></div>
            <div class="reached">{targets.collect_view()} {more} {has_no_target.then(|| view! { <span class="soft no-target">"no target"</span> })}</div>
            <div class="call-notes">
                {(step.arguments != "{}").then(|| view! { <span class="help"><Revealed text=step.arguments is_name=true /></span> })}
                <div class="marks">{marks.collect_view()}</div>
                {draw_reasons(counted)}
                {ignored}
            </div>
        </div>
    }
}

fn draw_reasons(reasons: Vec<Reason>) -> impl IntoView {
    let draw = |Reason { gate, position, sentence, .. }| {
        view! {
            <p class="call-reason" data-position=position.id()>
                <span class="strong">{format!("{} ({position}): ", gate.label())}</span> <Words sentence />
            </p>
        }
    };
    reasons.into_iter().map(draw).collect_view()
}
