//! The Teach view: ready lessons, an exercise builder, and the class's results.

mod adding;
mod adding_workshop;
mod builder;
mod choosing;
mod class;
mod comparison;
mod lms;
mod pack;
mod paged;
mod records;
mod results;
mod share;
mod task_editor;

use broker_teaching::Exercise;
use leptos::prelude::*;

use self::{choosing::ChooseExercise, pack::Pack, results::Results, share::Share};
use crate::{
    state::{ExerciseAnswers, ExerciseDrafts, FileOpener, LastExercise, Navigation, use_store},
    ui::{Button, Callout, Card, FileButton, Look, Tone},
};

#[component]
pub fn Teach() -> impl IntoView {
    let (navigation, exercises) = (expect_context::<Navigation>(), use_store::<ExerciseDrafts>());
    let link_value = Memo::new(move |_| navigation.route().exercise.clone());
    let linked = Memo::new(move |_| Exercise::from_link_value(link_value.read().as_ref()?).ok());
    if let Some((exercise, value)) = linked.get().zip(link_value.get()) {
        LastExercise::draft().edit(|last| last.note(&exercise.title, value));
    }
    // A class's link chooses its sitting, once.
    Effect::new(move || {
        let handle = linked
            .read()
            .as_ref()
            .map(Exercise::handle)
            .filter(|handle| exercises.sittings.read().find(handle).is_some());
        if let Some(handle) = handle.filter(|handle| {
            untrack(|| exercises.choices.read().followed != *handle && exercises.exercise().handle() != *handle)
        }) {
            exercises.choices.edit(|choices| (choices.sitting, choices.followed) = (handle.clone(), handle));
        }
    });
    let last = LastExercise::draft();
    let last_test = Memo::new(move |_| {
        last.read().exercises().next().filter(|last| last.test && !ExerciseAnswers::has_finished(last))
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
    let (navigation, opener) = (expect_context::<Navigation>(), use_store::<FileOpener>());
    let last = LastExercise::draft();
    let go_back = move || navigation.go_to_practice(None, Some(last.get().link_value));
    let leave = move || navigation.go_within(|route| (route.exercise, route.task) = (None, None));
    view! {
        <Card title="You have an exercise open as a trainee">
            <p>"If you teach it, add your class's hand-ins below, or open its file. Its link and its key will then show here."</p>
            <div class="bar">
                <FileButton label="Open an exercise file" name="exercise_file" on_pick=move |files| opener.open_files(files) />
                <Button look=Look::Quiet on_press=move || if is_in_a_test { go_back() } else { leave() }>
                    {if is_in_a_test { "Finish your test first" } else { "Leave the exercise, and teach another" }}
                </Button>
            </div>
        </Card>
    }
}
