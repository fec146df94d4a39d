//! One built-in challenge, with the way on to the next.

use broker_teaching::{Challenge, Challenges};
use leptos::prelude::*;

use crate::{
    panels::{draft_status::DraftStatus, task::challenge::ChallengeTask},
    state::{ChallengeAnswers, Draft, Navigation},
    ui::{Button, Look},
};

/// Goes to a challenge. One that was left solved starts afresh, and any other where it was left.
pub fn open_challenge(navigation: Navigation, work: Draft<ChallengeAnswers>, challenge: &Challenge) {
    let checked = work.read().challenges.get(&challenge.id).and_then(|working| working.checked.clone());
    if checked.zip(challenge.task.open().ok()).is_some_and(|(answer, open_task)| open_task.mark(&answer).is_right) {
        work.edit(|work| drop(work.challenges.remove(&challenge.id)));
    }
    navigation.go_to_practice(Some(&challenge.id), None);
}

#[component]
pub fn ChallengePage(challenge: &'static Challenge) -> impl IntoView {
    let (navigation, work) = (expect_context::<Navigation>(), ChallengeAnswers::draft());
    let index = Challenges::all().position(|listed| listed == challenge).unwrap_or_default();
    let next = Challenges::all().nth(index + 1);
    let go_on = move || {
        next.map_or_else(|| navigation.go_to_practice(None, None), |next| open_challenge(navigation, work, next))
    };
    view! {
        <div class="bar spread">
            <span class="soft">{format!("Challenge {} of {}", index + 1, Challenges::all().count())}</span>
            <Button look=Look::Quiet on_press=move || navigation.go_to_practice(None, None)>"All challenges"</Button>
        </div>
        <ChallengeTask challenge>
            <Button look=Look::Main on_press=go_on>{if next.is_some() { "Next challenge" } else { "Finish" }}</Button>
        </ChallengeTask>
        <DraftStatus draft=work />
    }
}
