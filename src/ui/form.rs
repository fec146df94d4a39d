//! A form marks every mistake at its field. A mistake finds its field by name.

use broker_engine::{InputError, counted};
use leptos::{context::Provider, prelude::*};

use super::{
    button::{Button, Look},
    text::Snapshot,
};
use crate::browser::focus;

#[derive(Clone, Copy)]
struct Mistakes(Signal<Vec<InputError>>);

/// Shows each mistake at the field inside it whose name is the mistake's place.
#[component]
pub fn Form(#[prop(into)] mistakes: Signal<Vec<InputError>>, children: Children) -> impl IntoView {
    view! { <Provider value=Mistakes(mistakes)>{children()}</Provider> }
}

/// The message for the field with this name, which is empty while there is no mistake.
pub(super) fn message_at(name: String) -> Memo<String> {
    let form = use_context::<Mistakes>();
    Memo::new(move |_| {
        let at_field = |Mistakes(all)| all.read().iter().find(|mistake| mistake.place() == name).map(message);
        form.and_then(at_field).unwrap_or_default()
    })
}

fn message(mistake: &InputError) -> String {
    let message = mistake.message();
    let mut letters = message.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// What is left to mend, each with a way to its field.
#[component]
pub fn MistakeList(
    #[prop(into)] mistakes: Signal<Vec<InputError>>,
    /// The words for a place that has a field.
    #[prop(into)]
    label_of: Callback<String, Option<String>>,
) -> impl IntoView {
    const MOST_LISTED: usize = 20;
    let line = move |mistake: &InputError| {
        let place = mistake.place().to_owned();
        let link = label_of.run(place.clone()).map(|label| {
            view! {
                <Button look=Look::Quiet on_press=move || focus::lead_to_field(&place)>
                    {label}
                </Button>
            }
        });
        view! { <li>{link} <span>{message(mistake)}</span></li> }
    };
    view! {
        <Snapshot of=move || mistakes.get() let:mistakes>
            {(!mistakes.is_empty())
                .then(|| {
                    view! {
                        <div class="callout bad mistakes">
                            <p class="strong">{format!("{} to mend", counted(mistakes.len(), "thing"))}</p>
                            <ul>{mistakes.iter().take(MOST_LISTED).map(line).collect_view()}</ul>
                        </div>
                    }
                })}
        </Snapshot>
    }
}
