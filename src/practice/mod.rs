//! The Practice view: a path for someone alone, or an instructor's exercise.

mod exercise;
pub mod situation;
pub mod task;

use broker_engine::{Gate, LinkKey};
use broker_teaching::{Challenge, Challenges, Exercise, Progress};
use leptos::prelude::*;

use crate::{
    browser::{self, files::File, storage},
    state::{Page, route::Tab},
    ui::*,
};

pub fn view(page: Page, open_files: impl Fn(Vec<File>) + Copy + Send + 'static) -> Node {
    let (packed, chosen) = (move || page.option(LinkKey::Exercise), move || page.option(LinkKey::Challenge));
    let content = keyed(
        move || packed() + &chosen(),
        move || match (Exercise::from_link_value(&packed()), Challenges::find(&chosen())) {
            (Ok(exercise), _) => exercise::view(page, &exercise),
            (_, Ok(found)) => all([place_in_path(page, found), challenge(page, found, move || onwards(page, found))]),
            _ => overview(page, Box::new(open_files)),
        },
    );
    block("reading", [content])
}

fn open(page: Page, challenge: Option<&Challenge>) {
    page.set_options(LinkKey::Exercise, &[]);
    page.set_options(LinkKey::Challenge, challenge.map(|challenge| challenge.id.as_str()).as_slice());
    page.go_to(Tab::Practice);
    page.change_progress(&|progress| progress.has_seen_offer = true);
    browser::go_to("view");
}

pub fn start_exercise(page: Page, exercise: &Exercise) {
    page.set_options(LinkKey::Exercise, &[&exercise.to_link_value()]);
    page.go_to(Tab::Practice);
}

/// "Start here", offered on a first visit.
pub fn offer(page: Page) -> Node {
    let decline =
        button("No thanks", "quiet", move || page.change_progress(&|progress| progress.has_seen_offer = true));
    block("offer", [button("New? Start here", "main", move || open(page, Challenges::all().next())), decline])
}

pub fn challenge(page: Page, challenge: &'static Challenge, onwards: impl Fn() -> Node + Send + 'static) -> Node {
    let Ok(puzzle) = challenge.task.open() else { return nothing() };
    let hints = puzzle.hints();
    task::task(task::Setting {
        puzzle,
        hints,
        on_answer: Box::new(move |_, mark, is_first_try| {
            page.change_progress(&|progress| progress.note(&challenge.id, mark, is_first_try))
        }),
        after_mark: Box::new(move |is_right| {
            if is_right { all([lead("Remember:", text(&challenge.lesson)), onwards()]) } else { nothing() }
        }),
    })
}

/// The challenge's own list, and its place in it.
fn path_of(challenge: &Challenge) -> (&'static str, &'static [Challenge], usize) {
    let Challenges { start_here, more, .. } = Challenges::get();
    let position = |list: &[Challenge]| list.iter().position(|listed| listed.id == challenge.id);
    position(start_here).map_or_else(
        || ("Challenge", &more[..], position(more).unwrap_or_default()),
        |index| ("Start here", start_here, index),
    )
}

fn place_in_path(page: Page, challenge: &Challenge) -> Node {
    let (name, list, index) = path_of(challenge);
    block(
        "bar",
        [
            span("soft", &format!("{name}: {} of {}", index + 1, list.len())),
            button("All challenges", "quiet push", move || open(page, None)),
        ],
    )
}

fn onwards(page: Page, challenge: &Challenge) -> Node {
    let (_, list, index) = path_of(challenge);
    let next = list.get(index + 1);
    button(if next.is_some() { "Next challenge" } else { "Finish" }, "main", move || open(page, next))
}

fn overview(page: Page, open_files: Box<dyn Fn(Vec<File>)>) -> Node {
    let Challenges { start_here, more, .. } = Challenges::get();
    let tiles = move |list: &'static [Challenge]| {
        let tile = move |challenge: &'static Challenge| {
            let solved = when(move || page.progress.read().has_solved(&challenge.id), || span("badge good", "Solved"));
            Button::new(
                all([span("strong", &challenge.task.title), span("soft", challenge.task.ask.label()), solved]),
                "choice",
                move || open(page, Some(challenge)),
            )
            .draw()
        };
        block("choices", list.iter().map(tile))
    };
    let summary = live(move || {
        let progress = page.progress.read();
        let solved = Challenges::all().filter(|challenge| progress.has_solved(&challenge.id)).count();
        let trips = progress.trips();
        let trip = |(gate, id): &(Gate, &str)| {
            let again = Challenges::find(id).ok();
            all([
                span("strong", gate.label()),
                text(format!(". To pass: {} ", gate.passes_when())),
                button("Try it again", "quiet", move || open(page, again)),
            ])
        };
        let verdict = if trips.is_empty() {
            "No gate is tripping you."
        } else {
            "These gates still trip you. Get one right first time to clear it."
        };
        all([
            plain(&format!("Solved: {solved} of {}. {verdict}", Challenges::all().count())),
            list("lines", trips.iter().map(trip)),
        ])
    });
    let kept = if storage::works() {
        "Progress is kept in this browser only."
    } else {
        "This browser blocks storage, so progress lasts until you close or reload the page."
    };
    let clear = button("Clear my progress", "", move || {
        page.change_progress(&|progress| {
            *progress = Progress::default();
            progress.has_seen_offer = true;
        })
    });
    let is_finished = move || start_here.iter().all(|challenge| page.progress.read().has_solved(&challenge.id));
    let well_done = when(is_finished, || {
        para(
            "notice good",
            text("You have finished “Start here”. Try the challenges below, or explore freely under Decide."),
        )
    });
    // Someone who has finished comes back here for the summary, so it goes first.
    let progress = card("", "Your progress", [well_done, summary, soft(kept), block("bar", [clear])]);
    let (first, last) = if untrack(is_finished) { (progress, nothing()) } else { (nothing(), progress) };
    all([
        first,
        block(
            "bar",
            [
                span("soft", "Did an instructor give you a file?"),
                file_button("Open an exercise file", "file", false, open_files),
            ],
        ),
        card(
            "",
            "Start here",
            [plain("Five challenges, about ten minutes. You need no background."), tiles(start_here)],
        ),
        card("", "More challenges, from easy to hard", [tiles(more)]),
        last,
    ])
}
