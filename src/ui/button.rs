use leptos::{ev::MouseEvent, prelude::*};

use crate::browser::files::{self, File};

#[derive(Clone, Copy, Default)]
pub enum Look {
    #[default]
    Plain,
    /// The thing to do next.
    Main,
    /// Like a link.
    Quiet,
    /// One of several to choose from.
    Choice,
}

#[component]
pub fn Button(
    #[prop(into)] on_press: Callback<()>,
    #[prop(optional)] look: Look,
    #[prop(optional, into)] is_disabled: Option<Signal<bool>>,
    #[prop(optional, into)] is_pressed: Option<Signal<bool>>,
    /// A second press would act on something that the person has not seen, so a double click counts as one.
    #[prop(optional)]
    is_deliberate: bool,
    children: Children,
) -> impl IntoView {
    let class = match look {
        Look::Plain => None,
        Look::Main => Some("main"),
        Look::Quiet => Some("quiet"),
        Look::Choice => Some("choice"),
    };
    let press = move |click: MouseEvent| {
        let is_repeat = is_deliberate && click.detail() > 1;
        if !is_repeat && is_disabled.is_none_or(|is_disabled| !is_disabled.get_untracked()) {
            on_press.run(());
        }
    };
    // `aria-disabled`, since a button that disables itself would otherwise drop the keyboard's focus.
    let as_attribute = |flag: Signal<bool>| move || if flag.get() { "true" } else { "false" };
    view! {
        <button
            type="button"
            class=class
            aria-disabled=is_disabled.map(as_attribute)
            aria-pressed=is_pressed.map(as_attribute)
            on:click=press
        >
            {children()}
        </button>
    }
}

/// A question, over the [`Choice`]s that answer it.
#[component]
pub fn ChoiceGroup(question: &'static str, children: Children) -> impl IntoView {
    view! {
        <div role="group" aria-label=question>
            <p class="strong">{question}</p>
            <div class="choices">{children()}</div>
        </div>
    }
}

#[component]
pub fn Choice(
    #[prop(into)] title: String,
    #[prop(into)] about: String,
    #[prop(into)] is_chosen: Signal<bool>,
    #[prop(into)] on_press: Callback<()>,
) -> impl IntoView {
    view! {
        <Button look=Look::Choice is_pressed=is_chosen on_press>
            <span class="strong">{title}</span>
            <span class="soft">{about}</span>
        </Button>
    }
}

#[component]
pub fn FileButton(label: &'static str, name: &'static str, on_pick: impl Fn(Vec<File>) + 'static) -> impl IntoView {
    view! {
        <label class="button">
            <span>{label}</span>
            <input
                class="unseen"
                type="file"
                name=name
                multiple
                on:change:target=move |event| on_pick(files::take_picked(&event.target()))
            />
        </label>
    }
}
