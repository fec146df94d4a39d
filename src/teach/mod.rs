//! The Teach view: a ready lesson, an exercise builder, and the class's results.

mod builder;
mod results;

use broker_engine::{LinkKey, Story};
use broker_teaching::{Exercise, Lesson, Pile, Puzzle};
use leptos::prelude::*;
use serde_json::Value;

use crate::{
    browser::{
        self, Slices,
        files::{self, File},
        storage,
    },
    state::{Page, route::Tab},
    ui::*,
};

const DRAFT_KEY: &str = "draft";
const SET_ASIDE_KEY: &str = "drafts-set-aside";
const MOST_SET_ASIDE: usize = 10;
const READY: &str = "ready";
const OWN: &str = "own";

/// The instructor's work, which outlasts a visit to another view.
#[derive(Clone, Copy)]
pub struct Desk {
    draft: RwSignal<Exercise>,
    /// Drafts that something else replaced, newest first.
    set_aside: RwSignal<Vec<Exercise>>,
    is_kept: RwSignal<bool>,
    /// `READY` or `OWN`.
    choice: RwSignal<String>,
    pile: RwSignal<Pile>,
    /// How many files have been read, and of how many, while a batch is under way.
    reading: RwSignal<Option<(usize, usize)>>,
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self {
            choice: RwSignal::new(READY.into()),
            draft: RwSignal::default(),
            set_aside: RwSignal::default(),
            is_kept: RwSignal::new(storage::works()),
            pile: RwSignal::default(),
            reading: RwSignal::new(None),
        };
        desk.load();
        storage::on_change(move || desk.load());
        if *desk.draft.read_untracked() != Exercise::default() {
            desk.choice.set(OWN.into());
        }
        desk
    }

    fn load(self) {
        let read = |saved: &Value| Exercise::from_json(saved).ok();
        self.draft.set(storage::load(DRAFT_KEY).as_ref().and_then(read).unwrap_or_default());
        self.set_aside
            .set(storage::load(SET_ASIDE_KEY).iter().filter_map(Value::as_array).flatten().filter_map(read).collect());
    }

    fn edit(self, change: &dyn Fn(&mut Exercise)) {
        change(&mut self.draft.write());
        self.is_kept.set(storage::save(DRAFT_KEY, &self.draft.read_untracked().to_json()));
    }

    /// The instructor's own copy, which submissions are scored against.
    fn exercise(self) -> Exercise {
        if *self.choice.read() == OWN { self.draft.get() } else { Lesson::get().exercise() }
    }

    pub fn replace_draft(self, exercise: Exercise) {
        let mut earlier = self.set_aside.get_untracked();
        earlier.insert(0, self.draft.get_untracked());
        earlier.retain(|draft| *draft != exercise && *draft != Exercise::default());
        earlier.truncate(MOST_SET_ASIDE);
        storage::save(SET_ASIDE_KEY, &earlier.iter().map(Exercise::to_json).collect());
        self.set_aside.set(earlier);
        self.edit(&|draft| draft.clone_from(&exercise));
        self.choice.set(OWN.into());
    }

    pub async fn take_in(self, page: Page, files: Vec<File>) {
        if files.is_empty() {
            return;
        }
        while self.reading.get_untracked().is_some() {
            browser::sleep(100).await;
        }
        if let Err(error) = self.pile.read_untracked().check_room(files.len()) {
            return page.warn(format!("Nothing was added: {error}"));
        }
        page.go_to(Tab::Teach);
        self.reading.set(Some((0, files.len())));
        let (mut slices, mut done) = (Slices::start(), 0);
        // A few reads are started together, since waiting for each in turn takes longer than checking it.
        for batch in files.chunks(16) {
            for (file, read) in batch.iter().zip(batch.iter().map(files::read).collect::<Vec<_>>()) {
                let bytes = read.await;
                // Untracked, so that the tables are drawn once, at the end.
                self.pile.write_untracked().add_file(&file.name(), bytes.as_deref().map_err(Clone::clone));
                done += 1;
                if slices.give_way_if_due().await {
                    self.reading.set(Some((done, files.len())));
                }
            }
        }
        self.reading.set(None);
        self.pile.notify();
        browser::go_to("results");
    }
}

