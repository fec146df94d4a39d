//! The Explain button beside the gates.

use broker_engine::{Decision, Gate};
use broker_stage::Group;
use leptos::prelude::*;

use crate::{
    navigation::{Navigation, View},
    request::LiveRequest,
    ui::{Button, Dialog, Lead, Look},
};

#[component]
pub fn ExplainGates(
    /// Whether this view can show a gate's incident. A slide or a task cannot, and explains where it stands.
    has_incidents: bool,
) -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let is_open = RwSignal::new(false);
    let open_incident = move || {
        let first_failure =
            |decision: &Decision| decision.main_cause().or(decision.failures().next()).map(|result| result.gate);
        let gate = request.decision.read().as_ref().and_then(first_failure).unwrap_or(Gate::Scope);
        navigation.go(|route| (route.view, route.incident) = (View::Decide, Some(gate)));
    };
    let meaning = |gate: Gate| view! { <Lead words=format!("{}.", gate.label())>{gate.passes_when()}</Lead> };
    let group = move |group: &Group| view! { <h3>{group.question()}</h3> {group.gates().map(meaning).collect_view()} };
    view! {
        <div class="explain">
            <Button look=Look::Quiet on_press=move || if has_incidents { open_incident() } else { is_open.set(true) }>"Explain"</Button>
            <Show when=move || is_open.get()>
                <Dialog title="When each gate passes" on_close=move || is_open.set(false)>{Group::ALL.iter().map(group).collect_view()}</Dialog>
            </Show>
        </div>
    }
}
