//! Text that stays true in a translated page.
//!
//! Leptos updates a text node in place, and a browser's translator swaps that node out. So whatever changes goes
//! through one of these components, which each replace the whole content of an element of their own.

use broker_engine::{Part, Sentence, visible};
use html_escape::encode_text;
use leptos::{either::Either, prelude::*};

use super::glossary::Glossary;

/// Words that change.
#[component]
pub fn Text(#[prop(into)] text: Signal<String>, #[prop(optional)] class: &'static str) -> impl IntoView {
    let glossary = Glossary::here();
    let text = Memo::new(move |_| glossary.say(&visible(&text.read())));
    view! { <span class=class prop:textContent=move || text.get()></span> }
}

/// A name or a value, which a translator must leave alone.
#[component]
pub fn Code(#[prop(into)] text: Signal<String>) -> impl IntoView {
    let markup = Memo::new(move |_| markup_of_name(&text.read()));
    view! { <code translate="no" inner_html=move || markup.get()></code> }
}

/// A long name, such as an address, may break between its parts rather than in the middle of one.
fn markup_of_name(name: &str) -> String {
    const LONGEST_UNBROKEN: usize = 14;
    let escaped = encode_text(&visible(name)).into_owned();
    if name.len() <= LONGEST_UNBROKEN {
        escaped
    } else {
        Vec::from_iter(escaped.split_inclusive(['/', '.', '_'])).join("<wbr>")
    }
}

/// A sentence with names and values in it. It is replaced whole, since a translator also reorders its parts.
#[component]
pub fn Words(#[prop(into)] sentence: Signal<Sentence>, #[prop(optional)] class: &'static str) -> impl IntoView {
    let glossary = Glossary::here();
    // An effect can miss a change of one memo that it reads after another, derived from it. A memo misses none.
    let markup = Memo::new(move |_| markup(&sentence.read(), glossary));
    view! { <span class=class inner_html=move || markup.get()></span> }
}

fn markup(sentence: &Sentence, glossary: Glossary) -> String {
    let part = |part: &Part| match part {
        Part::Words(words) => encode_text(&glossary.say(&visible(words))).into_owned(),
        Part::Quoted(value) => format!("<code translate=\"no\">{}</code>", markup_of_name(value)),
    };
    sentence.parts().iter().map(part).collect()
}

/// Elements that are drawn for one value, and replaced when it changes. Keep outside it the inputs that change it.
#[component(transparent)]
pub fn Snapshot<T, V>(
    of: impl Fn() -> T + Send + Sync + 'static,
    children: impl Fn(T) -> V + Send + 'static,
) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
    V: IntoView + 'static,
{
    let (value, mut is_left) = (Memo::new(move |_| of()), false);
    move || {
        let value = value.get();
        let drawn = untrack(|| children(value).into_any());
        // Changing sides makes Leptos mount new elements, rather than patch the old ones' text.
        is_left = !is_left;
        if is_left { Either::Left(drawn) } else { Either::Right(drawn) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_sentence_becomes_markup() {
        let sentence = Sentence::fill("{x} is `{x}`", &[("x", "<b>&".into())]);
        assert_eq!(
            markup(&sentence, Glossary::default()),
            "&lt;b&gt;&amp; is <code translate=\"no\">&lt;b&gt;&amp;</code>"
        );
    }
}
