use broker_engine::grouped;
use leptos::{prelude::*, task::spawn_local};

use super::{
    button::Button,
    inputs::ReadOnlyText,
    layout::{Callout, Tone},
    notice::{Notice, NoticeBox},
    text::Text,
};
use crate::browser;

/// The most that some chats let one message hold.
const CHAT_LIMIT: usize = 2_000;

/// Text with a button that copies it.
#[component]
pub fn CopyBox(
    name: &'static str,
    label: &'static str,
    action: &'static str,
    #[prop(into)] text: Signal<String>,
    /// People send it to each other, so its length matters.
    #[prop(optional)]
    is_for_sending: bool,
    #[prop(optional)] copies_at_once: bool,
) -> impl IntoView {
    let text = Memo::new(move |_| text.get());
    let notice = Notice::about(move || text.get());
    let copy = move || {
        let text = text.get_untracked();
        spawn_local(async move {
            if browser::copy(&text).await {
                notice.say(Tone::Good, "Copied.");
            } else {
                browser::focus::select_text_of(name);
                notice.say(Tone::Wary, "This browser blocks copying. The text is selected: copy it by hand.");
            }
        });
    };
    if copies_at_once {
        copy();
    }
    let warning = move || {
        let length = grouped(text.read().len() as u64);
        format!("This is {length} characters long. From 2,000, some chats cut it short, so a file is safer.")
    };
    let is_too_long = move || is_for_sending && text.read().len() >= CHAT_LIMIT;
    view! {
        <ReadOnlyText name label text />
        <div class="bar">
            <Button on_press=copy>{action}</Button>
            <NoticeBox notice />
        </div>
        <Show when=is_too_long>
            <Callout tone=Tone::Wary><Text text=warning /></Callout>
        </Show>
    }
}
