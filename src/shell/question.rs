use leptos::prelude::*;

use crate::{
    browser,
    state::{Question, Questions, Reply, Stores, use_store},
    ui::{Button, Dialog, Snapshot, Text},
};

#[component]
pub fn OpenQuestion() -> impl IntoView {
    let (Questions(waiting), stores) = (use_store(), expect_context::<Stores>());
    let button = move |Reply { label, act }| {
        let answer = move || {
            browser::close_dialog();
            stores.run(&*act);
        };
        view! { <Button on_press=answer>{label}</Button> }
    };
    let dialog = move |Question { title, words, answers }| {
        view! {
            <Dialog title on_close=move || drop(waiting.write().remove(0))>
                <p><Text text=words /></p>
                <div class="bar">{answers.into_iter().map(button).collect_view()}</div>
            </Dialog>
        }
    };
    view! { <Snapshot of=move || waiting.read().len() let:_count>{waiting.read().first().cloned().map(dialog)}</Snapshot> }
}
