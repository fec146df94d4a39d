use broker_teaching::NextStep;
use leptos::prelude::*;

use crate::{
    browser::focus,
    navigation::Navigation,
    request::{LiveRequest, RunInput},
    ui::{Button, Look, Text},
};

/// One question, the button that does what it asks, and the way back.
#[component]
pub fn NextStepBar() -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let next = Memo::new(move |_| NextStep::after(&request.played.read().record));
    let take = move |_| {
        let Some(NextStep { button, state, faults, .. }) = next.get() else { return };
        if *state.scenario() == *request.scenario.read() {
            request.press(&button, RunInput { state, faults });
        } else {
            navigation.move_on(RunInput { state, faults });
            focus::bring_into_sight(".planted");
        }
    };
    let words = move |part: fn(NextStep) -> String| move || next.get().map(part).unwrap_or_default();
    view! {
        <div class="next-step" data-part="next-step">
            <p class:absent=move || !request.is_valid()><Text text=words(|next| next.question) /></p>
            <Button look=Look::Quiet on_press=move || request.undo() is_disabled=move || !request.can_undo()>"Undo"</Button>
            <button type="button" class="main" class:absent=move || !request.is_valid() data-next="" on:click=take>
                <Text text=words(|next| next.button) />
            </button>
        </div>
    }
}
