//! What the ready figures share.

use broker_engine::{Edit, Fault, State};
use leptos::prelude::*;

use crate::{
    request::{LiveRequest, RunInput},
    stage::job::{Showing, Stage},
    ui::{Button, Look, Text},
};

/// One thing that a reader can pick, and where it leads.
pub struct Pick {
    pub label: String,
    pub input: RunInput,
}

impl Pick {
    pub fn of(label: impl Into<String>, state: State) -> Self {
        Self { label: label.into(), input: state.into() }
    }

    pub fn edited(label: impl Into<String>, state: &State, edit: Edit) -> Option<Self> {
        Some(Self::of(label, state.clone().with(&[edit]).ok()?))
    }

    pub fn with_faults(label: &str, state: &State, faults: &[Fault]) -> Self {
        Self { label: label.into(), input: RunInput { state: state.clone(), faults: faults.into() } }
    }
}

#[component]
pub fn Chips(question: &'static str, children: Children) -> impl IntoView {
    view! { <div class="chips" role="group" aria-label=question><Text class="asked" text=question /> {children()}</div> }
}

#[component]
pub fn Chip(
    #[prop(into)] label: String,
    #[prop(into)] is_chosen: Signal<bool>,
    #[prop(into)] on_press: Callback<()>,
    #[prop(optional)] is_name: bool,
) -> impl IntoView {
    view! { <Button look=Look::Choice is_pressed=is_chosen on_press><span translate=is_name.then_some("no")><Text text=label /></span></Button> }
}

/// Each pick replaces the figure's request.
#[component]
pub fn Picks(
    question: &'static str,
    picks: Vec<Pick>,
    /// Their labels are names, which a translator must leave alone.
    #[prop(optional)]
    are_names: bool,
) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let chip = move |Pick { label, input }| {
        let input = StoredValue::new(input);
        view! { <Chip label is_name=are_names is_chosen=move || request.is_at(&input.read_value()) on_press=move || request.jump_to(input.get_value()) /> }
    };
    view! { <Chips question>{picks.into_iter().map(chip).collect_view()}</Chips> }
}

/// The request's stage, without its plates and its evidence.
#[component]
pub fn BriefStage() -> impl IntoView {
    view! { <Stage showing=Showing::of_request(expect_context(), || false) is_brief=true /> }
}
