//! One built-in challenge.

use broker_store::Working;
use broker_teaching::{Answer, Challenge, Challenges};
use leptos::prelude::*;

use super::card::TaskCard;
use crate::{
    navigation::{BadLink, Navigation},
    saved::SavedWork,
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

/// Its children follow the feedback.
#[component]
pub fn ChallengeTask(challenge: &'static Challenge, #[prop(optional)] children: Option<ChildrenFn>) -> impl IntoView {
    let (navigation, saved) = (expect_context::<Navigation>(), expect_context::<SavedWork>());
    // A link's changes open beside one's own, and live in the address.
    let edits = navigation.route().attempt.clone();
    let linked = (!edits.is_empty()).then(|| RwSignal::new(Working { edits, ..Working::default() }));
    let is_linked = linked.is_some();
    let open_task = challenge.task.open().ok()?;
    let save = move |working: Working| {
        // A figure saves nothing, so its link to the full lab carries the attempt.
        let attempt = if navigation.is_figure() || is_linked { working.edits.clone() } else { Vec::new() };
        if untrack(|| navigation.route().attempt != attempt) {
            navigation.edit(|route| route.attempt = attempt);
        }
        match linked {
            Some(linked) => linked.set(working),
            None => saved.act(|work| work.work_on(challenge, working)),
        }
    };
    if navigation.is_figure() && navigation.route().challenge.is_none() {
        navigation.edit(|route| route.challenge = Some(challenge.id.clone()));
    }

    let marker = open_task.clone();
    let working = move || {
        linked.map_or_else(|| Working::clone(&saved.read(|work| work.working_on(challenge))), |linked| linked.get())
    };
    let note = move |answer: Answer| {
        let (mark, is_first_try) = (marker.mark(&answer), working().tries <= 1);
        saved.act(|work| work.note_mark(challenge, &mark, is_first_try));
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
