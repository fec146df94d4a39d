//! An instructor's exercise, as a trainee works through it and hands it in.

use broker_engine::{InputError, visible};
use broker_teaching::{Answer, Exercise, OpenExercise, OpenTask, Submission};
use leptos::prelude::*;

use super::{lms::connect_to_lms, sitting::Sitting};
use crate::{
    browser::{files, focus},
    panels::{draft_status::DraftStatus, task::card::TaskCard},
    state::{ExerciseAnswers, LastExercise, Navigation, Working, download_progress},
    ui::{Button, Callout, Card, CopyBox, Fold, Form, Look, Snapshot, Text, TextField, Tone},
};

#[component]
pub fn ExercisePage(exercise: Exercise, open_tasks: Vec<OpenTask>) -> impl IntoView {
    let fresh_starts = RwSignal::new(0_u32);
    let page = move |_| view! { <OneSitting exercise=exercise.clone() open_tasks=open_tasks.clone() fresh_starts /> };
    view! { <Snapshot of=move || fresh_starts.get() children=page /> }
}

/// The same tasks under another title may be a mended typing mistake, or a second test. The trainee can tell which.
#[component]
fn OtherTitle(sitting: Sitting, fresh_starts: RwSignal<u32>) -> impl IntoView {
    let blank = sitting.exercise.read_value().1.clone();
    let title = sitting.draft.read().submission.exercise_title().to_owned();
    let is_other = !title.is_empty() && title != blank.exercise_title();
    let start_afresh = move || {
        let fresh = ExerciseAnswers { submission: blank.clone(), ..ExerciseAnswers::default() };
        ExerciseAnswers::begin(&blank).destroy("This exercise starts afresh.", |work| *work = fresh);
        *fresh_starts.write() += 1;
        sitting.go_to(0);
    };
    is_other.then(|| {
        view! {
            <Callout tone=Tone::Wary>
                <p>{format!("These answers are the ones that you gave to “{}”, which has the same tasks.", visible(&title))}</p>
                <div class="bar"><Button on_press=start_afresh>"This is another exercise: start afresh"</Button></div>
            </Callout>
        }
    })
}

#[component]
fn OneSitting(exercise: Exercise, open_tasks: Vec<OpenTask>, fresh_starts: RwSignal<u32>) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let (blank, total) = (Submission::new(&exercise, &open_tasks), open_tasks.len());
    let opened = OpenExercise::new(&exercise, open_tasks.clone());
    let draft = ExerciseAnswers::draft(&opened, &blank);
    let so_far = draft.read().laid_out(blank.clone(), &open_tasks).submission;
    let first_open = (0..total).find(|task| so_far.answer(*task).is_none()).unwrap_or_default();
    let current = Memo::new(move |_| navigation.route().task.map_or(first_open, |number| number.clamp(1, total) - 1));
    let sitting = Sitting {
        draft,
        exercise: StoredValue::new((opened, blank)),
        navigation,
        current,
        results: StoredValue::default(),
        total,
    };
    let launch = navigation.route().lms.clone().filter(|_| navigation.is_figure());
    let in_lms = launch.is_some();
    let unreadable =
        launch.and_then(|launch| connect_to_lms(sitting, &launch, open_tasks.clone()).err()).map(|error| {
            let words = format!("Your earlier work cannot be read: {error} If you answer a task now, you start again.");
            view! { <Callout tone=Tone::Bad>{words}</Callout> }
        });
    let link_value = navigation.route().exercise.clone().unwrap_or_default();
    LastExercise::draft().edit(|last| last.note(&exercise.title, link_value));

    // A blank name is no mistake until it is time to hand in.
    let mistakes = move || {
        let work = draft.read();
        let too_long = work.submission.check().err().filter(|_| !work.submission.name.trim().is_empty());
        Vec::<InputError>::from_iter(too_long)
    };
    let step = move |task: usize| {
        view! {
            <Button look=Look::Choice is_pressed=move || sitting.current.get() == task on_press=move || sitting.go_to(task)>
                <Text text=move || format!("{}{}", task + 1, if sitting.is_answered(task) { " answered" } else { "" }) />
            </Button>
        }
    };
    let draw_task = move |index: usize| {
        open_tasks.get(index).cloned().map(|open_task| view! { <OneTask sitting index open_task /> })
    };
    view! {
        <Card title=exercise.title>
            <p class="typed">{exercise.instructions}</p>
            <Form mistakes>
                <TextField
                    name="name"
                    label="Your name"
                    value=move || draft.read().submission.name.clone()
                    on_input=move |name: String| sitting.edit(|work| work.submission.name = name)
                />
            </Form>
            <p class="soft">"Your first answer to each task is the one that counts."</p>
            {unreadable}
            <OtherTitle sitting fresh_starts />
            <DraftStatus draft advice="Hand it in before you leave." />
        </Card>
        <div class="bar task-steps"><span class="soft">"Tasks:"</span> {(0..total).map(step).collect_view()}</div>
        <Snapshot of=move || sitting.current.get() children=draw_task />
        <HandIn sitting in_lms />
        <div class="bar" hidden=in_lms>
            <Button on_press=download_progress>"Save my progress to a file"</Button>
            <span class="soft">"It holds the answers that you have checked."</span>
            <Button look=Look::Quiet on_press=move || navigation.go_to_practice(None, None)>"Leave this exercise"</Button>
        </div>
    }
}

