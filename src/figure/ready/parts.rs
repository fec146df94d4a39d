//! What the ready figures share.

use std::str::FromStr;

use broker_engine::{Fault, State};
use leptos::prelude::*;

use crate::{
    browser::focus,
    navigation::Navigation,
    request::{LiveRequest, RunInput},
    stage::job::{Showing, Stage},
    ui::{Button, Look, Text},
};

/// One thing that a reader can pick, and where it leads.
#[derive(Clone, PartialEq)]
pub struct Pick {
    pub label: String,
    pub input: RunInput,
}

impl Pick {
    pub fn of(label: impl Into<String>, state: State) -> Self {
        Self { label: label.into(), input: state.into() }
    }

    pub fn with_faults(label: &str, state: &State, faults: &[Fault]) -> Self {
        Self { label: label.into(), input: RunInput { state: state.clone(), faults: faults.into() } }
    }
}

/// What the reader has chosen apart from the request. It is in the figure's link, so a snippet keeps it.
#[derive(Clone, Copy)]
pub struct ReadersChoice(Navigation);

impl ReadersChoice {
    pub fn here() -> Self {
        Self(expect_context())
    }

    pub fn get<T: FromStr>(self) -> Option<T> {
        self.0.route().choice.as_ref()?.parse().ok()
    }

    pub fn set(self, choice: Option<&str>) {
        self.0.edit(|route| route.choice = choice.map(Into::into));
    }
}

/// The figure's own request, for one that also offers some of the lab's. It follows every edit that leads to none of those.
pub fn own_request(is_the_labs: impl Fn(&RunInput, &RunInput) -> bool + Send + Sync + 'static) -> Memo<RunInput> {
    let request = expect_context::<LiveRequest>();
    Memo::new(move |own: Option<&RunInput>| {
        let now = RunInput { state: request.state.get(), faults: request.faults.get() };
        own.filter(|own| is_the_labs(own, &now)).cloned().unwrap_or(now)
    })
}

#[component]
pub fn Chips(question: &'static str, children: Children) -> impl IntoView {
    view! {
        <div class="chips" role="group" aria-label=question on:keydown=|event| focus::choose_by_arrow(&event)>
            <Text class="asked" text=question />
            {children()}
        </div>
    }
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

/// The picks follow the request, so that none undoes an edit which it is not about.
#[component]
pub fn Picks(
    question: &'static str,
    picks: impl Fn() -> Vec<Pick> + Send + Sync + 'static,
    /// Their labels are names, which a translator must leave alone.
    #[prop(optional)]
    are_names: bool,
    #[prop(optional, into)] on_pick: Option<Callback<()>>,
) -> impl IntoView {
    let (request, picks) = (expect_context::<LiveRequest>(), Memo::new(move |_| picks()));
    let chip = move |label: String| {
        let own = label.clone();
        let input =
            Memo::new(move |_| picks.read().iter().find(|pick| pick.label == own).map(|pick| pick.input.clone()));
        let is_chosen = move || input.read().as_ref().is_some_and(|input| request.is_at(input));
        let pick = move || {
            input.get().into_iter().for_each(|input| request.jump_to(input));
            on_pick.into_iter().for_each(|on_pick| on_pick.run(()));
        };
        view! { <Chip label is_name=are_names is_chosen on_press=pick /> }
    };
    let labels = move || Vec::from_iter(picks.read().iter().map(|pick| pick.label.clone()));
    view! { <Chips question><For each=labels key=Clone::clone children=chip /></Chips> }
}

/// The request's stage, without its plates and its evidence.
#[component]
pub fn BriefStage() -> impl IntoView {
    view! { <Stage showing=Showing::of_request(expect_context(), || false) is_brief=true /> }
}
