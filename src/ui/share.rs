//! Links and text that leave the page.

use std::sync::Arc;

use leptos::prelude::*;

use super::{
    Input, InputKind, IntoNode, Node, all, announced, block, button, grouped, live, live_text, nothing, para, text,
    when,
};
use crate::{
    browser::{self, address::Home},
    state::Page,
};

/// Many mail and chat programs cut longer links.
const LONGEST_SAFE_LINK: usize = 8_000;

fn anchor(address: String, opens_new_tab: bool, content: Node) -> Node {
    view! { <a href=address target=opens_new_tab.then_some("_blank")>{content}</a> }.node()
}

pub fn outside_link(label: &str, address: &str) -> Node {
    anchor(address.into(), true, text(label))
}

/// A link to another state. From an embed it opens the full lab, since the figure must stay what its author made.
pub fn state_link(page: Page, label: &str, fragment: &str) -> Node {
    anchor(format!("#{fragment}"), page.is_embed, text(label))
}

/// Copies the text, and writes how that went.
pub fn copy(content: String, outcome: RwSignal<String>) {
    browser::spawn(async move {
        let is_copied = browser::copy(&content).await;
        outcome.try_set(
            if is_copied { "Copied." } else { "This browser blocks copying. Select the text, and copy it by hand." }
                .into(),
        );
    });
}

/// Text to select or copy.
pub fn copyable(
    name: &str,
    label: &str,
    action: &str,
    outcome: RwSignal<String>,
    content: impl Fn() -> String + Send + Sync + 'static,
) -> Node {
    copyable_boxed(name, label, action, outcome, Arc::new(content))
}

fn copyable_boxed(
    name: &str,
    label: &str,
    action: &str,
    outcome: RwSignal<String>,
    content: Arc<dyn Fn() -> String + Send + Sync>,
) -> Node {
    let (shown, measured) = (content.clone(), content.clone());
    let warning = move || match measured().len() {
        ..=LONGEST_SAFE_LINK => nothing(),
        length => para(
            "notice",
            text(format!(
                "This is {} characters long. Above 8,000, some programs cut it short, so a file is safer.",
                grouped(length as u64)
            )),
        ),
    };
    all([
        Input::new(InputKind::ReadOnly, name, label, move || shown(), drop).draw("stacked"),
        block(
            "bar",
            [button(action, "", move || copy(content(), outcome)), announced(live_text(move || outcome.get()))],
        ),
        live(warning),
    ])
}

/// The address that shared links and snippets use.
pub fn published_at(page: Page) -> Node {
    let error = move || {
        let typed = page.published_at.read();
        (!typed.trim().is_empty() && Home::typed(&typed).is_none())
            .then(|| "Give the whole web address, such as https://example.org/lab/.".into())
    };
    let warning = "This copy of the lab is on your own computer, so links and snippets made from it are useless to others. Put it on a web site, and give that address here.";
    all([
        when(move || page.home().is_none_or(|home| home.is_local), move || para("notice", text(warning))),
        Input::new(
            InputKind::Text,
            "published_at",
            "Published at",
            move || page.published_at.get(),
            move |typed| page.publish_at(typed),
        )
        .error(error)
        .draw("stacked"),
    ])
}
