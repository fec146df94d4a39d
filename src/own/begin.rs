//! The ways into the questions: from Explore, or from a design that is on screen.

use broker_engine::Field;
use broker_store::Work;
use broker_teaching::OwnAnswers;
use leptos::prelude::*;

use super::questions::NAMES_PART;
use crate::{
    navigation::Navigation,
    request::LiveRequest,
    saved::SavedWork,
    ui::{Button, Tone},
};

/// Opens these answers at the names, and says so if that sets others aside.
pub fn begin_with(answers: OwnAnswers, navigation: Navigation, saved: SavedWork) {
    let earlier = saved.read(Work::own_answers);
    saved.act(|work| work.begin_own_operation(answers));
    navigation.go_to_own(None, Some(NAMES_PART));
    if *earlier != OwnAnswers::default() && earlier != saved.read(Work::own_answers) {
        let news = "Your earlier answers are kept below, under “Go back to an earlier operation”.";
        navigation.tell(vec![(Tone::Good, news.into())]);
    }
}

/// For someone who has typed an operation that the catalog lacks.
#[component]
pub fn OfferOwnOperation() -> impl IntoView {
    let (request, navigation, saved) =
        (expect_context::<LiveRequest>(), expect_context::<Navigation>(), expect_context::<SavedWork>());
    let is_unknown = move || {
        let state = request.state.read();
        state.resolve().contract().is_none() && !state.get(Field::Operation).trim().is_empty()
    };
    let begin = move || {
        let (state, mut answers) = (request.state.get(), OwnAnswers::default());
        answers.set("operation", &state.get(Field::Operation));
        // A target that the registry knows is the lab's, and not theirs.
        if state.resolve().asset().is_none() {
            answers.set("target", &state.get(Field::Target));
        }
        begin_with(answers, navigation, saved);
    };
    view! {
        <Show when=is_unknown>
            <div class="fix" data-part="offer-own">
                <p><b>"Is this an operation from your own work?"</b> " Answer a few questions, and get a design for it."</p>
                <Button on_press=begin>"Design your operation"</Button>
            </div>
        </Show>
    }
}
