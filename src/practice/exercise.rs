//! An instructor's exercise, as a trainee works through it and hands it in.

use broker_engine::InputError;
use broker_teaching::{Answer, Exercise, Puzzle, Submission};

use super::{
    go_to,
    task::Task,
    work::{ExerciseWork, LastExercise, Working},
};
use crate::{
    browser::{
        files,
        focus::{self, Align},
    },
    shell::DraftStatus,
    state::{Draft, Place},
    ui::{Button, Callout, Card, CopyBox, Fold, Form, Look, Snapshot, Text, TextField, Tone, prelude::*},
};

/// One trainee at one exercise.
#[derive(Clone, Copy)]
struct Sitting {
    work: Draft<ExerciseWork>,
    place: Place,
    current: Memo<usize>,
    total: usize,
}

impl Sitting {
    fn is_answered(self, task: usize) -> bool {
        self.work.read().submission.answer(task).is_some()
    }

    /// Past the last task comes handing in.
    fn go_to(self, task: usize) {
        if task < self.total {
            self.place.go(|route| route.task = Some(task + 1));
        }
        focus::lead_to(if task < self.total { ".task-steps" } else { ".hand-in" }, Align::Top);
    }
}

#[component]
pub fn ExercisePage(exercise: Exercise, puzzles: Vec<Puzzle>) -> impl IntoView {
    let place = expect_context::<Place>();
    let (digest, total) = (exercise.digest(), puzzles.len());
    let blank = ExerciseWork { submission: Submission::new(&exercise, &puzzles), working: Default::default() };
    let work = Draft::open_or(&format!("work/{digest}"), || blank.clone());
    let first_open = (0..total).find(|task| work.read().submission.answer(*task).is_none()).unwrap_or_default();
    let current = Memo::new(move |_| place.route().task.map_or(first_open, |number| number.clamp(1, total) - 1));
    let sitting = Sitting { work, place, current, total };
    let link_value = place.route().exercise.clone().unwrap_or_default();
    LastExercise::draft().edit(|last| *last = LastExercise { title: exercise.title.clone(), link_value });

    // A blank name is no mistake until it is time to hand in.
    let mistakes = move || {
        let work = work.read();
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
    let open_task =
        move |index: usize| puzzles.get(index).cloned().map(|puzzle| view! { <OneTask sitting index puzzle /> });
    view! {
        <Card title=exercise.title>
            <p class="typed">{exercise.instructions}</p>
            <Form mistakes>
                <TextField
                    name="name"
                    label="Your name"
                    value=move || work.read().submission.name.clone()
                    on_input=move |name: String| work.edit(|work| work.submission.name = name)
                />
            </Form>
            <p class="soft">"Your first answer to each task is the one that you hand in."</p>
            <DraftStatus draft=work advice="Hand it in before you leave." />
        </Card>
        <div class="bar task-steps"><span class="soft">"Tasks:"</span> {(0..total).map(step).collect_view()}</div>
        <Snapshot of=move || sitting.current.get() children=open_task />
        <HandIn sitting blank />
        <div class="bar">
            <Button look=Look::Quiet on_press=move || go_to(place, None, None)>"Leave this exercise"</Button>
        </div>
    }
}

#[component]
fn OneTask(sitting: Sitting, index: usize, puzzle: Puzzle) -> impl IntoView {
    let work = sitting.work;
    let working = Memo::new(move |_| work.read().working.get(&index.to_string()).cloned().unwrap_or_default());
    let save = move |working: Working| work.edit(|work| drop(work.working.insert(index.to_string(), working)));
    let first_answer = move || {
        let first = work.read().submission.answer(index).cloned();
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
        <Task
            puzzle
            working
            on_change=save
            on_answer=move |answer: Answer| work.edit(|work| work.submission.attempt(index, answer))
            children=onwards
        />
        <Snapshot of=first_answer let:first>{first.map(reminder)}</Snapshot>
    }
}

#[component]
fn HandIn(sitting: Sitting, blank: ExerciseWork) -> impl IntoView {
    let (work, blank) = (sitting.work, StoredValue::new(blank));
    let tally = move || {
        let answered = (0..sitting.total).filter(|task| sitting.is_answered(*task)).count();
        format!("You have answered {answered} of {}.", sitting.total)
    };
    let download = move || {
        let submission = &work.read().submission;
        files::download_json(&submission.file_name(), &submission.to_json());
    };
    let erase = move || {
        work.destroy("The work on this exercise is erased.", |work| *work = blank.get_value());
        sitting.place.go(|route| route.task = Some(1));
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
            <Show when=move || work.read().submission.check().is_ok() fallback=ask_for_name>
                <div class="bar"><Button look=Look::Main on_press=download>"Download my submission"</Button></div>
                <CopyBox
                    name="code"
                    label="Or paste this code into a form"
                    action="Copy the code"
                    text=move || work.read().submission.to_code()
                    is_for_sending=true
                />
            </Show>
            <Fold summary="Someone else's turn on this computer">
                <Button on_press=erase>"Erase this work, and start again"</Button>
            </Fold>
        </Card>
    }
}
