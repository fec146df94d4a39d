use leptos::prelude::*;

use super::{all, text, unique_id, when};
use crate::browser;

pub fn block(class: &'static str, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    block_of(class, all(children))
}

fn block_of(class: &'static str, children: AnyView) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn para(class: &'static str, content: AnyView) -> AnyView {
    view! { <p class=class>{content}</p> }.into_any()
}

pub fn plain(words: &str) -> AnyView {
    para("", text(words))
}

pub fn soft(words: &str) -> AnyView {
    para("soft", text(words))
}

pub fn span(class: &'static str, words: &str) -> AnyView {
    let words = words.to_owned();
    view! { <span class=class>{words}</span> }.into_any()
}

/// A paragraph that starts with a few words in bold.
pub fn lead(label: &str, content: AnyView) -> AnyView {
    para("", all([span("strong", label), text(" "), content]))
}

pub fn subheading(words: &str) -> AnyView {
    let words = words.to_owned();
    view! { <h3>{words}</h3> }.into_any()
}

pub fn card(class: &'static str, title: &str, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    card_with(class, text(title), all(children))
}

pub fn card_with(class: &'static str, title: AnyView, children: AnyView) -> AnyView {
    view! { <section class=format!("card {class}")><h2>{title}</h2>{children}</section> }.into_any()
}

pub fn list(class: &'static str, items: impl IntoIterator<Item = AnyView>) -> AnyView {
    list_of(class, &mut items.into_iter())
}

fn list_of(class: &'static str, items: &mut dyn Iterator<Item = AnyView>) -> AnyView {
    let items = all(items.map(|item| view! { <li>{item}</li> }.into_any()));
    view! { <ul class=class>{items}</ul> }.into_any()
}

/// Terms beside their values.
pub fn facts(pairs: Vec<(&str, AnyView)>) -> AnyView {
    block("facts", pairs.into_iter().map(|(term, value)| block("fact", [span("soft", term), block("", [value])])))
}

/// The first cell of each row is its heading. A wide table scrolls, by keyboard too.
pub fn table(class: &'static str, label: &str, headings: Vec<AnyView>, rows: Vec<AnyView>) -> AnyView {
    let headings = all(headings.into_iter().map(|heading| view! { <th scope="col">{heading}</th> }.into_any()));
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label=label.to_owned()>
            <table class=class><thead><tr>{headings}</tr></thead><tbody>{all(rows)}</tbody></table>
        </div>
    }
    .into_any()
}

pub fn row(result: Option<&'static str>, heading: AnyView, cells: Vec<AnyView>) -> AnyView {
    let cells = all(cells.into_iter().map(|cell| view! { <td>{cell}</td> }.into_any()));
    view! { <tr data-result=result><th scope="row">{heading}</th>{cells}</tr> }.into_any()
}

/// A part that opens on request. Its content is first drawn then, so a closed one costs nothing.
pub fn disclosure(summary: AnyView, is_open: RwSignal<bool>, draw: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    disclosure_of(summary, is_open, when(move || is_open.get(), draw))
}

pub fn disclosure_of(summary: AnyView, is_open: RwSignal<bool>, content: AnyView) -> AnyView {
    view! {
        <details prop:open=move || is_open.get() on:toggle=move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))>
            <summary>{summary}</summary>
            {content}
        </details>
    }
    .into_any()
}

pub fn dialog(title: &'static str, is_open: RwSignal<bool>, draw: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    dialog_of(title, is_open, when(move || is_open.get(), draw))
}

fn dialog_of(title: &'static str, is_open: RwSignal<bool>, content: AnyView) -> AnyView {
    let id = unique_id();
    let own_id = id.clone();
    super::effect(move || browser::set_modal(&own_id, is_open.get()));
    let heading = block(
        "dialog-head",
        [view! { <h2>{title}</h2> }.into_any(), super::button("Close", "", move || is_open.set(false))],
    );
    view! { <dialog id=id aria-label=title on:close=move |_: web_sys::Event| is_open.set(false)>{heading}{content}</dialog> }.into_any()
}

/// A region whose changes a screen reader announces.
pub fn announced(content: AnyView) -> AnyView {
    view! { <div aria-live="polite">{content}</div> }.into_any()
}

/// A place that `browser::focus` can move to.
pub fn landing(id: &str, content: AnyView) -> AnyView {
    view! { <div id=id.to_owned() class="landing" tabindex="-1">{content}</div> }.into_any()
}

pub fn progress_bar(label: &str, done: u64, total: u64) -> AnyView {
    view! { <progress aria-label=label.to_owned() value=done.to_string() max=total.max(1).to_string()></progress> }
        .into_any()
}

/// 1234567 as 1,234,567.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
