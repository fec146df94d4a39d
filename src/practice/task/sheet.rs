//! What every kind of task has: the trainee's working, and a button to check it.

use broker_store::Working;
use broker_teaching::{Answer, OpenTask};
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    ui::{Button, Look},
};

/// A task's working, and the ways to change it.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub open_task: StoredValue<OpenTask>,
    pub working: Memo<Working>,
    pub on_change: Callback<Working>,
    pub on_answer: Callback<Answer>,
    /// The answer that the choices on screen amount to, where the task has such choices.
    pub chosen: StoredValue<Option<Memo<Option<Answer>>>>,
    /// In a test, nothing may tell a right answer from a wrong one before the hand-in.
    pub holds_feedback: bool,
    /// Once a test is finished, even a task that was skipped shows its answer.
    pub is_finished_test: bool,
}

impl Sheet {
    /// Whether the task may now show its answer.
    pub fn is_marked(self) -> bool {
        self.is_finished_test || !self.holds_feedback && self.working.read().checked.is_some()
    }

    pub fn submit_label(self) -> &'static str {
        if self.holds_feedback { "Save my answer" } else { "Check my answer" }
    }

    /// In a test, what is chosen on screen is what counts, whether or not the button is pressed.
    pub fn edit(self, change: impl FnOnce(&mut Working)) {
        let chosen = || self.chosen.get_value()?.try_get_untracked()?;
        let before = chosen();
        self.change_working(change);
        if let Some(answer) = chosen().filter(|now| self.holds_feedback && Some(now) != before.as_ref()) {
            self.keep(answer);
        }
    }

    fn change_working(self, change: impl FnOnce(&mut Working)) {
        let mut working = self.working.get_untracked();
        change(&mut working);
        self.on_change.run(working);
    }

    /// Feedback is about one answer, so it goes when the answer changes.
    pub fn change_answer(self, change: impl FnOnce(&mut Working)) {
        self.edit(|working| {
            change(working);
            working.checked = None;
        });
    }

    fn keep(self, answer: Answer) {
        self.change_working(|working| (working.checked, working.tries) = (Some(answer.clone()), working.tries + 1));
        self.on_answer.run(answer);
    }

    pub fn submit(self, answer: Answer) {
        self.keep(answer);
        focus::lead_to(".feedback", Align::Nearest);
    }
}

/// `answer` gives the answer that the working amounts to, once it amounts to one.
#[component]
pub fn CheckButton(sheet: Sheet, answer: impl Fn(&Working) -> Option<Answer> + Send + Sync + 'static) -> impl IntoView {
    let answer = Memo::new(move |_| answer(&sheet.working.read()));
    sheet.chosen.set_value(Some(answer));
    view! {
        <div class="bar">
            <Button
                look=Look::Main
                on_press=move || answer.get().into_iter().for_each(|answer| sheet.submit(answer))
                is_disabled=move || answer.read().is_none()
            >
                {sheet.submit_label()}
            </Button>
        </div>
    }
}
