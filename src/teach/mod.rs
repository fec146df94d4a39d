//! The Teach view: a ready lesson, an exercise builder, and the class's results.

mod builder;
mod class;
mod desk;
mod inbox;
mod paged;
mod results;
mod share;
mod task_editor;

use broker_teaching::{Exercise, Lesson};
pub use desk::Desk;
pub use inbox::{HandIn, Inbox};

use self::{
    builder::Builder,
    results::Results,
    share::{AnswerKey, Share},
};
use crate::{
    later::Loader,
    practice::LastExercise,
    state::Place,
    ui::{Button, Callout, Card, Choice, ChoiceGroup, FileButton, Tone, prelude::*},
};

#[component]
pub fn Teach() -> impl IntoView {
    let (place, loader, desk) = (expect_context::<Place>(), expect_context::<Loader>(), Desk::open());
    let linked =
        StoredValue::new(place.route().exercise.as_ref().and_then(|value| Exercise::from_link_value(value).ok()));
    if let (Some(exercise), Some(value)) = (&*linked.read_value(), &place.route().exercise) {
        LastExercise::draft().edit(|last| last.note(&exercise.title, value.clone()));
    }
    let can_adopt = move || linked.read_value().as_ref().is_some_and(|linked| *linked != desk.exercise());
    view! {
        <div class="pair">
            <Card title="1. Choose an exercise">
                <ChoiceGroup question="Which exercise?">
                    <Choice
                        title="The ready lesson"
                        about="45 minutes, ten tasks, one link"
                        is_chosen=move || !desk.teaches_own()
                        on_press=move || desk.choose(false)
                    />
                    <Choice
                        title="My own exercise"
                        about="Pick challenges, or add your own states"
                        is_chosen=move || desk.teaches_own()
                        on_press=move || desk.choose(true)
                    />
                </ChoiceGroup>
                <Show when=move || desk.teaches_own() fallback=LessonNotes><Builder /></Show>
                <div class="bar">
                    <FileButton label="Open an exercise file" name="exercise_file" on_pick=move |files| loader.open_files(files) />
                    <Show when=can_adopt>
                        <Button on_press=move || linked.get_value().into_iter().for_each(|linked| desk.replace_draft(linked))>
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
fn LessonNotes() -> impl IntoView {
    let lesson = Lesson::get();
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
