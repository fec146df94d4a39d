use crate::{
    state::{Draft, Saved, Slot},
    ui::{Button, Callout, Text, Tone, prelude::*},
};

/// Says when the browser is not keeping a draft, and offers to undo whatever last destroyed part of it.
#[component]
pub fn DraftStatus<T: Saved>(draft: Draft<T>, #[prop(optional)] advice: &'static str) -> impl IntoView {
    view! { <SlotStatus slot_of_draft=draft.slot() on_undo=move || draft.undo() advice /> }
}

#[component]
fn SlotStatus(slot_of_draft: Slot, #[prop(into)] on_undo: Callback<()>, advice: &'static str) -> impl IntoView {
    view! {
        <div class="draft-status" aria-live="polite">
            <Show when=move || !slot_of_draft.is_kept()>
                <Callout tone=Tone::Bad>
                    {format!("This browser blocks storage, or is full, so this is lost if you reload or close the page. {advice}")}
                </Callout>
            </Show>
            <Show when=move || slot_of_draft.last_destroyed().is_some()>
                <div class="callout undo">
                    <Text text=move || slot_of_draft.last_destroyed().unwrap_or_default() />
                    <Button on_press=on_undo>"Undo"</Button>
                </div>
            </Show>
        </div>
    }
}
