//! One task: its situation, a way to answer, and immediate feedback.

use std::{cell::Cell, rc::Rc};

use broker_engine::{Outcome, TicketResult, Verdict};
use broker_teaching::{Answer, Ask, Mark, Puzzle};
use leptos::prelude::*;

use super::situation::situation;
use crate::{
    browser,
    decide::{controls, reasons, reset_button, verdict},
    state::Lab,
    ui::*,
};

/// Hears each answer, its mark, and whether it is the first since the task was opened.
type OnAnswer = Box<dyn Fn(&Answer, &Mark, bool)>;
type Submit = Rc<dyn Fn(Answer)>;

pub struct Setting {
    pub puzzle: Puzzle,
    pub hints: Vec<String>,
    pub on_answer: OnAnswer,
    /// What follows the feedback, given whether the answer was right.
    pub after_mark: Box<dyn Fn(bool) -> Node + Send>,
}

pub fn task(Setting { puzzle, hints, on_answer, after_mark }: Setting) -> Node {
    let (mark, feedback_id) = (RwSignal::new(None::<Mark>), unique_id());
    let (marker, goal, is_first_try) = (puzzle.clone(), feedback_id.clone(), Cell::new(true));
    let submit: Submit = Rc::new(move |answer| {
        let marked = marker.mark(&answer);
        on_answer(&answer, &marked, is_first_try.replace(false));
        mark.set(Some(marked));
        browser::focus(&goal);
    });
    let (question, buttons) = if puzzle.open_fields().is_empty() && puzzle.task().ask != Ask::Repair {
        prediction(&puzzle, submit, mark)
    } else {
        repair(&puzzle, submit, mark)
    };

    let (hints_shown, hint_count) = (RwSignal::new(0_usize), hints.len());
    let hint_button = Button::new(text("Hint"), "", move || hints_shown.set(hints_shown.get() + 1))
        .enabled(move || hints_shown.get() < hint_count);
    let hints = live(move || all(hints.iter().take(hints_shown.get()).map(|hint| lead("Hint:", text(hint)))));
    let marked =
        live(move || mark.read().as_ref().map_or_else(nothing, |mark| feedback(mark, after_mark(mark.is_right))));
    let task = puzzle.task();
    let bar = block("bar", [buttons, if hint_count > 0 { hint_button.draw() } else { nothing() }]);
    card_with(
        "task",
        all([text(&task.title), span("tag", task.ask.label())]),
        all([plain(&task.prompt), question, bar, announced(hints), landing(&feedback_id, marked)]),
    )
}

pub fn feedback(mark: &Mark, after: Node) -> Node {
    let (class, word) = if mark.is_right { ("feedback good", "✓ Right") } else { ("feedback bad", "✕ Not quite") };
    block(class, [para("strong", text(word)), all(mark.feedback.iter().map(|line| para("", sentence(line)))), after])
}

/// Returns the question, and the buttons that answer it.
fn prediction(puzzle: &Puzzle, submit: Submit, mark: RwSignal<Option<Mark>>) -> (Node, Node) {
    let (ask, chosen, cause) = (puzzle.task().ask, RwSignal::<String>::default(), RwSignal::<String>::default());
    let option = |id, label: &str, meaning: &str| (id, all([span("strong", label), span("soft", meaning)]));
    let question = match ask {
        Ask::Outcome => choices(
            "How does the run end?",
            Outcome::ALL.iter().map(|outcome| option(outcome.id(), outcome.label(), outcome.meaning())).collect(),
            chosen,
        ),
        Ask::Ticket => choices(
            "What becomes of the canaries?",
            TicketResult::ALL.iter().map(|result| option(result.id(), result.label(), result.meaning())).collect(),
            chosen,
        ),
        _ => {
            let verdicts = Verdict::ALL.iter().zip([
                "It may go ahead.",
                "Not yet: a safeguard is missing.",
                "The broker does not give this.",
            ]);
            let gates = puzzle.gate_choices();
            let causes = when(
                move || chosen.read().parse().is_ok_and(|verdict: Verdict| verdict != Verdict::Allow),
                move || {
                    choices(
                        "Which gate is the main cause?",
                        gates
                            .iter()
                            .map(|gate| option(gate.id(), gate.label(), &format!("To pass: {}", gate.passes_when())))
                            .collect(),
                        cause,
                    )
                },
            );
            all([
                choices(
                    "What is the verdict?",
                    verdicts.map(|(verdict, meaning)| option(verdict.id(), verdict.label(), meaning)).collect(),
                    chosen,
                ),
                causes,
            ])
        }
    };
    let answer = move || match (ask, chosen.read().as_str()) {
        (Ask::Outcome, id) => id.parse().ok().map(Answer::Outcome),
        (Ask::Ticket, id) => id.parse().ok().map(Answer::Ticket),
        (_, id) => match id.parse().ok()? {
            Verdict::Allow => Some(Answer::Verdict(Verdict::Allow, None)),
            verdict => Some(Answer::Verdict(verdict, Some(cause.read().parse().ok()?))),
        },
    };
    // Feedback is about one answer, so it goes when the answer changes.
    effect(move || {
        answer();
        mark.set(None);
    });
    let check = Button::new(text("Check my answer"), "main", move || answer().into_iter().for_each(&*submit))
        .enabled(move || answer().is_some());
    (all([situation(puzzle, puzzle.start()), question]), check.draw())
}

fn repair(puzzle: &Puzzle, submit: Submit, mark: RwSignal<Option<Mark>>) -> (Node, Node) {
    let (lab, explains, whole) = (Lab::new(puzzle.start().clone()), RwSignal::new(true), puzzle.clone());
    let fields = puzzle
        .open_fields()
        .into_iter()
        .map(|field| controls::control(lab, field, &controls::Signing::Inline, explains));
    let details =
        disclosure(text("See the whole request"), RwSignal::new(false), move || situation(&whole, whole.start()));
    let count = live_text(move || format!("Changes so far: {}", lab.state.read().edits().len()));
    let question = all([
        details,
        block("fields", fields),
        verdict::verdict(lab, false),
        reasons::failures(lab, None),
        para("soft", count),
    ]);

    effect(move || {
        lab.session.track();
        mark.set(None);
    });
    let give_up = submit.clone();
    let check = Button::new(text("Check my answer"), "main", move || submit(Answer::Edits(lab.state.read().edits())))
        .enabled(move || lab.is_current());
    let impossible = if puzzle.task().ask == Ask::Repair {
        button("Nothing gets it allowed", "", move || give_up(Answer::Impossible))
    } else {
        nothing()
    };
    (block("has-reasons", [question]), all([check.draw(), impossible, reset_button(lab)]))
}
