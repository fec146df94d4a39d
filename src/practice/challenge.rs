//! One built-in challenge, with the way on to the next.

use broker_store::{Kind, Working};
use broker_teaching::{Challenge, Challenges};
use leptos::prelude::*;

use super::task::challenge::ChallengeTask;
use crate::{
    navigation::Navigation,
    saved::{SaveStatus, SavedWork, UndoPlace},
    ui::{Button, Look},
};

fn undo_place(challenge: &Challenge) -> UndoPlace {
    UndoPlace { kind: Kind::Challenge, subject: challenge.id.clone() }
}

pub fn try_afresh(saved: SavedWork, challenge: &Challenge) {
    let what = format!("Your earlier answer to “{}” is put away.", challenge.task.title);
    saved.remove(undo_place(challenge), what, |work| work.try_afresh(challenge));
}

#[component]
pub fn ChallengePage(challenge: &'static Challenge) -> impl IntoView {
    let (navigation, saved) = (expect_context::<Navigation>(), expect_context::<SavedWork>());
    let index = Challenges::all().position(|listed| listed == challenge).unwrap_or_default();
    let next = Challenges::all().nth(index + 1);
    let go_on = move || navigation.go_to_practice(next.map(|next| next.id.as_str()), None);
    let is_untouched = move || {
        !navigation.route().attempt.is_empty() || *saved.read(|work| work.working_on(challenge)) == Working::default()
    };
    view! {
        <div class="bar spread">
            <span class="soft">{format!("Challenge {} of {}", index + 1, Challenges::all().count())}</span>
            <span class="bar">
                <Button look=Look::Quiet on_press=move || try_afresh(saved, challenge) is_disabled=is_untouched>"Start it afresh"</Button>
                <Button look=Look::Quiet on_press=move || navigation.go_to_practice(None, None)>"All challenges"</Button>
            </span>
        </div>
        <SaveStatus place=undo_place(challenge) />
        <ChallengeTask challenge>
            <Button look=Look::Main on_press=go_on>{if next.is_some() { "Next challenge" } else { "Finish" }}</Button>
        </ChallengeTask>
    }
}
