//! The Teach view: ready lessons, an exercise builder, and the class's results.

mod adding;
mod builder;
mod class;
mod lms;
mod paged;
mod results;
mod share;
mod task_editor;

use broker_teaching::{Exercise, Lesson};
use leptos::prelude::*;

use self::{
    builder::Builder,
    results::Results,
    share::{AnswerKey, Share},
};
use crate::{
    state::{ExerciseDrafts, FileOpener, LastExercise, Navigation, use_store},
    ui::{Button, Callout, Card, Choice, ChoiceGroup, FileButton, Snapshot, Tone},
};

#[component]
pub fn Teach() -> impl IntoView {
    let (navigation, opener, exercises) =
        (expect_context::<Navigation>(), use_store::<FileOpener>(), use_store::<ExerciseDrafts>());
    let linked =
        StoredValue::new(navigation.route().exercise.as_ref().and_then(|value| Exercise::from_link_value(value).ok()));
    if let (Some(exercise), Some(value)) = (&*linked.read_value(), &navigation.route().exercise) {
        LastExercise::draft().edit(|last| last.note(&exercise.title, value.clone()));
    }
    let can_adopt = move || linked.read_value().as_ref().is_some_and(|linked| *linked != exercises.exercise());
    let lesson = move |lesson: &'static Lesson| {
        let (exercise, minutes) = (lesson.exercise(), lesson.timing.iter().map(|(minutes, _)| minutes).sum::<u32>());
        view! {
            <Choice
                title=exercise.title
                about=format!("A ready lesson: {minutes} minutes, {} tasks", exercise.tasks.len())
                is_chosen=move || !exercises.teaches_own() && exercises.lesson().id == lesson.id
                on_press=move || exercises.choices.edit(|choices| (choices.teaches_own, choices.lesson) = (Some(false), lesson.id.clone()))
            />
        }
    };
    let notes = move || view! { <Snapshot of=move || exercises.lesson().id.as_str() let:_id><LessonNotes lesson=exercises.lesson() /></Snapshot> };
    view! {
        <div class="pair">
            <Card title="1. Choose an exercise">
                <ChoiceGroup question="Which exercise?">
                    {Lesson::all().iter().map(lesson).collect_view()}
                    <Choice
                        title="My own exercise"
                        about="Pick challenges, or add your own states"
                        is_chosen=move || exercises.teaches_own()
                        on_press=move || exercises.choose(true)
                    />
                </ChoiceGroup>
                <Show when=move || exercises.teaches_own() fallback=notes><Builder /></Show>
                <div class="bar">
                    <FileButton label="Open an exercise file" name="exercise_file" on_pick=move |files| opener.open_files(files) />
                    <Show when=can_adopt>
                        <Button on_press=move || linked.get_value().into_iter().for_each(|linked| exercises.replace_draft(linked))>
                            "Edit the exercise from the link"
                        </Button>
                    </Show>
                </div>
            </Card>
            <div class="column"><Share /> <AnswerKey /></div>
        </div>
        <Results />
        <Callout tone=Tone::Wary>
            "Without a server this is practice, not an exam: a determined trainee can work out the answers, or hand \
            in another's file."
        </Callout>
    }
}

#[component]
fn LessonNotes(lesson: &'static Lesson) -> impl IntoView {
    let bullets =
        |points: &'static [String]| points.iter().map(|point| view! { <li>{point.as_str()}</li> }).collect_view();
    let stretch = |(minutes, what): &'static (u32, String)| view! { <li><b>{format!("{minutes} min. ")}</b> {what.as_str()}</li> };
    view! {
        <h3>"Goals"</h3>
        <ul>{bullets(&lesson.goals)}</ul>
        <h3>"Timing"</h3>
        <ul class="lines">{lesson.timing.iter().map(stretch).collect_view()}</ul>
        <h3>"Points to discuss"</h3>
        <ul>{bullets(&lesson.discussion)}</ul>
    }
}
