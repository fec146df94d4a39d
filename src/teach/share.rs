//! Giving an exercise to a class.

use broker_engine::visible;
use broker_teaching::Exercise;
use leptos::prelude::*;

use super::{
    choosing::name_of,
    lms::LmsDownload,
    stores::{ExerciseDrafts, Sharing},
    task_editor::label_of,
};
use crate::{
    browser::files,
    navigation::Navigation,
    practice::{stores::AnswerKeys, task::opening::OpeningTasks},
    saved::{NotSaved, Published, PublishedAtField},
    ui::{Button, Card, CopyBox, Fold, Look, MistakeList, Snapshot, Text},
};

/// Past this, packing a link at every key would slow typing.
const LARGE_BYTES: usize = 50_000;

#[component]
pub fn Share() -> impl IntoView {
    let (exercises, keys) = (expect_context::<ExerciseDrafts>(), expect_context::<AnswerKeys>());
    let is_ready = move || keys.are_ready(&exercises.exercise());
    let mistakes = Memo::new(move |_| if is_ready() { keys.mistakes(&exercises.exercise()) } else { Vec::new() });
    let not_yet = move || {
        view! {
            <p>"It is not ready to share yet."</p>
            <OpeningTasks />
            <MistakeList mistakes label_of=|place: String| label_of(&place) />
        }
    };
    let offer = move |words: String, label: &'static str, may_rename: bool| {
        view! {
            <p>{words}</p>
            <div class="bar">
                <Button look=Look::Main on_press=move || exercises.begin_sitting() is_deliberate=true>{label}</Button>
                {may_rename.then(|| view! { <Button on_press=move || exercises.rename_sitting()>"Same sitting, new title"</Button> })}
                <TryIt is_shared=false />
            </div>
        }
        .into_any()
    };
    let draw = move |sharing: Sharing| match sharing {
        Sharing::Shared => view! { <SharedSitting /> }.into_any(),
        Sharing::NotYet => offer(
            "Sharing freezes the tasks as a sitting, with its own link and its own table of scores.".into(),
            "Share it",
            false,
        ),
        Sharing::TaskChanged => offer(
            "The tasks have changed since you shared it. That sitting keeps its scores.".into(),
            "New sitting",
            false,
        ),
        Sharing::Renamed(title) => offer(
            format!("You shared these tasks as “{}”. Is this another sitting?", visible(&title)),
            "New sitting",
            true,
        ),
    };
    view! {
        <Card title="2. Share it">
            <Show when=move || is_ready() && mistakes.read().is_empty() fallback=not_yet>
                <Snapshot of=move || exercises.sharing(keys) children=draw />
            </Show>
        </Card>
    }
}

#[component]
fn SharedSitting() -> impl IntoView {
    let (navigation, exercises) = (expect_context::<Navigation>(), expect_context::<ExerciseDrafts>());
    let is_small = move || exercises.exercise().tasks.iter().map(|task| task.link.len()).sum::<usize>() < LARGE_BYTES;
    let link_on_request =
        || view! { <Fold summary="Make a link (a file suits so large an exercise better)"><ShareLink /></Fold> };
    let download = move || {
        let exercise = exercises.exercise().for_trainees();
        files::download_json(&format!("exercise-{}.json", exercise.file_stem()), &exercise.to_json());
    };
    view! {
        <p class="strong" data-part="sitting"><Text text=move || name_of(&exercises.exercise()) /></p>
        <NotSaved />
        <Show when=is_small fallback=link_on_request><ShareLink /></Show>
        <div class="bar">
            <Button look=Look::Main on_press=move || navigation.present(&exercises.exercise(), None)>"Present, with a QR code"</Button>
            <Button on_press=download>"Download the exercise"</Button>
            <TryIt is_shared=true />
        </div>
        <LmsDownload />
        <h3>"Giving it again?"</h3>
        <div class="bar">
            <Button on_press=move || exercises.begin_sitting() is_deliberate=true>"New sitting"</Button>
            <span class="soft">"Everyone starts afresh, with a new link and a new table."</span>
        </div>
    }
}

#[component]
fn TryIt(is_shared: bool) -> impl IntoView {
    let (navigation, exercises) = (expect_context::<Navigation>(), expect_context::<ExerciseDrafts>());
    let begin = move || {
        let mut exercise = exercises.exercise().for_trainees();
        exercise.sitting.take_if(|_| !is_shared);
        let as_linked = Exercise::from_link_value(&exercise.to_link_value());
        exercises.choices.edit(|choices| choices.tried = as_linked.map(|linked| linked.handle()).unwrap_or_default());
        navigation.start_exercise(&exercise);
    };
    view! { <Button on_press=begin>"Try it as a trainee"</Button> }
}

#[component]
fn ShareLink() -> impl IntoView {
    let (exercises, published) = (expect_context::<ExerciseDrafts>(), Published::open());
    view! {
        <CopyBox
            name="exercise_link"
            label="The link for trainees. Like the file, it holds no answers."
            action="Copy the link"
            text=move || published.link_to(&exercises.exercise())
            is_for_sending=true
        />
        <PublishedAtField />
    }
}