#[component]
fn OneTask(sitting: Sitting, index: usize, open_task: OpenTask) -> impl IntoView {
    let working = Memo::new(move |_| sitting.work().working.get(&index.to_string()).cloned().unwrap_or_default());
    let save = move |working: Working| sitting.edit(|work| drop(work.working.insert(index.to_string(), working)));
    let first_answer = move || {
        let first = sitting.submission().answer(index).cloned();
        first.filter(|first| working.read().checked.as_ref() != Some(first))
    };
    let reminder = |first: Answer| {
        view! { <Callout tone=Tone::Wary>{format!("You hand in your first answer: {first}. Another try is for practice.")}</Callout> }
    };
    let onwards = move |_| {
        let label = if index + 1 < sitting.total { "Next task" } else { "Go on to hand in" };
        view! {
            <Show when=move || first_answer().is_some()>
                <p class="strong">"This try is for practice. You hand in your first answer."</p>
            </Show>
            <Button look=Look::Main on_press=move || sitting.go_to(index + 1)>{label}</Button>
        }
        .into_any()
    };
    view! {
        <TaskCard
            open_task
            working
            on_change=save
            on_answer=move |answer: Answer| sitting.edit(|work| work.submission.attempt(index, answer))
            children=onwards
        />
        <Snapshot of=first_answer let:first>{first.map(reminder)}</Snapshot>
    }
}

#[component]
fn HandIn(sitting: Sitting, in_lms: bool) -> impl IntoView {
    let tally = move || {
        let submission = sitting.submission();
        let answered = (0..sitting.total).filter_map(|task| submission.answer(task)).count();
        format!("You have answered {answered} of {}.", sitting.total)
    };
    let download = move || {
        let submission = sitting.submission();
        files::download_json(&submission.file_name(), &submission.to_json());
    };
    let erase = move || {
        sitting.draft.destroy("The work on this exercise is erased.", |work| *work = ExerciseAnswers::default());
        sitting.navigation.go(|route| route.task = Some(1));
    };
    let ask_for_name = || {
        view! {
            <p>
                <Button look=Look::Quiet on_press=|| focus::lead_to_field("name")>"Type your name"</Button>
                " and your file and code will appear here."
            </p>
        }
    };
    view! {
        <Card class="hand-in" title="Hand in">
            <p><Text text=tally /></p>
            {in_lms.then(|| view! { <p class="strong">"Each answer goes to your LMS at once. You need to hand in only if a message at the top says so."</p> })}
            <Show when=move || sitting.submission().check().is_ok() fallback=ask_for_name>
                <div class="bar"><Button look=Look::Main on_press=download>"Download my submission"</Button></div>
                <CopyBox
                    name="code"
                    label="Or paste this code into a form"
                    action="Copy the code"
                    text=move || sitting.submission().to_code()
                    is_for_sending=true
                />
            </Show>
            <div hidden=in_lms>
                <Fold summary="Someone else's turn on this computer">
                    <Button on_press=erase>"Erase this work, and start again"</Button>
                </Fold>
            </div>
        </Card>
    }
}
