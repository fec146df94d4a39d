//! The choice of an exercise: a ready one, the instructor's own, or a sitting from before.

use std::sync::Arc;

use broker_engine::{listed, visible};
use broker_store::{Kind, RowId, Work};
use broker_teaching::{Exercise, Lesson, LessonPart, SecondForm};
use leptos::prelude::*;

use super::{
    builder::Builder,
    pack::PlanOfLesson,
    stores::{ExerciseDrafts, Inbox},
};
use crate::{
    saved::UndoOffer,
    ui::{Button, Card, Choice, ChoiceGroup, Fold, Look, Notice, NoticeBox, OpenFilesButton, Snapshot, Tone},
};

#[component]
pub fn ChooseExercise() -> impl IntoView {
    let exercises = expect_context::<ExerciseDrafts>();
    let part = Memo::new(move |_| {
        (!exercises.teaches_own() && !exercises.teaches_a_sitting()).then(|| exercises.lesson_part().id.as_str())
    });
    let lesson = move |lesson: &'static Lesson| {
        view! {
            <Choice
                title=lesson.title.as_str()
                about=format!("A ready lesson: {} minutes", lesson.minutes())
                is_chosen=move || lesson.parts.iter().any(|own| part.get() == Some(&own.id))
                on_press=move || lesson.parts.iter().take(1).for_each(|first| exercises.choose_part(first))
            />
        }
    };
    let part_choice = move |(one, number): (&'static LessonPart, usize)| {
        view! {
            <Choice
                title=one.title.as_str()
                about=format!("Part {number}")
                is_chosen=move || part.get() == Some(&one.id)
                on_press=move || exercises.choose_part(one)
            />
        }
    };
    let parts = move |first: Option<&'static str>| {
        let parts = &Lesson::with_part(first?).filter(|lesson| lesson.parts.len() > 1)?.parts;
        Some(
            view! { <ChoiceGroup question="Which part?">{parts.iter().zip(1..).map(part_choice).collect_view()}</ChoiceGroup> },
        )
    };
    let first_part = move || Some(Lesson::with_part(part.get()?)?.parts.first()?.id.as_str());
    let notes = move || view! { <Snapshot of=move || exercises.exercise().plan let:plan>{plan.map(|plan| view! { <PlanOfLesson plan /> })}</Snapshot> };
    let copy = move || {
        let exercise = exercises.exercise();
        exercises.replace_draft(Exercise {
            sitting: exercise.sitting.clone().filter(|_| exercises.teaches_a_sitting()),
            ..exercise
        });
    };
    let notice = Notice::about(move || exercises.exercise());
    let make_second_form = move || {
        let SecondForm { exercise, unchanged } = exercises.exercise().second_form();
        exercises.replace_draft(exercise);
        let numbers: Vec<_> = unchanged.iter().map(usize::to_string).collect();
        let mut lines = vec![(
            Tone::Good,
            "The second form is now your own exercise. It asks the same things, with other facts.".into(),
        )];
        let same = listed(numbers.iter().map(String::as_str));
        lines.extend((!numbers.is_empty()).then(|| {
            (Tone::Wary, format!("No other facts ask the same thing in these tasks, so they are unchanged: {same}."))
        }));
        notice.say_all(lines);
    };
    view! {
        <Card title="1. Choose an exercise">
            <ChoiceGroup question="Which exercise?">
                {Lesson::all().iter().map(lesson).collect_view()}
                <Choice
                    title="My own exercise"
                    about="Pick challenges, or add your own states"
                    is_chosen=move || exercises.teaches_own()
                    on_press=move || exercises.choose_own()
                />
            </ChoiceGroup>
            <Snapshot of=first_part children=parts />
            <div class="bar">
                <Show when=move || !exercises.teaches_own()><Button on_press=copy>"Edit a copy"</Button></Show>
                <Button on_press=make_second_form is_disabled=move || exercises.exercise().tasks.is_empty() is_deliberate=true>"Make a second form"</Button>
                <OpenFilesButton label="Open an exercise file" name="exercise_file" />
            </div>
            <NoticeBox notice />
            <EarlierSittings />
            <Show when=move || exercises.teaches_own() fallback=notes><Builder /></Show>
        </Card>
    }
}

/// A sitting's title, and its id if it has one.
pub fn name_of(sitting: &Exercise) -> String {
    let id = sitting.sitting.as_ref().map(|id| format!(", sitting {id}")).unwrap_or_default();
    format!("“{}”{id}", visible(&sitting.title))
}

#[component]
fn EarlierSittings() -> impl IntoView {
    let (exercises, inbox) = (expect_context::<ExerciseDrafts>(), expect_context::<Inbox>());
    let line = move |(id, sitting): (RowId, Arc<Exercise>)| {
        let (name, handle) = (name_of(&sitting), StoredValue::new(sitting.handle()));
        let deleted = format!("Deleted {name}.");
        let is_scored = move || {
            inbox.revision.track();
            inbox
                .checked
                .read_value()
                .grades
                .books
                .iter()
                .any(|book| book.has_scores() && book.sitting.exercise.handle() == *handle.read_value())
        };
        let delete = move || exercises.saved.remove(Kind::Sitting, deleted.clone(), |work| work.delete([id.clone()]));
        view! {
            <div class="bar spread">
                <Button
                    look=Look::Choice
                    is_pressed=move || exercises.teaches_a_sitting() && exercises.exercise().handle() == *handle.read_value()
                    on_press=move || exercises.choose_sitting(handle.get_value())
                >
                    {name}
                </Button>
                <Button look=Look::Quiet on_press=delete is_disabled=is_scored is_deliberate=true>"Delete"</Button>
            </div>
        }
    };
    let count = move || exercises.sittings().len();
    view! {
        <Show when=move || count() != 0 || exercises.saved.undos.on_show(&Kind::Sitting.into()).is_some()>
            <Fold summary=move || format!("Go back to a sitting ({})", count()) needs_attention=move || exercises.teaches_a_sitting()>
                <Snapshot of=move || exercises.saved.read(Work::sittings) let:sittings>{sittings.into_iter().rev().map(line).collect_view()}</Snapshot>
                <UndoOffer place=Kind::Sitting />
            </Fold>
        </Show>
    }
}
