//! An instructor's exercise, as a trainee works through it and hands it in.

use broker_engine::LinkKey;
use broker_teaching::{Exercise, Puzzle, Submission};
use leptos::prelude::*;

use super::task::{Setting, task};
use crate::{
    browser::{self, files, storage},
    state::Page,
    ui::*,
};

/// One trainee's submission, kept in step with what the browser has saved.
#[derive(Clone, Copy)]
struct Work {
    key: RwSignal<String>,
    submission: RwSignal<Submission>,
    is_kept: RwSignal<bool>,
}

impl Work {
    fn saved(key: &str) -> Option<Submission> {
        Submission::from_json(&storage::load(key)?).ok()
    }

    fn change(self, change: &dyn Fn(&mut Submission)) {
        // Another tab may have saved since this one loaded.
        let mut submission = Self::saved(&self.key.read()).unwrap_or_else(|| self.submission.get());
        change(&mut submission);
        self.is_kept.set(storage::save(&self.key.read(), &submission.to_json()));
        self.submission.set(submission);
    }
}

pub fn view(page: Page, exercise: &Exercise) -> Node {
    let Ok(puzzles) = exercise.open() else { return nothing() };
    let (key, blank) = (format!("work/{}", exercise.digest()), Submission::new(exercise, &puzzles));
    let (work, is_kept) =
        (RwSignal::new(Work::saved(&key).unwrap_or_else(|| blank.clone())), RwSignal::new(storage::works()));
    let kept = Work { key: RwSignal::new(key), submission: work, is_kept };

    let (total, is_answered) = (exercise.tasks.len(), move |index: &usize| work.read().answer(*index).is_some());
    let current = RwSignal::new((0..total).find(|index| !is_answered(index)).unwrap_or_default());
    let go_to = move |index: usize| {
        if index < total {
            current.set(index);
        }
        browser::go_to(if index < total { "task" } else { "hand-in" });
    };

    let warning = "This browser blocks storage, so your work is lost if you reload or close this page. Hand it in before you leave.";
    let name = Input::new(
        InputKind::Text,
        "name",
        "Your name",
        move || work.read().name.clone(),
        move |name| kept.change(&|work| work.name.clone_from(&name)),
    );
    let intro = [
        when(move || !is_kept.get(), move || para("notice bad", text(warning))),
        para("typed", text(&exercise.instructions)),
        name.error(move || {
            work.read().check().err().filter(|_| !work.read().name.is_empty()).map(|error| error.message())
        })
        .draw("stacked"),
        soft("Your first answer to each task is the one that you hand in."),
    ];
    let steps = (0..total).map(|index| {
        let label = live_text(move || format!("{}{}", index + 1, if is_answered(&index) { " answered" } else { "" }));
        Button::new(label, "choice", move || go_to(index)).pressed(move || current.get() == index).draw()
    });
    let shown = live(move || {
        let index = current.get();
        let Some(puzzle) = puzzles.get(index).cloned() else { return nothing() };
        untrack(|| {
            one_task(puzzle, index, kept, move || {
                button(if index + 1 < total { "Next task" } else { "Go on to hand in" }, "main", move || {
                    go_to(index + 1)
                })
            })
        })
    });

    let tally =
        live(move || plain(&format!("You have answered {} of {total}.", (0..total).filter(is_answered).count())));
    let ready = when(
        move || work.read().check().is_ok(),
        move || {
            let download = button("Download my submission", "main", move || {
                files::download_json(&work.read().file_name(), &work.read().to_json())
            });
            all([
                block("bar", [download]),
                copyable("code", "Or paste this code into a form", "Copy the code", RwSignal::default(), move || {
                    work.read().to_code()
                }),
            ])
        },
    );
    let nameless = when(
        move || work.read().check().is_err(),
        || para("notice", text("Type your name at the top, and your file and code will appear here.")),
    );
    let clear = disclosure(text("Someone else's turn on this computer"), RwSignal::new(false), move || {
        let blank = blank.clone();
        button("Erase this work, and start again", "", move || {
            kept.change(&|work| work.clone_from(&blank));
            go_to(0);
        })
    });
    all([
        card("", &exercise.title, intro),
        block("bar", [span("soft", "Tasks:"), all(steps)]),
        landing("task", shown),
        landing("hand-in", card("", "Hand in", [tally, ready, nameless, clear])),
        block("bar", [button("Leave this exercise", "quiet", move || page.set_options(LinkKey::Exercise, &[]))]),
    ])
}

fn one_task(puzzle: Puzzle, index: usize, work: Work, next: impl Fn() -> Node + Send + 'static) -> Node {
    let earlier = work.submission.read().answer(index).map_or_else(nothing, |answer| {
        para("notice", text(format!("Already answered: {answer}. You can try again, but that answer stands.")))
    });
    let differs_from_first = RwSignal::new(false);
    let setting = Setting {
        puzzle,
        hints: Vec::new(),
        on_answer: Box::new(move |answer, _, _| {
            work.change(&|work| work.attempt(index, answer.clone()));
            differs_from_first.set(work.submission.read().answer(index) != Some(answer));
        }),
        after_mark: Box::new(move |_| {
            let reminder = || para("strong", text("This try is for practice. You hand in your first answer."));
            all([when(move || differs_from_first.get(), reminder), next()])
        }),
    };
    all([earlier, task(setting)])
}
