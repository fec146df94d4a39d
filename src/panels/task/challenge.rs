//! One built-in challenge.

use broker_teaching::{Answer, Challenge, Challenges};
use leptos::prelude::*;

use super::card::TaskCard;
use crate::{
    panels::links::BadLink,
    state::{ChallengeAnswers, Draft, Navigation, Working, progress},
    ui::Lead,
};

#[component]
pub fn ChallengeFigure() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let named = navigation.route().challenge.as_deref().map(Challenges::find);
    named.or(Challenges::all().next().map(Ok)).map(|found| match found {
        Ok(challenge) => view! { <ChallengeTask challenge /> }.into_any(),
        Err(error) => view! { <BadLink error /> }.into_any(),
    })
}

fn take_linked_attempt(navigation: Navigation, work: Draft<ChallengeAnswers>, challenge: &Challenge) {
    let linked = Working { edits: navigation.route().attempt.clone(), ..Working::default() };
    if linked.edits.is_empty() {
        return;
    }
    let replaces_own =
        work.read().challenges.get(&challenge.id).is_some_and(|own| !own.edits.is_empty() && own.edits != linked.edits);
    let take = |work: &mut ChallengeAnswers| drop(work.challenges.insert(challenge.id.clone(), linked));
    if replaces_own {
        work.destroy("The link's changes have replaced your own.", take)
    } else {
        work.edit(take)
    }
    if !navigation.is_figure() {
        navigation.edit(|route| route.attempt.clear());
    }
}

/// Its children follow a right answer.
#[component]
pub fn ChallengeTask(challenge: &'static Challenge, #[prop(optional)] children: Option<ChildrenFn>) -> impl IntoView {
    let (navigation, work, progress) = (expect_context::<Navigation>(), ChallengeAnswers::draft(), progress());
    let open_task = challenge.task.open().ok()?;
    let save = move |working: Working| {
        // A figure saves nothing, so its link to the full lab carries the attempt.
        let attempt = if navigation.is_figure() { working.edits.clone() } else { Vec::new() };
        if untrack(|| navigation.route().attempt != attempt) {
            navigation.edit(|route| route.attempt = attempt);
        }
        work.edit(|work| drop(work.challenges.insert(challenge.id.clone(), working)));
    };
    take_linked_attempt(navigation, work, challenge);
    if navigation.is_figure() && navigation.route().challenge.is_none() {
        navigation.edit(|route| route.challenge = Some(challenge.id.clone()));
    }

    let (marker, is_first_try) = (open_task.clone(), StoredValue::new(true));
    let note = move |answer: Answer| {
        progress.edit(|progress| {
            progress.has_seen_offer = true;
            progress.note(&challenge.id, &marker.mark(&answer), is_first_try.get_value());
        });
        is_first_try.set_value(false);
    };
    let lesson = move |is_right: bool| {
        let onwards = children.as_ref().filter(|_| is_right).map(|children| children());
        is_right.then(|| view! { <Lead words="Remember:">{challenge.lesson.as_str()}</Lead> {onwards} }).into_any()
    };
    let working = move || work.read().challenges.get(&challenge.id).cloned().unwrap_or_default();
    Some(view! { <TaskCard open_task working on_change=save on_answer=note gives_hints=true children=lesson /> })
}
