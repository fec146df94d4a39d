//! For authors: links, embeds and their own scenarios.

mod embed;
mod scenario_draft;
mod scenario_form;
mod snippets;
mod world_form;
mod world_parts;

use broker_engine::InputError;
pub use embed::EmbedStudio;
pub use scenario_form::ScenarioForm;

use crate::{
    browser::Home,
    shell::DraftStatus,
    state::{Lab, Place, PublishedAt, View},
    ui::{Button, Callout, CopyBox, Dialog, Form, TextField, Tone, prelude::*},
    workshop::WorkshopLink,
};

#[component]
pub fn ShareButtons() -> impl IntoView {
    let (lab, place) = (expect_context::<Lab>(), expect_context::<Place>());
    let is_stale = Signal::derive(move || !lab.is_valid() && matches!(place.view.get(), View::Decide | View::Run));
    let is_in_exercise = move || place.view.get() == View::Practice && place.route().exercise.is_some();
    view! {
        <DialogButton label="Copy link" title="Link to this state" is_disabled=is_stale><SharedLink /></DialogButton>
        <DialogButton label="Embed" title="Embed in an article" is_wide=true is_disabled=move || is_stale.get() || is_in_exercise()>
            <EmbedStudio />
        </DialogButton>
    }
}

#[component]
pub fn SaveScenarioButton() -> impl IntoView {
    let lab = expect_context::<Lab>();
    view! {
        <DialogButton label="Save as scenario" title="Save as a scenario" is_disabled=move || !lab.is_valid()>
            <ScenarioForm />
        </DialogButton>
    }
}

#[component]
fn DialogButton(
    label: &'static str,
    title: &'static str,
    #[prop(optional)] is_wide: bool,
    #[prop(into)] is_disabled: Signal<bool>,
    children: ChildrenFn,
) -> impl IntoView {
    let (is_open, children) = (RwSignal::new(false), StoredValue::new(children));
    view! {
        <Button on_press=move || is_open.set(true) is_disabled>{label}</Button>
        <Show when=move || is_open.get()>
            <Dialog title is_wide on_close=move || is_open.set(false)>{children.get_value()()}</Dialog>
        </Show>
    }
}

#[component]
fn SharedLink() -> impl IntoView {
    let (place, published) = (expect_context::<Place>(), PublishedAt::draft());
    let link = move || format!("{}#{}", published.read().home().page, place.shared(place.view.get()));
    let link = match place.view.get() {
        View::Workshop => view! { <WorkshopLink /> }.into_any(),
        _ => view! { <CopyBox name="link" label="Link" action="Copy" text=link is_for_sending=true copies_at_once=true /> }.into_any(),
    };
    view! { {link} <PublishedAtField /> }
}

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
