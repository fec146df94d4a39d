//! A message is about something, and goes when that thing changes.

use broker_engine::visible;
use leptos::prelude::*;

use super::{
    button::{Button, Look},
    layout::Tone,
    text::Snapshot,
};

/// What became of each of several things.
pub type News = Vec<(Tone, String)>;

#[derive(Clone, PartialEq)]
struct Message {
    lines: Vec<(Tone, String)>,
    /// The revision of the subject that it describes.
    revision: u32,
}

/// A place for the latest message about one subject. A [`NoticeBox`] shows it.
#[derive(Clone, Copy)]
pub struct Notice {
    /// How often the subject has changed.
    revision: Memo<u32>,
    message: RwSignal<Option<Message>>,
}

impl Notice {
    pub fn about<T: PartialEq + Send + Sync + 'static>(subject: impl Fn() -> T + Send + Sync + 'static) -> Self {
        let subject = Memo::new(move |_| subject());
        let revision = Memo::new(move |earlier: Option<&u32>| subject.with(|_| earlier.map_or(0, |count| count + 1)));
        Self { revision, message: RwSignal::new(None) }
    }

    /// Says something about the subject as it now stands.
    pub fn say(self, tone: Tone, words: impl Into<String>) {
        self.say_all(vec![(tone, words.into())]);
    }

    pub fn say_all(self, lines: Vec<(Tone, String)>) {
        // The component may have gone while the browser was busy.
        if let Some(revision) = self.revision.try_get_untracked() {
            self.message.set(Some(Message { lines, revision }));
        }
    }

    pub fn clear(self) {
        self.message.set(None);
    }

    fn lines(self) -> Vec<(Tone, String)> {
        let message = self.message.get().filter(|message| message.revision == self.revision.get());
        message.map(|message| message.lines).unwrap_or_default()
    }
}

#[component]
pub fn NoticeBox(notice: Notice, #[prop(optional)] is_alert: bool) -> impl IntoView {
    let line = |(tone, words): (Tone, String)| view! { <p class=tone.on("callout")>{visible(&words).into_owned()}</p> };
    view! {
        <div class="notice" role=is_alert.then_some("alert") aria-live=(!is_alert).then_some("polite")>
            <div><Snapshot of=move || notice.lines() let:lines>{lines.into_iter().map(line).collect_view()}</Snapshot></div>
            <Show when=move || is_alert && !notice.lines().is_empty()>
                <Button look=Look::Quiet on_press=move || notice.clear()>"Dismiss"</Button>
            </Show>
        </div>
    }
}
