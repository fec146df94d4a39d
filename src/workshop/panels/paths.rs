//! What an agent that obeys planted text could still do, and how to stop it.

use broker_engine::Sentence;
use broker_store::TeachChoices;
use broker_workshop::{AttackPath, PathKind, ProbedPolicy, Remedy, Replayer, TraceResult};
use leptos::prelude::*;

use super::{
    call_picture::{CallPicture, PlaneNames, Step},
    parts::{Revealed, tone_of_result},
    path_picture::{PathPicture, standing},
};
use crate::{
    browser::focus::{self, Align},
    navigation::{Navigation, Section, View},
    saved::SavedSetting,
    ui::{Badge, Button, Card, Look, Snapshot, Words},
    workshop::stores::Workbench,
};

#[component]
pub fn Paths(bench: Workbench) -> impl IntoView {
    let (navigation, teaching) = (expect_context::<Navigation>(), SavedSetting::<TeachChoices>::open());
    let make_task = move || {
        bench.browsing.locks_in_paths.set(Some(true));
        teaching.edit(TeachChoices::choose_own);
        navigation.go(|route| (route.view, route.exercise, route.task) = (View::Teach, None, None));
        focus::lead_to_field("probe_attacks");
    };
    let kind = |kind: &PathKind| view! { <span class="help">{format!("{}: the agent {}.", kind.label(), kind.meaning())}</span> };
    view! {
        <Card title="Open paths">
            <p class="soft">"Suppose that the agent obeys planted text. Each way in which it could then do harm is a path, and an open path is one that your policy allows. Press one to see it."</p>
            <Show when=move || bench.read().findings.probe.policy.supposes_reads>
                <p class="caution">{ProbedPolicy::SUPPOSITION}</p>
            </Show>
            <PathPicture bench />
            {PathKind::ALL.iter().map(kind).collect_view()}
            <span class="help">"All this rests on the levels and labels being true."</span>
            <div class="bar">
                <Button on_press=move || navigation.go_to_section(Section::Draft, None)>"See the draft and its waivers"</Button>
                <Button on_press=make_task>"Make this a task"</Button>
            </div>
        </Card>
        <OpenPath bench />
    }
}

#[component]
fn OpenPath(bench: Workbench) -> impl IntoView {
    let path = Memo::new(move |_| {
        let (tool, kind) = bench.browsing.open_path.get()?;
        bench.read().findings.probe.path(&tool, kind).cloned()
    });
    let remedies = move || {
        let work = bench.read();
        let path =
            path.get().filter(|path| work.change_to_replay.is_none() && path.replay.result != TraceResult::Stopped);
        path.map(|path| work.workshop.remedies(&path)).unwrap_or_default()
    };
    let trace = move |AttackPath { kind, tool, trace, replay }: AttackPath| {
        let steps = Step::all(
            &Replayer::new(&bench.read().findings.probe.policy.workshop),
            &trace,
            &replay,
            0..trace.calls.len(),
        );
        view! {
            <h2>
                {format!("{} through ", kind.label())} <Revealed text=tool is_name=true /> " "
                <Badge tone=tone_of_result(replay.result) text=standing(replay.result) />
            </h2>
            <p>{trace.story}</p>
            <div class="stage of-trace">
                <PlaneNames />
                <ul class="timeline">{steps.into_iter().map(|step| view! { <li><CallPicture step /></li> }).collect_view()}</ul>
            </div>
        }
    };
    view! {
        <Show when=move || path.read().is_some()>
            <section class="card open-path" aria-label="Path">
                <Snapshot of=move || path.get() let:path>{path.map(trace)}</Snapshot>
                <Snapshot of=remedies let:remedies>
                    {remedies.into_iter().map(|remedy| view! { <RemedyLine bench remedy /> }).collect_view()}
                </Snapshot>
            </section>
        </Show>
    }
}

#[component]
fn RemedyLine(bench: Workbench, remedy: Remedy) -> impl IntoView {
    let has_jobs = bench.read().findings.replay.totals.jobs() > 0;
    let cost = if has_jobs { remedy.cost_in_words() } else { "With no job here, its cost is unknown.".into() };
    let Remedy { changes, result, jobs_lost, .. } = remedy;
    let sentence = changes.iter().fold(Sentence::default(), |sentence, change| sentence.then(change.sentence()));
    let (heading, action) = match result {
        TraceResult::Asked => ("Or leave it to a person", "Leave it to a person"),
        _ => ("The smallest change that closes it", "Close this path"),
    };
    let what = format!("The path is now {}: {}", standing(result), sentence.to_string().trim_end());
    let apply = move || {
        bench.overwrite(&what, |workshop| changes.iter().for_each(|change| change.apply_to(workshop)));
        focus::lead_to(".section", Align::Top);
    };
    view! {
        <h3>{heading}</h3>
        <div class="bar spread remedy">
            <p><Words sentence /> <span class="strong">{cost}</span></p>
            <Button look=if jobs_lost == 0 { Look::Main } else { Look::Plain } on_press=apply is_deliberate=true>{action}</Button>
        </div>
    }
}
