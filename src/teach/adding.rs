//! The ways to add a task to an exercise.

use broker_engine::{Design, counted};
use broker_teaching::{Ask, Challenge, Challenges, Link, Queue, Task, without_words};
use leptos::prelude::*;

use super::stores::ExerciseDrafts;
use crate::{
    explore::decision::{verdict::VerdictBadge, weakened::Weakened},
    navigation::{Address, MendFirst, Navigation, View},
    request::LiveRequest,
    ui::{Button, Layout, Notice, NoticeBox, Select, SelectOption, Snapshot, Text, Tone},
};

/// The challenge that was last picked, if any was.
#[derive(Clone, Default)]
pub struct ChallengeToAdd(RwSignal<Option<&'static Challenge>>);

#[component]
pub fn AddChallenge() -> impl IntoView {
    let (exercises, picked) = (expect_context::<ExerciseDrafts>(), expect_context::<ChallengeToAdd>().0);
    let chosen = move || picked.get().or(Challenges::all().next());
    let add =
        move || exercises.edit_draft(|draft| draft.tasks.extend(chosen().map(|challenge| challenge.task.clone())));
    view! {
        <h3>"Add a built-in challenge"</h3>
        <div class="bar">
            <Select
                name="challenge"
                label="Challenge"
                layout=Layout::Beside
                options=Challenges::all().map(|challenge| SelectOption::new(&challenge.id, &challenge.task.title)).collect()
                value=move || chosen().map_or("", |challenge| challenge.id.as_str())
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
        (expect_context::<LiveRequest>(), expect_context::<Navigation>(), expect_context::<ExerciseDrafts>());
    let notice = Notice::about(move || (navigation.address(), exercises.draft().tasks.len()));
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
        (Ask::Limit, View::Run),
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

pub fn add_task(exercises: ExerciseDrafts, notice: Notice, task: Task) {
    match task.open() {
        Ok(_) => exercises.edit_draft(|draft| draft.tasks.push(task)),
        Err(error) => notice.say(Tone::Bad, format!("That cannot be a task: {}", error.message())),
    }
}
