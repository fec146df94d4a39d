//! A workshop as a task.

use broker_teaching::{Ask, PolicyTask, Task};
use broker_workshop::{Audience, TraceResult, Workshop};
use leptos::prelude::*;

use super::{adding::add_task, stores::ExerciseDrafts};
use crate::{
    browser,
    navigation::Navigation,
    ui::{Button, Callout, Checkbox, Dialog, Look, Notice, NoticeBox, Text, Tone},
    workshop::{
        panels::review::ShareReview,
        stores::{Workbench, WorkshopShare},
    },
};

/// Adds the workshop that is open in that view.
#[component]
pub fn AddWorkshop() -> impl IntoView {
    let exercises = expect_context::<ExerciseDrafts>();
    let navigation = expect_context::<Navigation>();
    let bench = Workbench::of_route(navigation).ok()?;
    let notice = Notice::about(move || exercises.draft().tasks.len());
    let is_lax = move || {
        let work = bench.read();
        let totals = work.findings.replay.totals;
        match bench.locks_in_paths() {
            true => !totals.meets_goal() || work.findings.probe.count(TraceResult::Harmed) > 0,
            false => !work.par.as_ref().map_or(totals, |par| par.totals).meets_goal(),
        }
    };
    let lacks_jobs = move || bench.locks_in_paths() && bench.read().findings.replay.totals.jobs() == 0;
    let is_reviewing = RwSignal::new(false);
    let add = move |workshop: Workshop| {
        let keys = PolicyTask::keys_for(&workshop);
        let link = keys.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join("&");
        let prompt =
            "Build a policy for this agent. Its traces, the recorded calls of honest jobs and of attacks, are locked.";
        let title = title_of(&workshop);
        add_task(exercises, notice, Task { title, prompt: prompt.into(), link, ask: Ask::Policy, ..Task::default() });
    };
    let share = WorkshopShare::new(bench, &navigation.route(), Audience::Trainee.into());
    let begin = move || match share.workshop() {
        Some(workshop) if share.shared.read().as_ref().is_ok_and(|shared| shared.values.is_empty()) => add(workshop),
        _ => is_reviewing.set(true),
    };
    let add_reviewed = move || {
        share.workshop().into_iter().for_each(add);
        browser::close_dialog();
    };
    Some(view! {
        <h3>"Add the open workshop"</h3>
        <p><Text text=move || format!("Now: {}.", title_of(&bench.read().workshop)) /></p>
        <p class="soft">
            "Trainees start with no policy, and must match its par, or else do as well as you on each trace. They get its tools and \
            traces, but never your policy."
        </p>
        <Checkbox
            name="probe_attacks"
            label="Lock in an attack for each of its paths, open or closed"
            is_on=move || bench.locks_in_paths()
            on_change=move |is_on: bool| bench.browsing.locks_in_paths.set(Some(is_on))
        />
        <Show when=lacks_jobs>
            <Callout tone=Tone::Wary>"It has no job, so a policy that denies everything would pass. Drop its log again first."</Callout>
        </Show>
        <Show when=is_lax>
            <Callout tone=Tone::Wary>"Your policy blocks a job or lets an attack do harm. The goal will name it, and allow the same."</Callout>
        </Show>
        <div class="bar"><Button on_press=begin is_disabled=move || lacks_jobs() || bench.read().change_to_replay.is_some()>{Ask::Policy.label()}</Button></div>
        <Show when=move || is_reviewing.get()>
            <Dialog title="What trainees will get" on_close=move || is_reviewing.set(false)>
                <ShareReview share>
                    <div class="bar"><Button look=Look::Main on_press=add_reviewed>"Add the task"</Button></div>
                </ShareReview>
            </Dialog>
        </Show>
        <NoticeBox notice />
    })
}

fn title_of(workshop: &Workshop) -> String {
    if workshop.title.trim().is_empty() { "Your own tools".into() } else { workshop.title.clone() }
}
