//! Giving an exercise to a class, and its answer key.

use broker_teaching::{Exercise, OpenTask};
use leptos::prelude::*;

use super::{lms::LmsDownload, task_editor::label_of};
use crate::{
    browser::{self, files},
    panels::{author::published_at::PublishedAtField, task::opening::OpeningTasks},
    state::{AnswerKeys, ExerciseDrafts, Navigation, PublishedAt, use_store},
    ui::{Button, Card, CopyBox, Fold, Lead, MistakeList, Snapshot, Words},
};

/// Past this, packing a link at every key would slow typing.
const LARGE_BYTES: usize = 50_000;

#[component]
pub fn Share() -> impl IntoView {
    let (navigation, exercises, keys) =
        (expect_context::<Navigation>(), use_store::<ExerciseDrafts>(), use_store::<AnswerKeys>());
    let is_ready = move || keys.are_ready(&exercises.exercise());
    let mistakes = Memo::new(move |_| if is_ready() { keys.mistakes(&exercises.exercise()) } else { Vec::new() });
    let is_small = move || exercises.exercise().tasks.iter().map(|task| task.link.len()).sum::<usize>() < LARGE_BYTES;
    let link_on_request =
        || view! { <Fold summary="Make a link (a file suits so large an exercise better)"><ShareLink /></Fold> };
    let download = move || {
        let exercise = exercises.exercise();
        files::download_json(&format!("exercise-{}.json", Exercise::slug(&exercise.title)), &exercise.to_json());
    };
    let not_yet = move || {
        view! {
            <p>"It is not ready to share yet."</p>
            <OpeningTasks />
            <MistakeList mistakes label_of=|place: String| label_of(&place) />
        }
    };
    view! {
        <Card title="2. Share it">
            <Show when=move || is_ready() && mistakes.read().is_empty() fallback=not_yet>
                <Show when=is_small fallback=link_on_request><ShareLink /></Show>
                <div class="bar">
                    <Button on_press=download>"Download the exercise"</Button>
                    <Button on_press=move || navigation.start_exercise(&exercises.exercise())>"Try it as a trainee"</Button>
                </div>
                <LmsDownload />
            </Show>
        </Card>
    }
}

#[component]
fn ShareLink() -> impl IntoView {
    let (exercises, published) = (use_store::<ExerciseDrafts>(), PublishedAt::draft());
    let link = move || {
        format!("{}#view=practice&exercise={}", published.read().home().page, exercises.exercise().to_link_value())
    };
    view! {
        <CopyBox
            name="exercise_link"
            label="The link for trainees. Like the file, it holds no answers."
            action="Copy the link"
            text=link
            is_for_sending=true
        />
        <PublishedAtField />
    }
}

#[component]
pub fn AnswerKey() -> impl IntoView {
    let (exercises, keys) = (use_store::<ExerciseDrafts>(), use_store::<AnswerKeys>());
    let exercise = move || Some(exercises.exercise()).filter(|exercise| keys.are_ready(exercise)).unwrap_or_default();
    view! {
        <Card title="Answer key">
            <p class="soft">"The engine works it out from the tasks."</p>
            <Fold summary="Show the answer key">
                <div class="bar"><Button on_press=browser::print>"Print the key"</Button></div>
                <Snapshot of=exercise let:exercise><KeySheet exercise /></Snapshot>
            </Fold>
        </Card>
    }
}

#[component]
fn KeySheet(exercise: Exercise) -> impl IntoView {
    let entry = |open_task: OpenTask| {
        let key = open_task.key();
        let reasons =
            open_task.mark(&key).feedback.into_iter().map(|sentence| view! { <Words sentence /> " " }).collect_view();
        view! {
            <li>
                <Lead words=format!("{}:", open_task.task().title)>{key.to_string()}</Lead>
                <p class="soft">{reasons}</p>
            </li>
        }
    };
    view! {
        <div class="printed">
            <h3>{format!("Answer key: {}", exercise.title)}</h3>
            <p class="soft">"Where a task asks for changes, any others that work, and are as few, count too. So does any policy that reaches its goal."</p>
            <ol class="numbered">{use_store::<AnswerKeys>().open_tasks(&exercise).unwrap_or_default().into_iter().map(entry).collect_view()}</ol>
        </div>
    }
}
