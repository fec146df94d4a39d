//! Your operation: a few questions about a person's own work, and then a design to take home.

mod design;
mod questions;
mod sheet;

use broker_engine::Field;
use broker_store::Work;
use broker_teaching::{OwnAnswers, OwnOperation, OwnQuestion};
use leptos::prelude::*;

use self::{
    design::Design,
    questions::{NAMES_PART, Names, Question},
};
use crate::{
    navigation::{BadLink, Navigation},
    request::LiveRequest,
    saved::SavedWork,
    ui::{Button, Snapshot, Tone},
};

#[component]
pub fn YourOperation() -> impl IntoView {
    let (navigation, saved) = (expect_context::<Navigation>(), expect_context::<SavedWork>());
    // The parts of a design share one page, so that its tabs keep the focus.
    let place = move || {
        let route = navigation.route();
        (route.own.clone(), route.part.clone().filter(|_| route.own.is_none()))
    };
    let page = move |(packed, part): (Option<String>, Option<String>)| {
        let answers = saved.read(Work::own_answers);
        let own = match packed {
            Some(packed) => Some(OwnOperation::from_link_value(&packed)),
            None => answers.whole().filter(|_| part.is_none()).map(Ok),
        };
        let asked = match part.as_deref() {
            _ if !answers.has_names() => None,
            Some(NAMES_PART) => None,
            // Back, or a link, may name a question that these answers have not come to.
            part => part
                .and_then(|part| part.parse::<OwnQuestion>().ok())
                .into_iter()
                .chain(answers.first_open_question())
                .min(),
        };
        match (own.map(|own| own?.design()), asked) {
            (Some(Ok(design)), _) => view! { <Design design /> }.into_any(),
            (Some(Err(error)), _) => view! {
                <BadLink error />
                <p><Button on_press=move || navigation.go_to_own(None, None)>"Answer for your own operation"</Button></p>
            }
            .into_any(),
            (None, Some(question)) => view! { <Question question /> }.into_any(),
            (None, None) => view! { <Names /> }.into_any(),
        }
    };
    view! { <Snapshot of=place children=page /> }
}

/// Opens these answers at the names, and says so if that sets others aside.
fn begin_with(answers: OwnAnswers, navigation: Navigation, saved: SavedWork) {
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
