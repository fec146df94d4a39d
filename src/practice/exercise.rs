//! An instructor's exercise, as a trainee works through it and hands it in.

use broker_engine::{InputError, check_text_length};
use broker_store::{Kind, TakenExercise, Working};
use broker_teaching::{Answer, Exercise, OpenExercise, OpenTask, Submission};
use leptos::prelude::*;

use super::{attempt::Attempt, hand_in::HandIn, lms::connect_to_lms, stores::OpenedExercises, task::card::TaskCard};
use crate::{
    navigation::Navigation,
    saved::{SaveStatus, SavedWork},
    ui::{Button, Callout, Card, Form, Lead, Look, Snapshot, Text, TextField, TextKind, Tone},
};

#[component]
pub fn ExercisePage(exercise: Exercise, open_tasks: Vec<OpenTask>) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let (blank, total) = (Submission::new(&exercise, &open_tasks), open_tasks.len());
    let (saved, opened) =
        (expect_context::<SavedWork>(), StoredValue::new((OpenExercise::new(&exercise, open_tasks.clone()), blank)));
    let answers =
        Memo::new(move |_| opened.with_value(|(opened, blank)| saved.read(|work| work.answers_to(opened, blank))));
    let link_value = navigation.route().exercise.clone().unwrap_or_default();
    let link = TakenExercise { title: exercise.title.clone(), link_value };
    expect_context::<OpenedExercises>().note(link.clone());
    let first_open = (0..total).find(|task| answers.read().submission.answer(*task).is_none()).unwrap_or_default();
    let current = Memo::new(move |_| navigation.route().task.map_or(first_open, |number| number.clamp(1, total) - 1));
    let attempt = Attempt {
        saved,
        answers,
        exercise: opened,
        link: StoredValue::new(link),
        navigation,
        current,
        results: StoredValue::default(),
        total,
    };
    let launch = navigation.route().lms.clone().filter(|_| navigation.is_figure());
    let in_lms = launch.is_some();
    let unreadable =
        launch.and_then(|launch| connect_to_lms(attempt, &launch, open_tasks.clone()).err()).map(|error| {
            let words = format!("Your earlier work cannot be read: {error} If you answer a task now, you start again.");
            view! { <Callout tone=Tone::Bad>{words}</Callout> }
        });

    // A blank name is no mistake until it is time to hand in.
    let mistakes = move || {
        let work = answers.read();
        let too_long = work.submission.check().err().filter(|_| !work.submission.name.trim().is_empty());
        Vec::<InputError>::from_iter(too_long)
    };
    let rule = match exercise.test {
        true => "This is a test: you see what is right once you hand in.",
        false => "Your first answer to each task is the one that counts.",
    };
    let step = move |task: usize| {
        view! {
            <Button look=Look::Choice is_pressed=move || attempt.current.get() == task on_press=move || attempt.go_to(task)>
                <Text text=move || format!("{}{}", task + 1, if attempt.is_answered(task) { " answered" } else { "" }) />
            </Button>
        }
    };
    let draw_task = move |(index, holds_feedback): (usize, bool)| {
        open_tasks.get(index).cloned().map(|open_task| view! { <OneTask attempt index open_task holds_feedback /> })
    };
    view! {
        <Card title=exercise.title>
            <p class="typed">{exercise.instructions}</p>
            <Form mistakes>
                <TextField
                    name="name"
                    label="Your name"
                    value=move || answers.read().submission.name.clone()
                    on_input=move |name: String| attempt.edit(|work| work.submission.name = name)
                />
            </Form>
            <p class="soft">{rule}</p>
            {unreadable}
            <SaveStatus place=Kind::Attempt />
        </Card>
        <div class="bar task-steps"><span class="soft">"Tasks:"</span> {(0..total).map(step).collect_view()}</div>
        <Snapshot of=move || (attempt.current.get(), attempt.holds_feedback()) children=draw_task />
        <HandIn attempt in_lms />
        <div class="bar" hidden=in_lms>
            <Button on_press=move || saved.download_progress()>"Save my progress to a file"</Button>
            <span class="soft">"It holds the answers that you have checked."</span>
            <Button look=Look::Quiet on_press=move || navigation.go_to_practice(None, None)>"Leave this exercise"</Button>
        </div>
    }
}

#[component]
fn OneTask(attempt: Attempt, index: usize, open_task: OpenTask, holds_feedback: bool) -> impl IntoView {
    let working = Memo::new(move |_| attempt.answers.read().working.get(&index).cloned().unwrap_or_default());
    let save = move |working: Working| attempt.edit(|work| drop(work.working.insert(index, working)));
    let first_answer = move || {
        let first = attempt.submission().answer(index).cloned();
        first.filter(|first| working.read().checked.as_ref() != Some(first))
    };
    let reminder = move |first: Answer| {
        let words = match holds_feedback {
            true => format!("The answer that you hand in: {first}."),
            false => format!("You hand in your first answer: {first}. Another try is for practice."),
        };
        view! { <Callout tone=Tone::Wary>{words}</Callout> }
    };
    let keep = move |answer: Answer| {
        attempt.edit(|work| {
            if holds_feedback { work.submission.revise(index, answer) } else { work.submission.attempt(index, answer) }
        })
    };
    let question = Some(open_task.task().written.clone()).filter(|question| !question.is_empty());
    let has_question = question.is_some();
    let onwards = move |_| {
        view! {
            <Show when=move || first_answer().is_some()>
                <p class="strong">"This try is for practice. You hand in your first answer."</p>
            </Show>
            {(!has_question).then(|| view! { <Onwards attempt index /> })}
        }
        .into_any()
    };
    view! {
        <TaskCard
            open_task
            working
            on_change=save
            on_answer=keep
            holds_feedback
            is_finished_test=attempt.is_closed()
            children=onwards
        />
        <Snapshot of=first_answer let:first>{first.map(reminder)}</Snapshot>
        {question.map(|question| view! { <InWriting attempt index question /> })}
    }
}

#[component]
fn Onwards(attempt: Attempt, index: usize) -> impl IntoView {
    let label = if index + 1 < attempt.total { "Next task" } else { "Go on to hand in" };
    view! { <Button look=Look::Main on_press=move || attempt.go_to(index + 1)>{label}</Button> }
}

#[component]
fn InWriting(attempt: Attempt, index: usize, question: String) -> impl IntoView {
    let written = Memo::new(move |_| attempt.submission().written(index).to_owned());
    let mistakes = move || Vec::from_iter(check_text_length(&written.read()).err().map(|error| error.at("written")));
    let field = match attempt.is_closed() {
        true => view! { <p class="typed">{question}</p> <Lead words="You wrote:">{written.get()}</Lead> }.into_any(),
        false => view! {
            <Form mistakes>
                <TextField
                    name="written"
                    label=question
                    kind=TextKind::Paragraphs
                    value=written
                    on_input=move |text: String| attempt.edit(|work| work.submission.write(index, text))
                />
            </Form>
        }
        .into_any(),
    };
    view! { <Card title="In your own words" tag="not marked">{field} <div class="bar"><Onwards attempt index /></div></Card> }
}
