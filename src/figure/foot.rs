//! Under a figure: Reset, and the way to the full lab.

use leptos::prelude::*;

use crate::{
    browser::{self, Home, frame},
    navigation::{FullLabElsewhere, Navigation, Panel, ReadyFigure, Shown, View},
    ui::{Button, Fold, Look, ReadOnlyText},
};

#[component]
pub fn Foot(shown: Shown, #[prop(into)] on_reset: Callback<()>) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let subject = match shown.figure {
        Some(ReadyFigure::Quarantine) => Some(Panel::Quarantine),
        _ => shown.panels.iter().copied().find(|panel| panel.view() != View::Decide),
    };
    let shows_a_trace = shown.has(Panel::Trace);
    let page = use_context().map_or_else(|| Home::here().unwrap_or_default().page, |FullLabElsewhere(page)| page);
    // A browser lets no framed page on disk open another.
    let is_blocked = page.starts_with("file:") && frame::is_framed();
    let address = Memo::new(move |_| {
        let mut address = navigation.shared(subject.map_or(View::Decide, Panel::view));
        // The theme is the article's. In the full lab, the reader's own choice holds.
        address.route.theme = None;
        if subject == Some(Panel::Kit) {
            address.state = navigation.address().state;
        }
        if let Some(section @ (Panel::Steps | Panel::Matrix | Panel::Kit)) = subject {
            address.route.topic = Some(section.id().into());
        }
        if shows_a_trace {
            address.route.trace.get_or_insert(1);
        }
        format!("{page}#{address}")
    });
    // A sandbox may block the link and not say so. Only then is its address shown.
    let shows_address = RwSignal::new(false);
    let follow = move |click: leptos::ev::MouseEvent| {
        click.prevent_default();
        shows_address.set(is_blocked || !browser::open_in_new_tab(&address.get()));
    };
    view! {
        <div class="figure-foot" data-part="figure-foot">
            <div class="bar">
                <Button look=Look::Quiet on_press=on_reset>"Reset"</Button>
                <a href=move || address.get() target="_blank" on:click=follow>"Open the full lab"</a>
                <Show when=move || is_blocked || shows_address.get()>
                    <Fold summary="Link as text" is_open=shows_address>
                        <ReadOnlyText name="link" label="This page may not open the full lab. Copy its address into a new tab" text=address />
                    </Fold>
                </Show>
                <span class="soft">"A teaching model with synthetic data."</span>
            </div>
        </div>
    }
}
