//! Giving an exercise to a class, and its answer key.

use broker_engine::Story;
use broker_teaching::{Exercise, Puzzle};

use super::{Desk, lms::LmsDownload, task_editor::label_of};
use crate::{
    author::PublishedAtField,
    browser::{self, files},
    practice::{Keys, KeysProgress, start_exercise},
    state::{Place, PublishedAt},
    ui::{Button, Card, CopyBox, Fold, Lead, MistakeList, Snapshot, Words, prelude::*},
};

/// Past this, packing a link at every key would slow typing.
const LARGE_BYTES: usize = 50_000;

#[component]
pub fn Share() -> impl IntoView {
    let (place, desk, keys) = (expect_context::<Place>(), Desk::open(), Keys::open());
    let is_ready = move || keys.are_ready(&desk.exercise());
    let mistakes = Memo::new(move |_| if is_ready() { keys.mistakes(&desk.exercise()) } else { Vec::new() });
    let is_small = move || desk.exercise().tasks.iter().map(|task| task.link.len()).sum::<usize>() < LARGE_BYTES;
    let link_on_request =
        || view! { <Fold summary="Make a link (a file suits so large an exercise better)"><ShareLink /></Fold> };
    let download = move || {
        let exercise = desk.exercise();
        files::download_json(&format!("exercise-{}.json", Story::id_for(&exercise.title)), &exercise.to_json());
    };
    let not_yet = move || {
        view! {
            <p>"It is not ready to share yet."</p>
            <KeysProgress />
            <MistakeList mistakes label_of=|place: String| label_of(&place) />
        }
    };
    view! {
        <Card title="2. Share it">
            <Show when=move || is_ready() && mistakes.read().is_empty() fallback=not_yet>
                <Show when=is_small fallback=link_on_request><ShareLink /></Show>
                <div class="bar">
                    <Button on_press=download>"Download the exercise"</Button>
                    <Button on_press=move || start_exercise(place, &desk.exercise())>"Try it as a trainee"</Button>
                </div>
                <LmsDownload />
            </Show>
        </Card>
    }
}

#[component]
fn ShareLink() -> impl IntoView {
    let (desk, published) = (Desk::open(), PublishedAt::draft());
    let link =
        move || format!("{}#view=practice&exercise={}", published.read().home().page, desk.exercise().to_link_value());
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
    let (desk, keys) = (Desk::open(), Keys::open());
    let exercise = move || Some(desk.exercise()).filter(|exercise| keys.are_ready(exercise)).unwrap_or_default();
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
    let entry = |puzzle: Puzzle| {
        let key = puzzle.key();
        let reasons =
            puzzle.mark(&key).feedback.into_iter().map(|sentence| view! { <Words sentence /> " " }).collect_view();
        view! {
            <li>
                <Lead words=format!("{}:", puzzle.task().title)>{key.to_string()}</Lead>
                <p class="soft">{reasons}</p>
            </li>
        }
    };
    view! {
        <div class="printed">
            <h3>{format!("Answer key: {}", exercise.title)}</h3>
            <p class="soft">"Where a task asks for changes, any others that work, and are as few, count too. So does any policy that reaches its goal."</p>
            <ol class="numbered">{Keys::open().puzzles(&exercise).unwrap_or_default().into_iter().map(entry).collect_view()}</ol>
        </div>
    }
}