pub fn view(page: Page, desk: Desk, open_files: Box<dyn Fn(Vec<File>)>) -> Node {
    let option = |id, title, about| (id, all([span("strong", title), span("soft", about)]));
    let options = vec![
        option(READY, "The ready lesson", "45 minutes, ten tasks, one link"),
        option(OWN, "My own exercise", "Pick challenges, or add your own states"),
    ];
    let chosen =
        live(
            move || if *desk.choice.read() == OWN { untrack(|| builder::builder(page, desk)) } else { lesson_notes() },
        );
    // An instructor who has only the link opens it, and comes here to score against it.
    let linked = move || {
        Exercise::from_link_value(&page.option(LinkKey::Exercise)).ok().filter(|linked| *linked != desk.exercise())
    };
    let adopt = when(
        move || linked().is_some(),
        move || {
            button("Use the exercise from the link", "", move || {
                linked().into_iter().for_each(|linked| desk.replace_draft(linked))
            })
        },
    );
    let first = [
        choices("Which exercise?", options, desk.choice),
        chosen,
        block("bar", [file_button("Open an exercise file", "file", false, open_files), adopt]),
    ];
    let honesty = "Without a server this is practice, not an exam: a determined trainee can work out the answers, or hand in another's file.";
    all([
        block(
            "pair",
            [card("", "1. Choose an exercise", first), block("column", [share(page, desk), answer_key(desk)])],
        ),
        results::results(page, desk),
        para("notice", text(honesty)),
    ])
}

fn lesson_notes() -> Node {
    let lesson = Lesson::get();
    all([
        subheading("Goals"),
        list("bullets", lesson.goals.iter().map(text)),
        subheading("Timing"),
        list(
            "lines",
            lesson.timing.iter().map(|(minutes, what)| all([span("strong", &format!("{minutes} min. ")), text(what)])),
        ),
        subheading("Points to discuss"),
        list("bullets", lesson.discussion.iter().map(text)),
    ])
}

fn share(page: Page, desk: Desk) -> Node {
    let problem = memo_text(move || desk.exercise().open().err().map(|error| error.to_string()).unwrap_or_default());
    let ways = when(
        move || problem.read().is_empty(),
        move || {
            let link = move || page.address_of(&format!("view=practice&exercise={}", desk.exercise().to_link_value()));
            let try_it =
                button("Try it as a trainee", "", move || crate::practice::start_exercise(page, &desk.exercise()));
            let download = button("Download the exercise", "", move || {
                let exercise = desk.exercise();
                files::download_json(&format!("exercise-{}.json", Story::id_for(&exercise.title)), &exercise.to_json());
            });
            all([
                copyable(
                    "exercise_link",
                    "The link for trainees. Like the file, it holds no answers.",
                    "Copy the link",
                    RwSignal::default(),
                    link,
                ),
                published_at(page),
                block("bar", [download, try_it]),
            ])
        },
    );
    let not_yet = live(move || {
        if problem.read().is_empty() {
            nothing()
        } else {
            para("notice", text(format!("Not ready to share: {}", problem.get())))
        }
    });
    card("", "2. Share it", [not_yet, ways])
}

fn answer_key(desk: Desk) -> Node {
    let is_open = RwSignal::new(false);
    let entry = |puzzle: &Puzzle| {
        let key = puzzle.key();
        all([
            lead(&format!("{}:", puzzle.task().title), text(key.to_string())),
            para("soft", all(puzzle.mark(&key).feedback.iter().flat_map(|line| [sentence(line), text(" ")]))),
        ])
    };
    let key = disclosure(text("Show the answer key"), is_open, move || {
        let sheet = live(move || {
            let exercise = desk.exercise();
            block(
                "printed",
                [
                    subheading(&format!("Answer key: {}", exercise.title)),
                    soft("Where a task asks for changes, any others that work, and are as few, count too."),
                    list("numbered", exercise.open().unwrap_or_default().iter().map(entry)),
                ],
            )
        });
        all([block("bar", [button("Print the key", "", browser::print)]), sheet])
    });
    card("", "Answer key", [soft("The engine works it out from the tasks."), key])
}
