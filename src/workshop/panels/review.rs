//! Lets the owner of a share choose the values that go as they are.

use std::ops::Range;

use broker_engine::{grouped, visible};
use broker_workshop::SharedValue;
use leptos::prelude::*;

use crate::{
    ui::{Callout, Checkbox, Code, Fold, Paged, Snapshot, Tone},
    workshop::stores::WorkshopShare,
};

/// Its children hand out the share, if there can be one.
#[component]
pub fn ShareReview(share: WorkshopShare, children: ChildrenFn) -> impl IntoView {
    // Without what is sent for each, which a tick changes: nothing may be rebuilt under the hand.
    let listed = Memo::new(move |_| {
        let line = |SharedValue { text, what, .. }: &SharedValue| (text.clone(), what.clone());
        share.shared.read().iter().flat_map(|shared| &shared.values).map(line).collect::<Vec<_>>()
    });
    let error = Memo::new(move |_| share.shared.read().as_ref().err().map(|error| error.message()));
    let why_not = move || error.get().map(|words| view! { <Callout tone=Tone::Wary>{words}</Callout> });
    view! {
        <Snapshot of=move || listed.get() let:values>{(!values.is_empty()).then(|| view! { <Values share values /> })}</Snapshot>
        <Show when=move || share.shared.read().as_ref().is_ok_and(|shared| !shared.has_same_score)>
            <Callout tone=Tone::Wary>"With placeholders, one of your places matches other targets, so the score differs from yours."</Callout>
        </Show>
        <Show when=move || error.read().is_none() fallback=why_not>{children()}</Show>
    }
}

/// Each value is its text, and what it is.
#[component]
fn Values(share: WorkshopShare, values: Vec<(String, String)>) -> impl IntoView {
    let (count, values) = (values.len(), StoredValue::new(values));
    let summary = move || {
        let chosen = values.read_value().iter().filter(|(text, _)| share.chosen.read().contains(text)).count();
        format!("Choose values to send: {} of {}", grouped(chosen as u64), grouped(count as u64))
    };
    let page = move |shown: Range<usize>| {
        let line = |(index, (text, what)): (usize, &(String, String))| {
            view! { <ValueLine share index text=text.clone() what=what.clone() /> }
        };
        let lines = values.read_value().iter().enumerate().take(shown.end).skip(shown.start).map(line).collect_view();
        view! { <ul class="lines values">{lines}</ul> }.into_any()
    };
    view! {
        <p>
            "Others get the names of tools and arguments, and what the tool lists say. Each value becomes a placeholder, such as "
            <code translate="no">"folder-1/file-2"</code> ", unless you tick it below."
        </p>
        <Fold summary=Signal::derive(summary)><Paged count draw=page /></Fold>
    }
}

#[component]
fn ValueLine(share: WorkshopShare, index: usize, text: String, what: String) -> impl IntoView {
    let (label, text) = (visible(&text).into_owned(), StoredValue::new(text));
    let is_on = move || share.chosen.read().contains(&*text.read_value());
    let choose = move |is_on: bool| {
        share.chosen.update(|chosen| {
            _ = if is_on { chosen.insert(text.get_value()) } else { chosen.remove(&*text.read_value()) }
        });
    };
    let sent = Memo::new(move |_| {
        share
            .shared
            .read()
            .as_ref()
            .ok()
            .and_then(|shared| Some(shared.values.get(index)?.sent.clone()))
            .unwrap_or_default()
    });
    let fate = move || match sent.get() {
        sent if sent.is_empty() => " is left out".into_any(),
        sent if sent == *text.read_value() => " goes as it is".into_any(),
        _ => view! { " goes as " <Code text=sent /> }.into_any(),
    };
    view! {
        <li>
            <div translate="no"><Checkbox name="shared_value" label is_on on_change=choose /></div>
            <div class="help"><span class="tag">{visible(&what).into_owned()}</span> <span>{fate}</span></div>
        </li>
    }
}
