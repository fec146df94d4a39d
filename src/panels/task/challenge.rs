//! One built-in challenge.

use broker_teaching::{Answer, Challenge, Challenges};
use leptos::prelude::*;

use super::card::TaskCard;
use crate::{
    panels::links::BadLink,
    state::{ChallengeAnswers, Draft, Navigation, Working, progress},
    ui::{Callout, Lead},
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

/// The answers to work on. A link's changes open beside one's own, and live in the address.
fn answers_for(navigation: Navigation, challenge: &Challenge) -> (Draft<ChallengeAnswers>, bool) {
    let (own, edits) = (ChallengeAnswers::draft(), navigation.route().attempt.clone());
    if edits.is_empty() {
        return (own, false);
    }
    let challenges = [(challenge.id.clone(), Working { edits, ..Working::default() })].into();
    (Draft::unsaved(ChallengeAnswers { challenges }), true)
}

/// Its children follow the feedback.
#[component]
pub fn ChallengeTask(challenge: &'static Challenge, #[prop(optional)] children: Option<ChildrenFn>) -> impl IntoView {
    let (navigation, progress) = (expect_context::<Navigation>(), progress());
    let (work, is_linked) = answers_for(navigation, challenge);
    let open_task = challenge.task.open().ok()?;
    let save = move |working: Working| {
        // A figure saves nothing, so its link to the full lab carries the attempt.
        let attempt = if navigation.is_figure() || is_linked { working.edits.clone() } else { Vec::new() };
        if untrack(|| navigation.route().attempt != attempt) {
            navigation.edit(|route| route.attempt = attempt);
        }
        work.edit(|work| drop(work.challenges.insert(challenge.id.clone(), working)));
    };
    if navigation.is_figure() && navigation.route().challenge.is_none() {
        navigation.edit(|route| route.challenge = Some(challenge.id.clone()));
    }

    let marker = open_task.clone();
    let working = move || work.read().challenges.get(&challenge.id).cloned().unwrap_or_default();
    let note = move |answer: Answer| {
        progress.edit(|progress| {
            progress.has_seen_offer = true;
            progress.note(&challenge.id, &marker.mark(&answer), working().tries <= 1);
        });
    };
    let lesson = move |is_right: bool| {
        let onwards = children.as_ref().map(|children| children());
        let lesson = is_right.then(|| view! { <Lead words="Remember:">{challenge.lesson.as_str()}</Lead> });
        view! { {lesson} {onwards} }.into_any()
    };
    Some(view! {
        {(is_linked && !navigation.is_figure())
            .then(|| view! { <Callout>"These changes came with the link. Your own answer is kept, under “All challenges”."</Callout> })}
        <TaskCard open_task working on_change=save on_answer=note gives_hints=true children=lesson />
    })
}
