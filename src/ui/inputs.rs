//! Labelled inputs. An input's children are tags, help or buttons that stand beside its label.

use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::{either::Either, prelude::*};

use super::{form::message_at, text::Text};

pub fn unique_id() -> String {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    format!("id-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

/// Where an input stands to its label.
#[derive(Clone, Copy, Default)]
pub enum Layout {
    #[default]
    Below,
    /// At the far end of a ruled row.
    Row,
    Beside,
}

impl Layout {
    fn class(self) -> &'static str {
        match self {
            Self::Below => "control stacked",
            Self::Row => "control row",
            Self::Beside => "control inline",
        }
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub enum TextKind {
    #[default]
    Line,
    /// A line, with the id of a `<datalist>` of suggestions.
    Suggested(String),
    Number,
    Paragraphs,
}

#[component]
pub fn TextField(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_input: Callback<String>,
    #[prop(optional)] kind: TextKind,
    #[prop(optional)] layout: Layout,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (id, message) = (unique_id(), message_at(name.clone()));
    let message_id = format!("{id}-message");
    let value = Memo::new(move |_| value.get());
    let input = match kind {
        TextKind::Paragraphs => Either::Left(view! { <textarea></textarea> }),
        TextKind::Number => Either::Right((Some("numeric"), None)),
        TextKind::Suggested(list) => Either::Right((None, Some(list))),
        TextKind::Line => Either::Right((None, None)),
    }
    .map_right(|(mode, list): (Option<&str>, Option<String>)| {
        view! { <input type="text" inputmode=mode list=list autocomplete="off" autocapitalize="off" spellcheck="false" /> }
    });
    let shared = view! {
        <{..}
            id=id.clone()
            name=name
            translate="no"
            aria-invalid=move || (!message.read().is_empty()).then_some("true")
            aria-describedby=message_id.clone()
            prop:value=move || value.get()
            on:input=move |event| on_input.run(event_target_value(&event))
        />
    };
    view! {
        <div class=layout.class()>
            <label for=id>{label}</label>
            {children.map(|children| children())}
            {input.add_any_attr(shared)}
            <div id=message_id class="message" aria-live="polite">
                <Text class="error" text=message />
            </div>
        </div>
    }
}

/// Text to select and copy.
#[component]
pub fn ReadOnlyText(name: &'static str, label: &'static str, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let id = unique_id();
    view! {
        <div class="control stacked">
            <label for=id.clone()>{label}</label>
            <textarea id=id name=name readonly translate="no" spellcheck="false" prop:value=move || text.get()></textarea>
        </div>
    }
}

#[component]
pub fn Switch(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    #[prop(into)] is_on: Signal<bool>,
    #[prop(into)] on_change: Callback<bool>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let id = unique_id();
    view! {
        <div class="control row">
            <label for=id.clone()>{label}</label>
            {children.map(|children| children())}
            <Toggle id name role=Some("switch") is_on on_change />
        </div>
    }
}

#[component]
pub fn Checkbox(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    #[prop(into)] is_on: Signal<bool>,
    #[prop(into)] on_change: Callback<bool>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let id = unique_id();
    view! {
        <div class="control tick">
            <Toggle id=id.clone() name role=None is_on on_change />
            <label for=id>{label}</label>
            {children.map(|children| children())}
        </div>
    }
}

#[component]
fn Toggle(
    id: String,
    name: String,
    role: Option<&'static str>,
    is_on: Signal<bool>,
    on_change: Callback<bool>,
) -> impl IntoView {
    let is_on = Memo::new(move |_| is_on.get());
    view! {
        <input
            id=id
            name=name
            type="checkbox"
            role=role
            prop:checked=move || is_on.get()
            on:change:target=move |event| {
                on_change.run(event.target().checked());
                // The change may have been refused.
                event.target().set_checked(is_on.get_untracked());
            }
        />
    }
}

pub struct SelectOption {
    pub value: String,
    pub label: String,
    /// It can be shown, but not chosen.
    pub is_disabled: bool,
}

impl SelectOption {
    pub fn new(value: &str, label: &str) -> Self {
        Self { value: value.into(), label: label.into(), is_disabled: false }
    }
}

#[component]
pub fn Select(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    options: Vec<SelectOption>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_change: Callback<String>,
    #[prop(optional)] layout: Layout,
    /// The options are names, which a translator must leave alone.
    #[prop(optional)]
    lists_names: bool,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (id, message) = (unique_id(), message_at(name.clone()));
    let message_id = format!("{id}-message");
    let value = Memo::new(move |_| value.get());
    let option = |SelectOption { value, label, is_disabled }| {
        view! { <option value=value disabled=is_disabled>{label}</option> }
    };
    view! {
        <div class=layout.class()>
            <label for=id.clone()>{label}</label>
            {children.map(|children| children())}
            <select
                id=id
                name=name
                translate=lists_names.then_some("no")
                aria-invalid=move || (!message.read().is_empty()).then_some("true")
                aria-describedby=message_id.clone()
                prop:value=move || value.get()
                on:change=move |event| on_change.run(event_target_value(&event))
            >
                {options.into_iter().map(option).collect_view()}
            </select>
            <div id=message_id class="message" aria-live="polite">
                <Text class="error" text=message />
            </div>
        </div>
    }
}
