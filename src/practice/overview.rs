//! The list of challenges, and how far this person has got.

use broker_engine::Gate;
use broker_store::{Kind, Work};
use broker_teaching::{Challenge, Challenges};
use leptos::prelude::*;

use super::{challenge::try_afresh, start_here::begin_start_here, stores::OpenedExercises};
use crate::{
    navigation::Navigation,
    saved::{SaveStatus, SavedWork},
    ui::{Badge, Button, Callout, Card, Look, OpenFilesButton, Snapshot, Text, Tone},
};

#[component]
pub fn Overview() -> impl IntoView {
    let (navigation, Challenges { first, more }) = (expect_context::<Navigation>(), Challenges::get());
    // Someone who has finished comes back here for the summary, so it goes first.
    let saved = expect_context::<SavedWork>();
    let is_finished = saved.read(Work::progress).has_finished_start();
    let left_at = saved.read(Work::step_in_start).filter(|step| *step > 1);
    view! {
        {is_finished.then(Summary)}
        <ExerciseBar />
        <Card title="Start here">
            <p>"Watch an agent do harm, then build the broker that stops it. It takes under ten minutes, and you need no background."</p>
            <div class="bar">
                {left_at.map(|step| view! { <Button look=Look::Main on_press=move || navigation.go_to_start(step)>{format!("Go on at step {step}")}</Button> })}
                <Button look=if is_finished || left_at.is_some() { Look::Plain } else { Look::Main } on_press=move || begin_start_here(navigation, saved)>
                    {if is_finished || left_at.is_some() { "Go through it again" } else { "Begin" }}
                </Button>
            </div>
        </Card>
        <Card title="First challenges"><Tiles challenges=first /></Card>
        <Card title="More challenges, from easy to hard"><Tiles challenges=more /></Card>
        {(!is_finished).then(Summary)}
    }
}

#[component]
fn ExerciseBar() -> impl IntoView {
    let (navigation, opened) = (expect_context::<Navigation>(), expect_context::<OpenedExercises>());
    view! {
        <div class="bar">
            <Show when=move || opened.last().is_some()>
                <Button look=Look::Main on_press=move || navigation.go_to_practice(None, opened.last().map(|last| last.link_value))>
                    <Text text=move || format!("Go back to “{}”", opened.last().map(|last| last.title).unwrap_or_default()) />
                </Button>
            </Show>
            <span class="soft">"Do you have an exercise, or your saved progress, as a file?"</span>
            <OpenFilesButton label="Open the file" name="exercise_file" />
        </div>
    }
}

#[component]
fn Tiles(challenges: &'static [Challenge]) -> impl IntoView {
    let (navigation, saved) = (expect_context::<Navigation>(), expect_context::<SavedWork>());
    let progress = Memo::new(move |_| saved.read(Work::progress));
    let tile = move |challenge: &'static Challenge| {
        view! {
            <Button look=Look::Choice on_press=move || navigation.go_to_practice(Some(&challenge.id), None)>
                <span class="strong">{challenge.task.title.as_str()}</span>
                <span class="soft">{challenge.task.ask.label()}</span>
                <Show when=move || progress.read().has_solved(&challenge.id)><Badge tone=Tone::Good text="Solved" /></Show>
            </Button>
        }
    };
    view! { <div class="choices">{challenges.iter().map(tile).collect_view()}</div> }
}

#[component]
fn Summary() -> impl IntoView {
    let (navigation, saved) = (expect_context::<Navigation>(), expect_context::<SavedWork>());
    let progress = Memo::new(move |_| saved.read(Work::progress));
    let tally = move || {
        let progress = progress.read();
        let solved = Challenges::all().filter(|challenge| progress.has_solved(&challenge.id)).count();
        let trips = match progress.trips().is_empty() {
            true => "No gate is tripping you.",
            false => "These gates still trip you. Get one right first time to clear it.",
        };
        format!("Solved: {solved} of {}. {trips}", Challenges::all().count())
    };
    let trips = move || -> Vec<_> {
        progress.read().trips().into_iter().filter_map(|(gate, id)| Some((gate, Challenges::find(id).ok()?))).collect()
    };
    let trip = move |(gate, challenge): (Gate, &'static Challenge)| {
        let try_again = move || {
            try_afresh(saved, challenge);
            navigation.go_to_practice(Some(&challenge.id), None);
        };
        view! {
            <li>
                <b>{gate.label()}</b> {format!(". To pass: {} ", gate.passes_when())}
                <Button look=Look::Quiet on_press=try_again>"Try it again"</Button>
            </li>
        }
    };
    let clear = move || saved.remove(Kind::Progress, "Your progress is cleared.", Work::clear_progress);
    view! {
        <Card title="Your progress">
            <Show when=move || progress.read().has_finished_start()>
                <Callout tone=Tone::Good>
                    "You have finished “Start here”. Try the challenges below, or your own ideas under Explore."
                </Callout>
            </Show>
            <p><Text text=tally /></p>
            <Snapshot of=trips let:trips><ul class="lines">{trips.into_iter().map(trip).collect_view()}</ul></Snapshot>
            <div class="bar">
                <Button on_press=move || saved.download_progress()>"Save my progress to a file"</Button>
                <Button on_press=clear>"Clear my progress"</Button>
            </div>
            <p class="soft">"To go on in another browser, open the file there."</p>
            <SaveStatus place=Kind::Progress />
        </Card>
    }
}
