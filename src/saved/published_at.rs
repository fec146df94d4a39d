use broker_engine::InputError;
use broker_store::PublishedAt;
use leptos::prelude::*;

use super::settings::Published;
use crate::{
    browser::Home,
    ui::{Callout, Form, TextField, Tone},
};

/// The address that shared links and snippets use.
#[component]
pub fn PublishedAtField() -> impl IntoView {
    let published = Published::open();
    let mistakes = move || {
        let typed = published.read().typed.clone();
        let error = InputError::new("give the whole web address, such as https://example.org/lab/").at("published_at");
        Vec::from_iter((!typed.trim().is_empty() && Home::typed(&typed).is_none()).then_some(error))
    };
    view! {
        <Show when=move || published.home().is_local>
            <Callout tone=Tone::Wary>
                "This copy of the lab is on your own computer, so links and snippets made from it are useless to \
                others. Put it on a web site, and give that address here."
            </Callout>
        </Show>
        <Form mistakes>
            <TextField
                name="published_at"
                label="Published at"
                value=move || published.read().typed.clone()
                on_input=move |typed: String| published.edit(|published| *published = PublishedAt { typed, has_figure_page: false })
            />
        </Form>
    }
}
