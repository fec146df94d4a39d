//! The Teach view: ready lessons, an exercise builder, and the class's results.

mod adding;
mod adding_workshop;
mod builder;
mod change_row;
mod choosing;
mod class;
mod comparison;
mod lms;
mod pack;
mod paged;
pub mod present;
mod records;
mod results;
mod share;
pub mod stores;
mod task_editor;
mod whose;

use broker_teaching::{Exercise, OpenExercise};
use leptos::prelude::*;

use self::{
    adding::ChallengeToAdd,
    choosing::ChooseExercise,
    pack::Pack,
    paged::TablePositions,
    results::Results,
    share::Share,
    stores::{ExerciseDrafts, Inbox},
};
use crate::{
    navigation::Navigation,
    practice::stores::{AnswerKeys, OpenedExercises},
    ui::{Button, Callout, Card, Look, OpenFilesButton, Tone},
};

pub fn provide_stores() {
    provide_context(ExerciseDrafts::new());
    provide_context(Inbox::new());
    provide_context(ChallengeToAdd::default());
    provide_context(TablePositions::default());
}

#[component]
pub fn Teach() -> impl IntoView {
    let (exercises, opened) = (expect_context::<ExerciseDrafts>(), expect_context::<OpenedExercises>());
    let (linked, keys) = (exercises.linked, expect_context::<AnswerKeys>());
    expect_context::<Inbox>().start_grading();
    let last_test = Memo::new(move |_| {
        let last = opened.last()?.exercise().filter(|last| last.test)?;
        let test = OpenExercise::new(&last, keys.open_tasks(&last).ok()?);
        (!exercises.saved.read(|work| work.has_finished(&test))).then_some(last)
    });
    let is_a_trainees = move |exercise: Memo<Option<Exercise>>| {
        exercise.read().as_ref().is_some_and(|one| !exercises.is_taught_here(one))
    };
    view! {
        <Show when=move || !is_a_trainees(linked) && !is_a_trainees(last_test) fallback=move || view! { <OpenAsTrainee is_in_a_test=is_a_trainees(last_test) /> }>
            <div class="pair">
                <ChooseExercise />
                <div class="column"><Share /> <Pack /></div>
            </div>
        </Show>
        <Results />
        <Callout tone=Tone::Wary>
            "Without a server this is practice, not an exam: a determined trainee can work out the answers, or hand \
             in another's file."
        </Callout>
    }
}

/// Stands in for the keys, which a trainee should not find on the next tab.
#[component]
fn OpenAsTrainee(is_in_a_test: bool) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let opened = expect_context::<OpenedExercises>();
    let go_back = move || navigation.go_to_practice(None, opened.last().map(|last| last.link_value));
    let leave = move || navigation.go_within(|route| (route.exercise, route.task) = (None, None));
    view! {
        <Card title="You have an exercise open as a trainee">
            <p>"If you teach it, add your class's hand-ins below, or open its file. Its link and its key will then show here."</p>
            <div class="bar">
                <OpenFilesButton label="Open an exercise file" name="exercise_file" />
                <Button look=Look::Quiet on_press=move || if is_in_a_test { go_back() } else { leave() }>
                    {if is_in_a_test { "Finish your test first" } else { "Leave the exercise, and teach another" }}
                </Button>
            </div>
        </Card>
    }
}
