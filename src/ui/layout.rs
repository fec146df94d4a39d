use leptos::prelude::*;

use super::{IntoNode, Node, all, text, unique_id, when};
use crate::browser;

pub fn block(class: &'static str, children: impl IntoIterator<Item = Node>) -> Node {
    block_of(class, all(children))
}

fn block_of(class: &'static str, children: Node) -> Node {
    view! { <div class=class>{children}</div> }.node()
}

pub fn para(class: &'static str, content: Node) -> Node {
    view! { <p class=class>{content}</p> }.node()
}

pub fn plain(words: &str) -> Node {
    para("", text(words))
}

pub fn soft(words: &str) -> Node {
    para("soft", text(words))
}

pub fn span(class: &'static str, words: &str) -> Node {
    let words = words.to_owned();
    view! { <span class=class>{words}</span> }.node()
}

/// A paragraph that starts with a few words in bold.
pub fn lead(label: &str, content: Node) -> Node {
    para("", all([span("strong", label), text(" "), content]))
}

pub fn subheading(words: &str) -> Node {
    let words = words.to_owned();
    view! { <h3>{words}</h3> }.node()
}

pub fn card(class: &'static str, title: &str, children: impl IntoIterator<Item = Node>) -> Node {
    card_with(class, text(title), all(children))
}

pub fn card_with(class: &'static str, title: Node, children: Node) -> Node {
    view! { <section class=format!("card {class}")><h2>{title}</h2>{children}</section> }.node()
}

pub fn list(class: &'static str, items: impl IntoIterator<Item = Node>) -> Node {
    list_of(class, all(items.into_iter().map(list_item)))
}

fn list_item(item: Node) -> Node {
    view! { <li>{item}</li> }.node()
}

fn list_of(class: &'static str, items: Node) -> Node {
    view! { <ul class=class>{items}</ul> }.node()
}

/// Terms beside their values.
pub fn facts(pairs: Vec<(&str, Node)>) -> Node {
    block("facts", pairs.into_iter().map(|(term, value)| block("fact", [span("soft", term), block("", [value])])))
}

/// The first cell of each row is its heading. A wide table scrolls, by keyboard too.
pub fn table(class: &'static str, label: &str, headings: Vec<Node>, rows: Vec<Node>) -> Node {
    let headings = all(headings.into_iter().map(|heading| view! { <th scope="col">{heading}</th> }.node()));
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label=label.to_owned()>
            <table class=class><thead><tr>{headings}</tr></thead><tbody>{all(rows)}</tbody></table>
        </div>
    }
    .node()
}

pub fn row(result: Option<&'static str>, heading: Node, cells: Vec<Node>) -> Node {
    let cells = all(cells.into_iter().map(|cell| view! { <td>{cell}</td> }.node()));
    view! { <tr data-result=result><th scope="row">{heading}</th>{cells}</tr> }.node()
}

/// A part that opens on request. Its content is first drawn then, so a closed one costs nothing.
pub fn disclosure(summary: Node, is_open: RwSignal<bool>, draw: impl Fn() -> Node + Send + 'static) -> Node {
    disclosure_of(summary, is_open, when(move || is_open.get(), draw))
}

pub fn disclosure_of(summary: Node, is_open: RwSignal<bool>, content: Node) -> Node {
    view! {
        <details prop:open=move || is_open.get() on:toggle=move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))>
            <summary>{summary}</summary>
            {content}
        </details>
    }
    .node()
}

pub fn dialog(title: &'static str, is_open: RwSignal<bool>, draw: impl Fn() -> Node + Send + 'static) -> Node {
    dialog_of(title, is_open, when(move || is_open.get(), draw))
}

fn dialog_of(title: &'static str, is_open: RwSignal<bool>, content: Node) -> Node {
    let id = unique_id();
    let own_id = id.clone();
    super::effect(move || browser::set_modal(&own_id, is_open.get()));
    let heading = block(
        "dialog-head",
        [view! { <h2>{title}</h2> }.node(), super::button("Close", "", move || is_open.set(false))],
    );
    view! { <dialog id=id aria-label=title on:close=move |_: web_sys::Event| is_open.set(false)>{heading}{content}</dialog> }.node()
}

/// A region whose changes a screen reader announces.
pub fn announced(content: Node) -> Node {
    view! { <div aria-live="polite">{content}</div> }.node()
}

/// A place that `browser::focus` can move to.
pub fn landing(id: &str, content: Node) -> Node {
    view! { <div id=id.to_owned() class="landing" tabindex="-1">{content}</div> }.node()
}

pub fn progress_bar(label: &str, done: u64, total: u64) -> Node {
    view! { <progress aria-label=label.to_owned() value=done.to_string() max=total.max(1).to_string()></progress> }
        .node()
}

/// 1234567 as 1,234,567.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
