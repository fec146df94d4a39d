//! Shows each value that a share will hold, before there is anything to copy.

use std::ops::Range;

use broker_engine::{counted, visible};
use broker_workshop::SharedValue;
use leptos::prelude::*;

use crate::{
    state::WorkshopShare,
    ui::{Button, Callout, Checkbox, Fold, Look, Paged, Snapshot, Tone},
};

/// Its children, which hand out the share, appear once the values have been seen.
#[component]
pub fn ShareReview(share: WorkshopShare, children: ChildrenFn) -> impl IntoView {
    // A value stays in its list when it is ticked, so that nothing moves under the hand.
    let listed = Memo::new(move |earlier: Option<&Vec<SharedValue>>| {
        let now = share.shared.read().as_ref().map(|shared| shared.values.clone()).unwrap_or_default();
        let is_same = |earlier: &&Vec<SharedValue>| {
            earlier.iter().map(|value| &value.text).eq(now.iter().map(|value| &value.text))
        };
        earlier.filter(is_same).cloned().unwrap_or(now)
    });
    let lists = move |values: Vec<SharedValue>| {
        let (going, left_out): (Vec<_>, Vec<_>) = values.into_iter().partition(|value| value.goes);
        let summary = format!("Left out, since no rule reads them: {}", counted(left_out.len(), "value"));
        view! {
            <div role="group" aria-label="Values that go">
                <p>{format!("Whoever gets this can read these {}. Untick any, and a placeholder goes instead.", counted(going.len(), "value"))}</p>
                <Values share values=going />
            </div>
            {(!left_out.is_empty()).then(|| view! { <Fold summary><Values share values=left_out.clone() /></Fold> })}
        }
    };
    let is_reviewed = Memo::new(move |_| share.reviewed().is_some());
    let not_yet = move || {
        match share.shared.read().as_ref().err() {
        Some(error) => {
            let words = error.message();
            view! { <Callout tone=Tone::Wary>{words}</Callout> }.into_any()
        }
        None => view! { <div class="bar"><Button look=Look::Main on_press=move || share.confirm()>"Share these values"</Button></div> }.into_any(),
    }
    };
    view! {
        <Snapshot of=move || listed.get() let:values>{(!values.is_empty()).then(|| lists(values))}</Snapshot>
        <Show when=move || share.changes_the_score()>
            <Callout tone=Tone::Wary>"A rule reads a value that you have changed, so the score is no longer the same as yours."</Callout>
        </Show>
        <Show when=move || is_reviewed.get() fallback=not_yet>{children()}</Show>
    }
}

#[component]
fn Values(share: WorkshopShare, values: Vec<SharedValue>) -> impl IntoView {
    let count = values.len();
    let line = move |SharedValue { text, what, goes }: SharedValue| {
        let (label, text) = (visible(&text).into_owned(), StoredValue::new(text));
        let is_on = move || share.chosen.read().get(&*text.read_value()).copied().unwrap_or(goes);
        view! {
            <Checkbox name="shared_value" label is_on on_change=move |goes: bool| _ = share.chosen.write().insert(text.get_value(), goes)>
                <span class="tag">{visible(&what).into_owned()}</span>
            </Checkbox>
        }
    };
    let page = move |shown: Range<usize>| {
        let lines = values.get(shown).into_iter().flatten().cloned().map(line).collect_view();
        view! { <div class="values" translate="no">{lines}</div> }.into_any()
    };
    view! { <Paged count page_size=100 draw=page /> }
}
