//! What the lab asks before it acts.

use std::sync::Arc;

use leptos::prelude::*;

use super::{
    button::Button,
    dialog::Dialog,
    text::{Snapshot, Text},
};
use crate::browser;

/// Closing it does nothing.
#[derive(Clone)]
pub struct Confirmation {
    pub title: &'static str,
    pub words: String,
    pub answers: Vec<Reply>,
}

#[derive(Clone)]
pub struct Reply {
    label: &'static str,
    act: Arc<dyn Fn() + Send + Sync>,
}

impl Reply {
    pub fn new(label: &'static str, act: impl Fn() + Send + Sync + 'static) -> Self {
        Self { label, act: Arc::new(act) }
    }
}

/// Those that wait for an answer, oldest first.
#[derive(Clone, Copy, Default)]
pub struct Confirmations(RwSignal<Vec<Confirmation>>);

impl Confirmations {
    pub fn ask(self, confirmation: Confirmation) {
        self.0.write().push(confirmation);
    }
}

#[component]
pub fn OpenConfirmation() -> impl IntoView {
    let Confirmations(waiting) = expect_context();
    let button = move |Reply { label, act }| {
        let answer = move || {
            browser::close_dialog();
            act();
        };
        view! { <Button on_press=answer>{label}</Button> }
    };
    let dialog = move |Confirmation { title, words, answers }| {
        view! {
            <Dialog title on_close=move || drop(waiting.write().remove(0))>
                <p><Text text=words /></p>
                <div class="bar">{answers.into_iter().map(button).collect_view()}</div>
            </Dialog>
        }
    };
    view! { <Snapshot of=move || waiting.read().len() let:_count>{waiting.read().first().cloned().map(dialog)}</Snapshot> }
}
