//! A state or an exercise, for a projector.

mod exercise;
mod slide;
mod state;

use broker_teaching::{Challenges, Exercise};
use leptos::prelude::*;

use self::{
    exercise::ExerciseSlides,
    state::{RequestSlide, TicketSlide},
};
use crate::{
    navigation::{BadLink, Navigation, View},
    ui::Snapshot,
};

#[derive(Clone, PartialEq)]
enum Subject {
    Request,
    Ticket,
    Exercise(String),
    Challenge(String),
}

#[component]
pub fn Present() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let subject = move || {
        let route = navigation.route();
        match (route.view, route.exercise.clone(), route.challenge.clone()) {
            (View::Practice | View::Teach, Some(value), _) => Subject::Exercise(value),
            (View::Practice, _, Some(id)) => Subject::Challenge(id),
            (View::Quarantine, ..) => Subject::Ticket,
            (
                View::Decide | View::Run | View::Own | View::Workshop | View::Practice | View::Teach | View::Reference,
                ..,
            ) => Subject::Request,
        }
    };
    let draw = |subject: Subject| {
        let exercise = match subject {
            Subject::Request => return view! { <RequestSlide /> }.into_any(),
            Subject::Ticket => return view! { <TicketSlide /> }.into_any(),
            Subject::Exercise(value) => Exercise::from_link_value(&value),
            Subject::Challenge(id) => Challenges::find(&id).map(|found| Exercise {
                title: found.task.title.clone(),
                tasks: vec![found.task.clone()],
                ..Exercise::default()
            }),
        };
        match exercise {
            Ok(exercise) => view! { <ExerciseSlides exercise /> }.into_any(),
            Err(error) => view! { <BadLink error /> }.into_any(),
        }
    };
    view! {
        <main class="present">
            <h1 class="unseen">"Execution Broker Lab"</h1>
            <Snapshot of=subject children=draw />
        </main>
    }
}
