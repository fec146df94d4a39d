//! A task that asks for a policy.

use broker_store::Working;
use broker_teaching::Answer;
use leptos::prelude::*;

use super::sheet::{CheckButton, Sheet};
use crate::workshop::{panels::bench::Bench, stores::Workbench};

#[component]
pub fn BuildPolicy(sheet: Sheet) -> impl IntoView {
    let task = sheet.open_task.read_value().policy_task()?.clone();
    let (goal, story, blank) = (task.goal(), task.workshop.story.clone(), task.workshop.policy());
    let bench = Workbench::locked(task.workshop);
    keep_in_step(bench, sheet, blank);
    Some(view! {
        <p class="typed">{story}</p>
        <p class="strong goal-text">{goal.clone()}</p>
        <Bench bench goal />
        <CheckButton sheet answer=|working: &Working| working.policy.clone().map(Answer::Policy) />
    })
}

/// The bench starts from the saved policy, saves each new one, and follows another tab's.
fn keep_in_step(bench: Workbench, sheet: Sheet, blank: serde_json::Value) {
    let saved = Memo::new(move |_| sheet.working.read().policy.clone().unwrap_or_else(|| blank.clone()));
    let built = Memo::new(move |_| bench.read().workshop.policy());
    let open_saved = move || {
        let saved = saved.get();
        let differing = untrack(|| (saved != built.get()).then(|| bench.read().workshop.with_policy(&saved)));
        if let Some(Ok(chosen)) = differing {
            bench.work.edit_unsaved(|work| {
                work.workshop = chosen;
                work.after_choice();
            });
        }
    };
    untrack(open_saved);
    Effect::new(open_saved);
    let save = move || {
        if built.get() != saved.get() {
            sheet.change_answer(|working| working.policy = Some(built.get()));
        }
    };
    bench.work.on_edit.set_value(Some(save.into()));
}
