//! Start here: one chapter at a time on the stage, then a recap.

use broker_engine::{InputError, Plane};
use broker_stage::{Scene, Withheld};
use broker_store::Work;
use broker_teaching::{Guess, Moment, PlayedChapter, StartHere, Turn};
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    navigation::{BadLink, ExampleLink, Navigation},
    saved::SavedWork,
    stage::job::{Showing, Stage},
    ui::{Button, Card, Look, ProgressBar, Tone},
};

/// Opens the first step, which offers to go on from where it was left.
pub fn begin_start_here(navigation: Navigation, saved: SavedWork) {
    saved.act(|work| work.go_to_step_in_start(work.step_in_start().unwrap_or(1)));
    navigation.go_to_start(1);
}

/// Steps count from 1, and the one after the last chapter is the recap.
#[component]
pub fn StartHereStep(step: usize) -> impl IntoView {
    let start = StartHere::get();
    let steps = start.chapters().len() + 1;
    let page: Result<AnyView, InputError> = match step == steps {
        true => Ok(view! { <Recap /> }.into_any()),
        false => start.play(step.wrapping_sub(1)).map(|played| view! { <ChapterPage played step steps /> }.into_any()),
    };
    page.unwrap_or_else(|error| {
        view! { <BadLink error /> <p><ExampleLink link="start=1" text="Start from the beginning" /></p> }.into_any()
    })
}

#[component]
fn ChapterPage(played: PlayedChapter, step: usize, steps: usize) -> impl IntoView {
    let (navigation, saved) = (expect_context::<Navigation>(), expect_context::<SavedWork>());
    let left_at = saved.read(Work::step_in_start).filter(|left_at| step == 1 && (2..steps).contains(left_at));
    let go_on = move || {
        saved.act(|work| if step + 1 == steps { work.finish_start() } else { work.go_to_step_in_start(step + 1) });
        navigation.go_to_start(step + 1);
    };
    let offer = move |left_at: usize| {
        view! {
            <div class="callout undo">
                <span>{format!("You left off at step {left_at}.")}</span>
                <Button on_press=move || navigation.go_to_start(left_at)>"Go on from there"</Button>
            </div>
        }
    };
    let (prediction, PlayedChapter { chapter, before, after }) = (played.prediction(), played);
    let (has_acted, guess) = (RwSignal::new(false), RwSignal::new(None::<Guess>));
    let unanswered = match chapter.turn {
        // The job is still to come, so the stage must not show it done.
        Turn::Press { .. } if before.record.permit().is_some() && before.gates == after.gates => Withheld::Answer,
        Turn::Press { .. } => Withheld::Nothing,
        Turn::Verdict => Withheld::Answer,
        Turn::Resend => Withheld::Ending,
    };
    let showing = Showing::new(move || {
        let Moment { record, gates } = if has_acted.get() { after.clone() } else { before.clone() };
        let withheld = if has_acted.get() { Withheld::Nothing } else { unanswered };
        Scene { gates, withheld, ..Scene::of(record) }
    });
    let act = move |guessed: Option<Guess>| {
        guess.set(guessed);
        has_acted.set(true);
        focus::lead_to(".lesson", Align::Nearest);
    };
    // The answers and Next each keep their place, so the second tap of a double tap meets a button that is spent.
    let answer = move |one: Guess| {
        view! {
            <Button look=Look::Choice is_disabled=has_acted is_pressed=move || guess.get() == Some(one) on_press=move || act(Some(one))>
                <b>{one.words}</b> <span class="soft">{one.about}</span>
            </Button>
        }
    };
    let question = prediction.as_ref().map(|(question, _)| *question);
    let question = move || question.map(|question| view! { <p class="strong">{question}</p> });
    let turn = match (&chapter.turn, prediction) {
        (Turn::Press { button, .. }, _) => {
            view! { <div class="guesses"><Button look=Look::Main is_disabled=has_acted on_press=move || act(None)>{button.as_str()}</Button></div> }.into_any()
        }
        (Turn::Verdict | Turn::Resend, prediction) => prediction
            .map(|(question, guesses)| view! { <div class="guesses" role="group" aria-label=question>{guesses.into_iter().map(answer).collect_view()}</div> })
            .into_any(),
    };
    let mark = |Guess { words, is_right, .. }| {
        let (tone, verdict) =
            if is_right { (Tone::Good, "✓ Right. ".into()) } else { (Tone::Wary, format!("Not “{words}”. ")) };
        view! { <b class=tone.on("toned")>{verdict}</b> }
    };
    view! {
        <div class="start" data-part="start-here">
            <div class="bar">
                <h2>{chapter.title.as_str()}</h2>
                <ProgressBar label="Start here" done=step as u64 total=steps as u64 />
                <span class="soft">{format!("{step} of {steps}")}</span>
            </div>
            {left_at.map(offer)}
            <p class="tale">{chapter.text.as_str()}</p>
            <Stage showing />
            <div class="turn">
                <Show when=move || has_acted.get() fallback=question>
                    <p class="lesson" data-part="feedback">{guess.get_untracked().map(mark)} {chapter.lesson.as_str()}</p>
                </Show>
                {turn}
                <div class="back-and-next">
                    <Button is_disabled=step == 1 is_deliberate=true on_press=move || navigation.go_to_start(step - 1)>"Back"</Button>
                    <Button look=Look::Main is_disabled=move || !has_acted.get() is_deliberate=true on_press=go_on>"Next"</Button>
                </div>
            </div>
        </div>
    }
}

#[component]
fn Recap() -> impl IntoView {
    let (navigation, StartHere { planes, limits, .. }) = (expect_context::<Navigation>(), StartHere::get());
    let plane = |(plane, words): &'static (Plane, String)| view! { <li><b>{plane.label()}</b> " " <span>{words.as_str()}</span></li> };
    view! {
        <div class="start" data-part="recap">
            <Card title="You have built a broker">
                <p>"It has four parts, called planes."</p>
                <ol class="recap">{planes.iter().map(plane).collect_view()}</ol>
                <h3>"What a broker does not solve"</h3>
                <ul>{limits.iter().map(|limit| view! { <li>{limit.as_str()}</li> }).collect_view()}</ul>
                <div class="bar">
                    <Button is_deliberate=true on_press=move || navigation.go_to_start(StartHere::get().chapters().len())>"Back"</Button>
                    <Button look=Look::Main is_deliberate=true on_press=move || navigation.follow("")>"Explore all sixteen gates"</Button>
                    <Button is_deliberate=true on_press=move || navigation.follow("limit=registry")>"See those limits"</Button>
                    <Button is_deliberate=true on_press=move || navigation.go_to_practice(None, None)>"Try the challenges"</Button>
                </div>
            </Card>
        </div>
    }
}
