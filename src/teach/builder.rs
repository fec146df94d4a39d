//! Building an exercise.

use broker_engine::{Design, Link};
use broker_teaching::{Ask, Challenges, Exercise, Task};

use super::{Desk, desk::SetAside, task_editor::TaskEditor};
use crate::{
    decide::{VerdictBadge, Weakened},
    practice::Keys,
    shell::{DraftStatus, MendFirst},
    state::{Address, Lab, Place, View, kept},
    ui::{
        Button, Form, Layout, Look, Notice, NoticeBox, Rows, Select, SelectOption, Snapshot, Text, TextField, TextKind,
        Tone, counted, prelude::*,
    },
};

#[component]
pub fn Builder() -> impl IntoView {
    let (draft, keys) = (Desk::open().draft, Keys::open());
    // A draft that has not been begun has no mistakes to mark yet.
    let mistakes = Memo::new(move |_| {
        let draft = draft.read();
        if *draft != Exercise::default() && keys.are_ready(&draft) { keys.mistakes(&draft) } else { Vec::new() }
    });
    view! {
        <Form mistakes>
            <TextField
                name="title"
                label="Title"
                value=move || draft.read().title.clone()
                on_input=move |title: String| draft.edit(|draft| draft.title = title)
            />
            <TextField
                name="instructions"
                label="Instructions"
                kind=TextKind::Paragraphs
                value=move || draft.read().instructions.clone()
                on_input=move |words: String| draft.edit(|draft| draft.instructions = words)
            />
            <h3>"Tasks"</h3>
            <Rows count=move || draft.read().tasks.len() let:index><TaskEditor index mistakes /></Rows>
        </Form>
        <DraftStatus draft advice="Download the exercise before you leave." />
        <AddChallenge />
        <AddCurrentState />
        <OtherDrafts />
    }
}

#[component]
fn AddChallenge() -> impl IntoView {
    let (draft, picked) = (Desk::open().draft, kept("challenge to add", || RwSignal::new(Challenges::all().next())));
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

fn task_from(Address { state, mut route }: Address, ask: Ask) -> Task {
    route.incident = None;
    route.reader_output = route.reader_output.filter(|_| route.design.is_some_and(Design::has_reader));
    let story = state.scenario().story();
    let (title, prompt) = match ask {
        Ask::Ticket => ("A support ticket", ""),
        // The story tells of the scenario as it starts, and an edit can make that untrue.
        _ if !state.edits().is_empty() => (story.title, "Read the request, and how it is set up."),
        _ => (story.title, story.story),
    };
    let link = Link { state: state.clone(), options: route.view_keys() }.to_string();
    Task { title: title.into(), prompt: prompt.into(), link, ask, locked: Vec::new() }
}

/// Adds whatever the other views now show as a new task.
#[component]
fn AddCurrentState() -> impl IntoView {
    let (lab, place, draft) = (expect_context::<Lab>(), expect_context::<Place>(), Desk::open().draft);
    let notice = Notice::about(move || (place.address(), draft.read().tasks.len()));
    let button = move |(ask, view): (Ask, View)| {
        let add = move || {
            let task = task_from(place.shared(view), ask);
            match task.open() {
                Ok(_) => draft.edit(|draft| draft.tasks.push(task)),
                Err(error) => notice.say(Tone::Bad, format!("That cannot be a task: {}", error.message())),
            }
        };
        let is_disabled = move || if ask == Ask::Ticket { place.route().ticket.is_none() } else { !lab.is_valid() };
        view! { <Button on_press=add is_disabled>{ask.label()}</Button> }
    };
    let asks = [
        (Ask::Verdict, View::Decide),
        (Ask::Repair, View::Decide),
        (Ask::Outcome, View::Run),
        (Ask::Ticket, View::Quarantine),
    ];
    let now = move || {
        let state = lab.state.read();
        format!("Now: {}, with {}. ", state.scenario().story().title, counted(state.edits().len(), "edit"))
    };
    view! {
        <h3>"Add the lab's current state"</h3>
        <p>
            <Text text=now />
            <Snapshot of=move || lab.verdict().zip(lab.level()) let:decided>
                {decided.map(|(verdict, level)| view! { <VerdictBadge verdict level /> })}
            </Snapshot>
            <MendFirst />
        </p>
        <Weakened />
        <p class="soft">"Set it up under Decide, add faults under Run, or pick a cell under Quarantine. Then add it as:"</p>
        <div class="bar">{asks.into_iter().map(button).collect_view()}</div>
        <NoticeBox notice />
    }
}

#[component]
fn OtherDrafts() -> impl IntoView {
    let desk = Desk::open();
    let line = move |exercise: Exercise| {
        let (title, exercise) = (format!("“{}”", exercise.title), StoredValue::new(exercise));
        let (bring_back, deleted) = (format!("Bring back {title}"), format!("Deleted {title}."));
        let delete = move || {
            desk.set_aside
                .destroy(deleted.clone(), |SetAside(drafts)| drafts.retain(|draft| *draft != *exercise.read_value()));
        };
        view! {
            <div class="bar">
                <Button on_press=move || desk.replace_draft(exercise.get_value())>{bring_back}</Button>
                <Button look=Look::Quiet on_press=delete>"Delete"</Button>
            </div>
        }
    };
    view! {
        <h3>"Other drafts"</h3>
        <Button on_press=move || desk.replace_draft(Exercise::default()) is_disabled=move || *desk.draft.read() == Exercise::default()>
            "Set this aside, and start another"
        </Button>
        <Snapshot of=move || desk.set_aside.get().0 let:drafts>{drafts.into_iter().map(line).collect_view()}</Snapshot>
        <Show when=move || !desk.set_aside.read().0.is_empty() || desk.set_aside.slot().last_destroyed().is_some()>
            <DraftStatus draft=desk.set_aside advice="Bring each back, and download it." />
        </Show>
    }
}
