//! The list of challenges, and how far this person has got.

use broker_engine::Gate;
use broker_teaching::{Challenge, Challenges, Progress};
use leptos::prelude::*;

use super::challenge::open_challenge;
use crate::{
    panels::draft_status::DraftStatus,
    state::{ChallengeAnswers, FileOpener, LastExercise, Navigation, download_progress, progress, use_store},
    ui::{Badge, Button, Callout, Card, FileButton, Look, Snapshot, Text, Tone},
};

#[component]
pub fn Overview() -> impl IntoView {
    let (navigation, Challenges { first, more }) = (expect_context::<Navigation>(), Challenges::get());
    // Someone who has finished comes back here for the summary, so it goes first.
    let is_finished = progress().read().has_finished_start();
    view! {
        {is_finished.then(Summary)}
        <ExerciseBar />
        <Card title="Start here">
            <p>"Watch an agent do harm, then build the broker that stops it. It takes under ten minutes, and you need no background."</p>
            <div class="bar">
                <Button look=if is_finished { Look::Plain } else { Look::Main } on_press=move || navigation.go_to_start(1)>
                    {if is_finished { "Go through it again" } else { "Begin" }}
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
    let (navigation, opener, last) = (expect_context::<Navigation>(), use_store::<FileOpener>(), LastExercise::draft());
    view! {
        <div class="bar">
            <Show when=move || !last.read().link_value.is_empty()>
                <Button look=Look::Main on_press=move || navigation.go_to_practice(None, Some(last.get().link_value))>
                    <Text text=move || format!("Go back to “{}”", last.read().title) />
                </Button>
            </Show>
            <span class="soft">"Do you have an exercise, or your saved progress, as a file?"</span>
            <FileButton label="Open the file" name="exercise_file" on_pick=move |files| opener.open_files(files) />
        </div>
    }
}

#[component]
fn Tiles(challenges: &'static [Challenge]) -> impl IntoView {
    let (navigation, work, progress) = (expect_context::<Navigation>(), ChallengeAnswers::draft(), progress());
    let tile = move |challenge: &'static Challenge| {
        view! {
            <Button look=Look::Choice on_press=move || open_challenge(navigation, work, challenge)>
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
    let (navigation, work, progress) = (expect_context::<Navigation>(), ChallengeAnswers::draft(), progress());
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
        view! {
            <li>
                <b>{gate.label()}</b> {format!(". To pass: {} ", gate.passes_when())}
                <Button look=Look::Quiet on_press=move || open_challenge(navigation, work, challenge)>"Try it again"</Button>
            </li>
        }
    };
    let clear = move || {
        progress.destroy("Your progress is cleared.", |progress| {
            *progress = Progress::default();
            progress.has_seen_offer = true;
        });
    };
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
                <Button on_press=download_progress>"Save my progress to a file"</Button>
                <Button on_press=clear>"Clear my progress"</Button>
            </div>
            <p class="soft">"It is kept in this browser. To go on in another, open the file there."</p>
            <DraftStatus draft=progress />
        </Card>
    }
}
