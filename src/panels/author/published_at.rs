use broker_engine::InputError;
use leptos::prelude::*;

use crate::{
    browser::Home,
    panels::draft_status::DraftStatus,
    state::PublishedAt,
    ui::{Callout, Form, TextField, Tone},
};

/// The address that shared links and snippets use.
#[component]
pub fn PublishedAtField() -> impl IntoView {
    let published = PublishedAt::draft();
    let mistakes = move || {
        let typed = published.get().0;
        let error = InputError::new("give the whole web address, such as https://example.org/lab/").at("published_at");
        Vec::from_iter((!typed.trim().is_empty() && Home::typed(&typed).is_none()).then_some(error))
    };
    view! {
        <Show when=move || published.read().home().is_local>
            <Callout tone=Tone::Wary>
                "This copy of the lab is on your own computer, so links and snippets made from it are useless to \
                others. Put it on a web site, and give that address here."
            </Callout>
        </Show>
        <Form mistakes>
            <TextField
                name="published_at"
                label="Published at"
                value=move || published.get().0
                on_input=move |typed: String| published.edit(|published| published.0 = typed)
            />
        </Form>
        <Show when=move || !published.read().0.is_empty()><DraftStatus draft=published /></Show>
    }
}
