//! The end of an exercise: a file, or a code.

use broker_store::Work;
use broker_teaching::Submission;
use leptos::prelude::*;

use super::attempt::Attempt;
use crate::{
    browser::{files, focus},
    ui::{Button, Card, CopyBox, Fold, Look, Text},
};

#[component]
pub fn HandIn(attempt: Attempt, in_lms: bool) -> impl IntoView {
    let submission = move || attempt.submission().sent_from(&attempt.saved.read(Work::trainee).browser_secret);
    let tally = move || {
        let (submission, total) = (submission(), attempt.total);
        let answered = (0..total).filter_map(|task| submission.answer(task)).count();
        let score = submission
            .is_closed
            .then(|| format!(" {} of {total} right. Each task now says why.", count_right(attempt, &submission)));
        format!("You have answered {answered} of {total}.{}", score.unwrap_or_default())
    };
    let download = move || files::download_json(&submission().file_name(), &submission().to_json());
    let erase = move || {
        attempt.erase();
        attempt.navigation.go(|route| route.task = Some(1));
    };
    let what_is_missing = move || {
        match submission().check() {
        Err(error) if error.place().starts_with("written") => view! { <p>"A written answer is too long. Shorten it to hand in."</p> }.into_any(),
        _ => view! { <p><Button look=Look::Quiet on_press=|| focus::lead_to_field("name")>"Type your name"</Button> " to hand in."</p> }.into_any(),
    }
    };
    view! {
        <Card class="hand-in" title="Hand in">
            <p><Text text=tally /></p>
            {in_lms.then(|| view! { <p class="strong">"Your results go to your LMS. You need the file or the code only if a message at the top says so."</p> })}
            <Show when=move || submission().check().is_ok() fallback=what_is_missing>
                <Show when=move || !attempt.holds_feedback() fallback=move || view! { <FinishTest attempt /> }>
                    <p hidden=in_lms>"Give your instructor the file or the code. Nothing is sent from here."</p>
                    <div class="bar"><Button look=Look::Main on_press=download is_deliberate=true>"Download my submission"</Button></div>
                    <CopyBox name="code" label="Or paste this code into a form" action="Copy the code" text=move || submission().to_code() is_for_sending=true />
                </Show>
            </Show>
            <div hidden=in_lms>
                <Fold summary="Someone else's turn on this computer">
                    <Button on_press=erase>"Erase this work, and start again"</Button>
                </Fold>
            </div>
        </Card>
    }
}

/// It cannot be undone, so with tasks left open it asks first.
#[component]
fn FinishTest(attempt: Attempt) -> impl IntoView {
    let left = Memo::new(move |_| {
        let working = attempt.answers.get().working;
        let is_unsaved = |task: &usize| {
            !attempt.is_answered(*task) || working.get(task).is_some_and(|working| working.checked.is_none())
        };
        Vec::from_iter((0..attempt.total).filter(is_unsaved).map(|task| (task + 1).to_string()))
    });
    let is_asking = RwSignal::new(false);
    let close = move || {
        attempt.edit(|work| work.submission.is_closed = true);
        attempt.go_to(attempt.total);
    };
    view! {
        <p>"Once you finish, no answer can be changed."</p>
        <div class="bar">
            <Button on_press=move || if left.read().is_empty() { close() } else { is_asking.set(true) } is_deliberate=true>"Finish the test"</Button>
        </div>
        <Show when=move || is_asking.get() && !left.read().is_empty()>
            <div class="callout wary undo" role="alert">
                <Text text=move || format!("No answer, or a change that does not count yet, in task {}.", left.read().join(", ")) />
                <Button on_press=close is_deliberate=true>"Finish anyway"</Button>
            </div>
        </Show>
    }
}

fn count_right(attempt: Attempt, submission: &Submission) -> usize {
    let (exercise, kept) = (attempt.exercise.read_value(), attempt.results.read_value());
    let result = |(task, open_task)| {
        submission.mark(task, open_task).map(|mark| mark.is_right).or(kept.get(task).copied().flatten())
    };
    exercise.0.open_tasks.iter().enumerate().filter_map(result).filter(|is_right| *is_right).count()
}
