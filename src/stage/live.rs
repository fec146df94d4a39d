//! The stage of the request that someone is changing.

use broker_engine::Gate;
use broker_stage::{Scene, Withheld};
use leptos::prelude::*;

use super::{
    explain::ExplainGates,
    job::Showing,
    plates::{AnswerKey, Plates},
};
use crate::request::LiveRequest;

impl Showing {
    /// With `compares`, the naive agent plays beside the job even while nothing goes wrong.
    pub fn of_request(request: LiveRequest, compares: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self::new(move || {
            let scene = Scene::of(request.played.read().record.clone());
            match request.is_valid() {
                false => Scene { withheld: Withheld::Answer, ..scene },
                true if compares() => scene.with_naive_agent(),
                true => scene,
            }
        })
    }
}

/// All sixteen gates, where no stage has room for them.
#[component]
pub fn GateBoard(
    showing: Showing,
    #[prop(optional)] has_stage: bool,
    #[prop(optional)] has_incidents: bool,
) -> impl IntoView {
    view! {
        <section class="gate-board" aria-label="Gates">
            <div class="bar">
                <h2>"Gates"</h2>
                <p class="hint">"Press one to switch it off."</p>
                <ExplainGates has_incidents />
            </div>
            <Plates picture=showing.picture gates=Gate::ALL.to_vec() can_switch=true are_a_copy=has_stage />
            <AnswerKey />
        </section>
    }
}
