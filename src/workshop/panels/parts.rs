//! Small components that several parts of the workshop use.

use broker_engine::{InputError, shortened};
use broker_workshop::{Label, Labels, Shown, TraceResult, reveal};
use leptos::{either::Either, prelude::*};

use crate::ui::{Checkbox, Form, TextField, TextKind, Tone};

/// No list of checkboxes or fields is longer than this.
pub const MOST_CHOICES: usize = 50;

pub fn tone_of_result(result: TraceResult) -> Tone {
    match result {
        TraceResult::Done | TraceResult::Stopped => Tone::Good,
        TraceResult::Asked => Tone::Wary,
        TraceResult::Blocked | TraceResult::Harmed => Tone::Bad,
    }
}

/// The start of a value that may be of any length.
pub fn start_of(text: &str) -> String {
    shortened(text, 400)
}

/// Anyone's text, with its hidden characters made visible.
#[component]
pub fn Revealed(#[prop(into)] text: String, #[prop(optional)] is_name: bool) -> impl IntoView {
    let stretch = |shown| match shown {
        Shown::Plain(text) => Either::Left(view! { <span>{text}</span> }),
        Shown::Hidden(text) => Either::Right(view! { <span class="was-hidden" data-part="was-hidden">{text}</span> }),
    };
    let class = if is_name { "typed literal" } else { "typed" };
    view! { <span class=class translate=is_name.then_some("no")>{reveal(&text).into_iter().map(stretch).collect_view()}</span> }
}

/// A field whose value is read from its text. What was typed stays as it is, with any mistake marked.
#[component]
pub fn CheckedField(
    name: String,
    #[prop(into)] label: String,
    #[prop(optional)] kind: TextKind,
    #[prop(into)] value: Signal<String>,
    /// Takes the text, or says why not.
    #[prop(into)]
    on_input: Callback<String, Result<(), InputError>>,
) -> impl IntoView {
    // What was typed, and the value that it left.
    let (typed, left) = (RwSignal::new(value.get_untracked()), RwSignal::new(value.get_untracked()));
    let mistakes = RwSignal::new(Vec::new());
    let is_current = move || *left.read() == value.get();
    let place = name.clone();
    let take = move |text: String| {
        mistakes.set(Vec::from_iter(on_input.run(text.clone()).err().map(|error| error.at(&place))));
        typed.set(text);
        left.set(value.get_untracked());
    };
    view! {
        <Form mistakes=move || if is_current() { mistakes.get() } else { Vec::new() }>
            <TextField name label kind value=move || if is_current() { typed.get() } else { value.get() } on_input=take />
        </Form>
    }
}

/// A checkbox for each label.
#[component]
pub fn LabelTicks(
    name: String,
    #[prop(into)] labels: Signal<Labels>,
    #[prop(into)] on_change: Callback<Labels>,
) -> impl IntoView {
    let tick = |&label: &Label| {
        view! {
            <Checkbox
                name=format!("{name}.{label}")
                label=label.label()
                is_on=move || labels.get().has(label)
                on_change=move |is_on: bool| on_change.run(labels.get_untracked().with(label, is_on))
            />
        }
    };
    view! { <div class="labels">{Label::ALL.iter().map(tick).collect_view()}</div> }
}

#[component]
pub fn LabelMeanings() -> impl IntoView {
    let line = |label: &Label| view! { <span class="help">{format!("{}: {}", label.label(), label.meaning())}</span> };
    Label::ALL.iter().map(line).collect_view()
}
