use leptos::prelude::*;

use crate::{practice::stores::AnswerKeys, ui::Text};

/// Says how many slow tasks are still being opened.
#[component]
pub fn OpeningTasks() -> impl IntoView {
    let waiting = expect_context::<AnswerKeys>().waiting;
    let text = move || match waiting.get() {
        0 => String::new(),
        left => format!("Opening the tasks: {left} to go…"),
    };
    view! { <p class="soft opening"><Text text /></p> }
}
