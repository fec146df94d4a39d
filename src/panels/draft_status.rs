use leptos::prelude::*;

use crate::{
    state::{Draft, Navigation, Saved},
    ui::{Button, Callout, Text, Tone},
};

/// Says when the browser is not keeping a draft, and offers to undo whatever last destroyed part of it.
#[component]
pub fn DraftStatus<T: Saved>(draft: Draft<T>, #[prop(optional)] advice: &'static str) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let undo = move || {
        draft.undo();
        // Any news was of what has just been taken back.
        navigation.notice.clear();
    };
    view! {
        <div class="draft-status" aria-live="polite">
            <Show when=move || !draft.is_kept()>
                <Callout tone=Tone::Bad>
                    {format!("This browser blocks storage, or is full, so this is lost if you reload or close the page. {advice}")}
                </Callout>
            </Show>
            <Show when=move || draft.last_destroyed().is_some()>
                <div class="callout undo" data-part="undo">
                    <Text text=move || draft.last_destroyed().unwrap_or_default() />
                    <Button on_press=undo>"Undo"</Button>
                </div>
            </Show>
            <Show when=move || draft.last_undone().is_some()>
                <p class="soft" data-part="undone"><Text text=move || format!("Undone: “{}”", draft.last_undone().unwrap_or_default()) /></p>
            </Show>
        </div>
    }
}
