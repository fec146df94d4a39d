use std::sync::Arc;

use leptos::prelude::*;

use super::{IntoNode, Node, all, live, memo_text, nothing, para, span, text, unique_id};
use crate::browser::files::{self, File};

type Flag = Arc<dyn Fn() -> bool + Send + Sync>;

/// A button that is always there to press.
pub fn button(label: &str, class: &'static str, press: impl Fn() + 'static) -> Node {
    Button::new(text(label), class, press).draw()
}

pub struct Button {
    content: Node,
    class: &'static str,
    press: Box<dyn Fn()>,
    is_enabled: Option<Flag>,
    is_pressed: Option<Flag>,
}

impl Button {
    pub fn new(content: Node, class: &'static str, press: impl Fn() + 'static) -> Self {
        Self { content, class, press: Box::new(press), is_enabled: None, is_pressed: None }
    }

    pub fn enabled(self, is_enabled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_enabled: Some(Arc::new(is_enabled)), ..self }
    }

    pub fn pressed(self, is_pressed: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_pressed: Some(Arc::new(is_pressed)), ..self }
    }

    pub fn draw(self) -> Node {
        let Self { content, class, press, is_enabled, is_pressed } = self;
        // `aria-disabled`, since a button that disables itself would otherwise drop the keyboard's focus.
        let is_off = move || is_enabled.as_ref().is_some_and(|is_enabled| !is_enabled());
        let ignores_press = is_off.clone();
        view! {
            <button
                type="button"
                class=class
                aria-disabled=move || is_off().then_some("true")
                aria-pressed=move || is_pressed.as_ref().map(|is_pressed| if is_pressed() { "true" } else { "false" })
                on:click=move |_| if !ignores_press() { press() }
            >
                {content}
            </button>
        }
        .node()
    }
}

#[derive(Clone, PartialEq, Eq)]
pub enum InputKind {
    Text,
    /// With the id of a list of suggestions.
    Suggested(&'static str),
    Number,
    Lines,
    ReadOnly,
    Switch,
    Checkbox,
    /// Values with their labels, and a value that can be shown but not chosen.
    Select(Vec<(String, String)>, Option<&'static str>),
}

impl InputKind {
    pub fn select<'a>(choices: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self::Select(choices.into_iter().map(|(value, label)| (value.into(), label.into())).collect(), None)
    }
}

/// A labelled control. Every value is text: a switch holds `true` or `false`.
pub struct Input {
    kind: InputKind,
    name: String,
    label: Node,
    extras: Node,
    get: Arc<dyn Fn() -> String + Send + Sync>,
    set: Box<dyn Fn(String)>,
    error: Option<Arc<dyn Fn() -> Option<String> + Send + Sync>>,
}

impl Input {
    pub fn new(
        kind: InputKind,
        name: &str,
        label: &str,
        get: impl Fn() -> String + Send + Sync + 'static,
        set: impl Fn(String) + 'static,
    ) -> Self {
        Self {
            kind,
            name: name.into(),
            label: text(label),
            extras: nothing(),
            get: Arc::new(get),
            set: Box::new(set),
            error: None,
        }
    }

    pub fn bound(kind: InputKind, name: &str, label: &str, value: RwSignal<String>) -> Self {
        Self::new(kind, name, label, move || value.get(), move |typed| value.set(typed))
    }

    /// Tags, help or buttons that stand beside the label.
    pub fn extras(self, extras: Node) -> Self {
        Self { extras, ..self }
    }

    pub fn error(self, error: impl Fn() -> Option<String> + Send + Sync + 'static) -> Self {
        Self { error: Some(Arc::new(error)), ..self }
    }

    /// `class` is `row`, `stacked` or `tick`.
    pub fn draw(self, class: &'static str) -> Node {
        let Self { kind, name, label, extras, get, set, error } = self;
        let id = unique_id();
        // A memo, so that an edit elsewhere neither redraws the message nor announces it again.
        let error = memo_text(move || error.as_ref().and_then(|error| error()).unwrap_or_default());
        let message = live(move || if error.read().is_empty() { nothing() } else { para("error", text(error.get())) });
        let (message_id, is_invalid) = (format!("{id}-message"), move || (!error.read().is_empty()).then_some("true"));
        let (own_id, described_by) = (id.clone(), message_id.clone());

        let control = match kind {
            InputKind::Switch | InputKind::Checkbox => view! {
                <input
                    id=own_id
                    name=name
                    type="checkbox"
                    role=(kind == InputKind::Switch).then_some("switch")
                    prop:checked=move || get() == "true"
                    on:change=move |event| set(event_target_checked(&event).to_string())
                />
            }
            .node(),
            InputKind::Select(choices, unchoosable) => {
                let options = all(choices.into_iter().map(|(value, label)| {
                    let is_disabled = unchoosable == Some(&value);
                    view! { <option value=value disabled=is_disabled>{label}</option> }.node()
                }));
                view! { <select id=own_id name=name prop:value=move || get() on:change=move |event| set(event_target_value(&event))>{options}</select> }.node()
            }
            InputKind::Lines | InputKind::ReadOnly => view! {
                <textarea
                    id=own_id
                    name=name
                    readonly=kind == InputKind::ReadOnly
                    spellcheck="false"
                    aria-invalid=is_invalid
                    aria-describedby=described_by
                    prop:value=move || get()
                    on:input=move |event| set(event_target_value(&event))
                ></textarea>
            }
            .node(),
            _ => view! {
                <input
                    id=own_id
                    name=name
                    type="text"
                    inputmode=(kind == InputKind::Number).then_some("numeric")
                    list=if let InputKind::Suggested(list) = kind { Some(list) } else { None }
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    aria-invalid=is_invalid
                    aria-describedby=described_by
                    prop:value=move || get()
                    on:input=move |event| set(event_target_value(&event))
                />
            }
            .node(),
        };
        view! {
            <div class=format!("control {class}")>
                <label for=id>{label}</label>
                {extras}
                {control}
                <div id=message_id class="message" aria-live="polite">{message}</div>
            </div>
        }
        .node()
    }
}

/// Buttons of which at most one is chosen: ids with their labels.
pub fn choices(question: &str, options: Vec<(&'static str, Node)>, chosen: RwSignal<String>) -> Node {
    let buttons = all(options.into_iter().map(|(id, label)| {
        Button::new(label, "choice", move || chosen.set(id.into())).pressed(move || *chosen.read() == id).draw()
    }));
    view! { <div role="group" aria-label=question.to_owned()>{para("strong", text(question))}<div class="choices">{buttons}</div></div> }.node()
}

pub fn file_button(label: &str, name: &'static str, takes_many: bool, take: Box<dyn Fn(Vec<File>)>) -> Node {
    view! {
        <label class="button">
            {span("", label)}
            <input class="unseen" type="file" name=name multiple=takes_many on:change=move |event| take(files::take_picked(&event)) />
        </label>
    }
    .node()
}
