//! The Practice view: a path for someone alone, or an instructor's exercise.

mod approver;
mod challenge;
mod exercise;
mod keys;
mod lms;
mod missing_gate;
mod overview;
mod policy;
mod prediction;
mod repair;
mod situation;
mod task;
mod work;

use broker_engine::InputError;
use broker_teaching::{Challenges, Exercise};
pub use challenge::ChallengeFigure;
pub use keys::{Keys, KeysProgress};
use leptos::prelude::*;
pub use situation::Situation;
pub use task::Feedback;
pub use work::{LastExercise, add_progress};

use self::{challenge::ChallengePage, exercise::ExercisePage, overview::Overview};
use crate::{
    shell::BadLink,
    state::{Place, View},
    ui::Snapshot,
};

#[component]
pub fn Practice() -> impl IntoView {
    let place = expect_context::<Place>();
    let named = move || {
        let route = place.route();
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
    view! { <div class="reading"><Snapshot of=named children=page /></div> }
}

/// Shows progress until the exercise's tasks are open.
#[component]
fn OpeningExercise(exercise: Exercise) -> impl IntoView {
    let (keys, exercise) = (Keys::open(), StoredValue::new(exercise));
    let page = move |is_ready: bool| match is_ready.then(|| keys.puzzles(&exercise.read_value())) {
        None => view! { <KeysProgress /> }.into_any(),
        Some(Ok(puzzles)) => view! { <ExercisePage exercise=exercise.get_value() puzzles /> }.into_any(),
        Some(Err(error)) => refusal(error),
    };
    view! { <Snapshot of=move || keys.are_ready(&exercise.read_value()) children=page /> }
}

fn refusal(error: InputError) -> AnyView {
    view! { <BadLink error /> <Overview /> }.into_any()
}

/// Goes to a challenge, to an exercise or, with neither, to the overview.
fn go_to(place: Place, challenge: Option<&str>, exercise: Option<String>) {
    place.go(|route| {
        (route.view, route.challenge, route.exercise) = (View::Practice, challenge.map(Into::into), exercise);
        (route.attempt, route.task) = (Vec::new(), None);
        (route.section, route.trace) = (None, None);
    });
}

pub fn start_exercise(place: Place, exercise: &Exercise) {
    go_to(place, None, Some(exercise.to_link_value()));
}
