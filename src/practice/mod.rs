//! The Practice view: a path for someone alone, or an instructor's exercise.

mod attempt;
mod challenge;
mod exercise;
mod hand_in;
mod lms;
mod overview;
pub mod start_here;
pub mod stores;
pub mod task;

use broker_engine::InputError;
use broker_teaching::{Challenges, Exercise};
use leptos::prelude::*;

use self::{
    challenge::ChallengePage,
    exercise::ExercisePage,
    overview::Overview,
    start_here::StartHereStep,
    stores::{AnswerKeys, OpenedExercises},
    task::opening::OpeningTasks,
};
use crate::{
    navigation::{BadLink, Navigation},
    ui::Snapshot,
};

pub fn provide_stores() {
    provide_context(AnswerKeys::default());
    provide_context(OpenedExercises::new());
}

#[component]
pub fn Practice() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let named = move || {
        let route = navigation.route();
        (route.exercise.clone(), route.challenge.clone())
    };
    let page = |named: (Option<String>, Option<String>)| {
        let opened = match named {
            (Some(packed), _) => {
                Exercise::from_link_value(&packed).map(|exercise| view! { <OpeningExercise exercise /> }.into_any())
            }
            (_, Some(id)) => Challenges::find(&id).map(|challenge| view! { <ChallengePage challenge /> }.into_any()),
            _ => Ok(view! { <Overview /> }.into_any()),
        };
        opened.unwrap_or_else(refusal)
    };
    let start = Memo::new(move |_| navigation.route().start.filter(|_| named() == (None, None)));
    let other_pages = move || view! { <div class="reading"><Snapshot of=named children=page /></div> };
    view! {
        <Show when=move || start.read().is_some() fallback=other_pages>
            <Snapshot of=move || start.get() let:step>{step.map(|step| view! { <StartHereStep step /> })}</Snapshot>
        </Show>
    }
}

/// Shows progress until the exercise's tasks are open.
#[component]
fn OpeningExercise(exercise: Exercise) -> impl IntoView {
    let (keys, exercise) = (expect_context::<AnswerKeys>(), StoredValue::new(exercise));
    let page = move |is_ready: bool| match is_ready.then(|| keys.open_tasks(&exercise.read_value())) {
        None => view! { <OpeningTasks /> }.into_any(),
        Some(Ok(open_tasks)) => view! { <ExercisePage exercise=exercise.get_value() open_tasks /> }.into_any(),
        Some(Err(error)) => refusal(error),
    };
    view! { <Snapshot of=move || keys.are_ready(&exercise.read_value()) children=page /> }
}

fn refusal(error: InputError) -> AnyView {
    view! { <BadLink error /> <Overview /> }.into_any()
}
