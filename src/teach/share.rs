//! Giving an exercise to a class, and its answer key.

use broker_engine::Story;
use broker_teaching::{Exercise, Puzzle};

use super::{Desk, task_editor::label_of};
use crate::{
    author::PublishedAtField,
    browser::{self, files},
    practice::start_exercise,
    state::{Place, PublishedAt},
    ui::{Button, Card, CopyBox, Fold, Lead, MistakeList, Snapshot, Words, prelude::*},
};

#[component]
pub fn Share() -> impl IntoView {
    let (place, desk, published) = (expect_context::<Place>(), Desk::open(), PublishedAt::draft());
    let exercise = Memo::new(move |_| desk.exercise());
    let mistakes = Memo::new(move |_| exercise.read().mistakes());
    let link =
        move || format!("{}#view=practice&exercise={}", published.read().home().page, exercise.read().to_link_value());
    let download = move || {
        let exercise = exercise.read();
        files::download_json(&format!("exercise-{}.json", Story::id_for(&exercise.title)), &exercise.to_json());
    };
    let not_yet = move || {
        view! {
            <p>"It is not ready to share yet."</p>
            <MistakeList mistakes label_of=|place: String| label_of(&place) />
        }
    };
    view! {
        <Card title="2. Share it">
            <Show when=move || mistakes.read().is_empty() fallback=not_yet>
                <CopyBox
                    name="exercise_link"
                    label="The link for trainees. Like the file, it holds no answers."
                    action="Copy the link"
                    text=link
                    is_for_sending=true
                />
                <PublishedAtField />
                <div class="bar">
                    <Button on_press=download>"Download the exercise"</Button>
                    <Button on_press=move || start_exercise(place, &exercise.get())>"Try it as a trainee"</Button>
                </div>
            </Show>
        </Card>
    }
}

#[component]
pub fn AnswerKey() -> impl IntoView {
    let desk = Desk::open();
    view! {
        <Card title="Answer key">
            <p class="soft">"The engine works it out from the tasks."</p>
            <Fold summary="Show the answer key">
                <div class="bar"><Button on_press=browser::print>"Print the key"</Button></div>
                <Snapshot of=move || desk.exercise() let:exercise><KeySheet exercise /></Snapshot>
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
            <p class="soft">"Where a task asks for changes, any others that work, and are as few, count too."</p>
            <ol class="numbered">{exercise.open().unwrap_or_default().into_iter().map(entry).collect_view()}</ol>
        </div>
    }
}
