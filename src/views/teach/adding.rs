//! The ways to add a task to an exercise.

use broker_engine::{Design, Link, counted};
use broker_teaching::{Ask, Challenge, Challenges, PolicyTask, Queue, Task, without_words};
use broker_workshop::{Audience, TraceResult, Workshop};
use leptos::prelude::*;

use crate::{
    browser,
    panels::{
        decision::{verdict::VerdictBadge, weakened::Weakened},
        links::MendFirst,
        workshop::review::ShareReview,
    },
    state::{Address, ExerciseDrafts, LiveRequest, Navigation, Store, View, Workbench, WorkshopShare, use_store},
    ui::{
        Button, Callout, Checkbox, Dialog, Layout, Look, Notice, NoticeBox, Select, SelectOption, Snapshot, Text, Tone,
    },
};

#[derive(Clone)]
struct ChallengeToAdd(RwSignal<Option<&'static Challenge>>);

impl Store for ChallengeToAdd {
    fn create() -> Self {
        Self(RwSignal::new(Challenges::all().next()))
    }
}

#[component]
pub fn AddChallenge() -> impl IntoView {
    let (draft, picked) = (use_store::<ExerciseDrafts>().draft, use_store::<ChallengeToAdd>().0);
    let add = move || draft.edit(|draft| draft.tasks.extend(picked.get().map(|challenge| challenge.task.clone())));
    view! {
        <h3>"Add a built-in challenge"</h3>
        <div class="bar">
            <Select
                name="challenge"
                label="Challenge"
                layout=Layout::Beside
                options=Challenges::all().map(|challenge| SelectOption::new(&challenge.id, &challenge.task.title)).collect()
                value=move || picked.get().map_or("", |challenge| challenge.id.as_str())
                on_change=move |id: String| picked.set(Challenges::find(&id).ok())
            />
            <Button on_press=add>"Add this challenge"</Button>
        </div>
    }
}

fn task_from(mut address: Address, ask: Ask) -> Task {
    address.route.incident = None;
    address.route.reader_output.take_if(|_| !address.route.design.is_some_and(Design::has_reader));
    address.faults.retain(|_| address.route.view == View::Run);
    let state = &address.state;
    let options = if ask == Ask::Approve { Queue::cards_for(state) } else { address.view_keys() };
    let task = Task::plainly_worded(ask, &Link { state: without_words(state), options });
    // The story tells of the scenario as it starts, and an edit can make that untrue.
    let tells_the_story = matches!(ask, Ask::Verdict | Ask::Outcome | Ask::Repair) && state.edits().is_empty();
    if tells_the_story { Task { prompt: state.scenario().story().story.into(), ..task } } else { task }
}

/// Adds whatever the other views now show as a new task.
#[component]
pub fn AddCurrentState() -> impl IntoView {
    let (request, navigation, exercises) =
        (expect_context::<LiveRequest>(), expect_context::<Navigation>(), use_store::<ExerciseDrafts>());
    let notice = Notice::about(move || (navigation.address(), exercises.draft.read().tasks.len()));
    let button = move |(ask, view): (Ask, View)| {
        let add = move || add_task(exercises, notice, task_from(navigation.shared(view), ask));
        let is_disabled =
            move || if ask == Ask::Ticket { navigation.route().ticket.is_none() } else { !request.is_valid() };
        view! { <Button on_press=add is_disabled>{ask.label()}</Button> }
    };
    let asks = [
        (Ask::Verdict, View::Decide),
        (Ask::Repair, View::Decide),
        (Ask::Outcome, View::Run),
        (Ask::Ticket, View::Quarantine),
        (Ask::MissingGate, View::Run),
        (Ask::Approve, View::Decide),
        (Ask::Record, View::Decide),
        (Ask::ReadRecord, View::Decide),
        (Ask::Forgery, View::Decide),
    ];
    let now = move || {
        let state = request.state.read();
        format!("Now: {}, with {}. ", state.scenario().story().title, counted(state.edits().len(), "edit"))
    };
    view! {
        <h3>"Add the lab's current state"</h3>
        <p>
            <Text text=now />
            <Snapshot of=move || request.verdict().zip(request.level()) let:decided>
                {decided.map(|(verdict, level)| view! { <VerdictBadge verdict level /> })}
            </Snapshot>
            <MendFirst />
        </p>
        <Weakened />
        <p class="soft">"Set up its facts, its faults or its planted text under Explore. For “Make a record”, set up an answer that would be right. Then add it as:"</p>
        <div class="bar">{asks.into_iter().map(button).collect_view()}</div>
        <NoticeBox notice />
    }
}

/// Adds the workshop that is open in that view.
#[component]
pub fn AddWorkshop() -> impl IntoView {
    let exercises = use_store::<ExerciseDrafts>();
    let navigation = expect_context::<Navigation>();
    let bench = Workbench::of_route(navigation).ok()?;
    let notice = Notice::about(move || exercises.draft.read().tasks.len());
    let is_lax = move || {
        let work = bench.read();
        let totals = work.findings.replay.totals;
        match bench.locks_in_paths() {
            true => !totals.meets_goal() || work.findings.probe.count(TraceResult::Harmed) > 0,
            false => !work.par.unwrap_or(totals).meets_goal(),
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
    let begin = move || match share.reviewed() {
        Some(workshop) if share.shared.read().as_ref().is_ok_and(|shared| shared.values.is_empty()) => add(workshop),
        _ => is_reviewing.set(true),
    };
    let add_reviewed = move || {
        share.reviewed().into_iter().for_each(add);
        browser::close_dialog();
    };
    Some(view! {
        <h3>"Add the open workshop"</h3>
        <p><Text text=move || format!("Now: {}.", title_of(&bench.read().workshop)) /></p>
        <p class="soft">
            "Trainees start with no policy, and must match its par, or else your own score. They get its traces, with \
            the short values that could be targets, but never your policy."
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
            <Callout tone=Tone::Wary>"Your policy blocks a job or lets an attack do harm, so one that does the same will pass."</Callout>
        </Show>
        <div class="bar"><Button on_press=begin is_disabled=move || lacks_jobs() || bench.read().change_to_replay.is_some()>{Ask::Policy.label()}</Button></div>
        <Show when=move || is_reviewing.get()>
            <Dialog title="What trainees will get" on_close=move || is_reviewing.set(false)>
                <p class="soft">"This browser keeps the exercise, and so these values too."</p>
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

fn add_task(exercises: ExerciseDrafts, notice: Notice, task: Task) {
    match task.open() {
        Ok(_) => exercises.draft.edit(|draft| draft.tasks.push(task)),
        Err(error) => notice.say(Tone::Bad, format!("That cannot be a task: {}", error.message())),
    }
}
