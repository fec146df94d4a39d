//! A weakened broker must never pass for the real one.

use broker_engine::{Gate, listed};
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    request::LiveRequest,
    ui::{Button, Text},
};

/// While any gate is off: which ones, what the whole broker says, and one press to restore them.
#[component]
pub fn Weakened(
    /// The gates belong to a task, and are not the trainee's to restore.
    #[prop(optional)]
    is_fixed: bool,
) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let without = request.without;
    let whole = move || {
        let verdict = request.decision.read().as_ref().map(|decision| decision.whole_verdict);
        verdict.map(|verdict| format!("The whole broker says: {}.", verdict.label())).unwrap_or_default()
    };
    let restore = move || {
        request.restore_gates();
        focus::lead_to(".verdict", Align::Nearest);
    };
    view! {
        <Show when=move || !without.read().is_empty()>
            <div class="weakened" data-part="weakened">
                <p><b>"Weakened broker: "</b> <Text text=move || gates_off(&without.read()) /> " " <Text class="strong" text=whole /></p>
                {(!is_fixed).then(|| view! { <Button on_press=restore>"Restore every gate"</Button> })}
            </div>
        </Show>
    }
}

pub fn gates_off(without: &[Gate]) -> String {
    const MOST_NAMED: usize = 4;
    match without {
        [gate] => format!("{} is off.", gate.label()),
        _ if without.len() > MOST_NAMED => format!("{} gates are off.", without.len()),
        _ => format!("{} are off.", listed(without.iter().map(|gate| gate.label()))),
    }
}
