//! Your operation: a few questions about a person's own work, and then a design to take home.

mod begin;
mod design;
mod questions;
mod sheet;

use broker_store::Work;
use broker_teaching::{OwnOperation, OwnQuestion};
use leptos::prelude::*;

pub use self::begin::OfferOwnOperation;
use self::{
    design::Design,
    questions::{NAMES_PART, Names, Question},
};
use crate::{
    navigation::{BadLink, Navigation},
    saved::SavedWork,
    ui::{Button, Snapshot},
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
