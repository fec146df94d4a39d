//! What every slide has: a screen to fit, and the ways on.

use leptos::{html, prelude::*};

use crate::{
    browser::projector,
    navigation::Navigation,
    ui::{Button, Look, Text},
};

/// A clicker's "forward" reveals, and then goes on. Its "back" hides, and then goes back.
#[component]
pub fn Slide(
    /// Whether there is an answer still to show.
    #[prop(into)]
    is_hidden: Signal<bool>,
    #[prop(into)] on_reveal: Callback<bool>,
    /// Goes to the next slide, or else to the one before.
    #[prop(into)]
    on_turn: Callback<bool>,
    /// Whether it has an answer at all.
    #[prop(into, default = true.into())]
    has_answer: Signal<bool>,
    #[prop(into)] buttons: ViewFnOnce,
    children: Children,
) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let step = move |is_forwards: bool| match has_answer.get_untracked() && is_hidden.get_untracked() == is_forwards {
        true => on_reveal.run(is_forwards),
        false => on_turn.run(is_forwards),
    };
    projector::on_clicker(step);
    let (screen, slide) = (NodeRef::<html::Div>::new(), NodeRef::<html::Div>::new());
    Effect::new(move || {
        if let Some((slide, screen)) = slide.get().zip(screen.get()) {
            projector::keep_fitted(&slide, &screen);
        }
    });
    view! {
        <div class="screen" node_ref=screen><div class="slide" node_ref=slide data-part="slide">{children()}</div></div>
        <div class="bar remote">
            <Button look=Look::Quiet on_press=move || navigation.stop_presenting()>"Stop presenting"</Button>
            {buttons.run()}
            <Button on_press=move || step(false)>"Back"</Button>
            <Button look=Look::Main on_press=move || step(true) is_deliberate=true>
                <Text text=move || if has_answer.get() && is_hidden.get() { "Reveal" } else { "Next" } />
            </Button>
        </div>
    }
}
