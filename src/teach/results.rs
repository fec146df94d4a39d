//! What came back from the class.

use broker_engine::{Edit, Gate, InputError, VerifyResult};
use broker_teaching::{Answer, Gradebook, OtherFile, Pile, Row};
use leptos::prelude::*;

use super::Desk;
use crate::{
    browser::{self, files},
    practice::{situation::situation, task::feedback},
    run::kit::download_worksheet,
    state::Page,
    ui::*,
};

pub fn results(page: Page, desk: Desk) -> Node {
    let codes = RwSignal::<String>::default();
    let add_codes = move || {
        let added = desk.pile.write().add_codes(&codes.get());
        match added {
            Ok(()) => codes.set(String::new()),
            Err(error) => page.warn(format!("Nothing was added: {error}")),
        }
    };
    let is_empty = move || *desk.pile.read() == Pile::default();
    let intake = [
        file_button(
            "Choose files",
            "submissions",
            true,
            Box::new(move |files| browser::spawn(desk.take_in(page, files))),
        ),
        Button::new(text("Add the codes"), "", add_codes).enabled(move || !codes.read().trim().is_empty()).draw(),
        Button::new(text("Clear the results"), "", move || desk.pile.set(Pile::default()))
            .enabled(move || !is_empty())
            .draw(),
        live(move || {
            desk.reading
                .get()
                .map_or_else(nothing, |(done, total)| progress_bar("Files read", done as u64, total as u64))
        }),
    ];
    let class =
        live(move || if is_empty() { nothing() } else { class(Gradebook::new(&desk.exercise(), &desk.pile.read())) });
    let parts = [
        plain(
            "Drop submissions or plain decision records anywhere on this page. Each is replayed and scored against the exercise chosen above, never by a score inside it.",
        ),
        Input::bound(InputKind::Lines, "codes", "Or paste codes, one a line", codes).draw("stacked"),
        block("bar", intake),
        soft("Results are not kept after a reload, so download the table."),
        landing("results", all([class, live(move || records(page, desk))])),
    ];
    card("", "3. See what came back", parts)
}

fn class(book: Result<Gradebook, InputError>) -> Node {
    let book = match book {
        Ok(book) if book.rows.is_empty() => return nothing(),
        Ok(book) => std::sync::Arc::new(book),
        Err(error) => return para("notice", text(format!("Submissions cannot be scored yet: {error}"))),
    };
    // A row and a task, by position.
    let (opened, is_open) = (RwSignal::new(None::<(usize, usize)>), RwSignal::new(false));
    let person = |(person, entry): (usize, &Row)| {
        let cell = |task: usize| match entry.answers.get(task) {
            Some(Some((_, is_right))) => button(
                if *is_right { "✓ right" } else { "✕ wrong" },
                if *is_right { "badge good" } else { "badge bad" },
                move || {
                    opened.set(Some((person, task)));
                    is_open.set(true);
                },
            ),
            _ => span("soft", "–"),
        };
        let score = text(entry.score().map(|score| format!("{score} / {}", book.puzzles.len())).unwrap_or_default());
        let cells =
            [score].into_iter().chain((0..book.puzzles.len()).map(cell)).chain([span("notes", &entry.flags.join(" "))]);
        row(None, all([span("typed", &entry.name), span("soft break", &entry.source)]), cells.collect())
    };
    let numbers = (1..=book.puzzles.len()).map(|number| text(format!("Task {number}")));
    let headings = [text("Name"), text("Score")].into_iter().chain(numbers).chain([text("Notes")]).collect();
    let people = table("people", "People by tasks", headings, book.rows.iter().enumerate().map(person).collect());

    let tasks =
        book.puzzles.iter().zip(1..).map(|(puzzle, number)| format!("{number}. {}", puzzle.task().title)).collect();
    let gates = Gate::ALL.iter().map(|gate| gate.label().into()).collect();
    let charts = block(
        "pair",
        [chart("Most-missed tasks", tasks, &book.missed_tasks), chart("Most-missed gates", gates, &book.missed_gates)],
    );
    let (exported, shown) = (book.clone(), book.clone());
    let export = button("Download the table (CSV)", "main", move || {
        files::download("class-results.csv", "text/csv", &exported.to_csv())
    });
    let seen = dialog("What they saw", is_open, move || {
        opened.get().and_then(|(person, task)| what_they_saw(&shown, person, task)).unwrap_or_else(nothing)
    });
    all([
        subheading("People by tasks"),
        soft("Press a result to see what that person saw."),
        people,
        block("bar", [export]),
        charts,
        seen,
    ])
}

fn what_they_saw(book: &Gradebook, person: usize, task: usize) -> Option<Node> {
    let (entry, puzzle) = (book.rows.get(person)?, book.puzzles.get(task)?);
    let (answer, _) = entry.answers.get(task)?.as_ref()?;
    let note =
        if matches!(answer, Answer::Edits(_)) { soft("The request is shown with their changes.") } else { nothing() };
    Some(all([
        lead(&puzzle.task().title, text(&puzzle.task().prompt)),
        situation(puzzle, &puzzle.state_after(answer)),
        note,
        lead(&format!("{} answered:", entry.name), text(answer.to_string())),
        feedback(&puzzle.mark(answer), nothing()),
    ]))
}

fn chart(title: &str, labels: Vec<String>, counts: &[usize]) -> Node {
    let most = counts.iter().copied().max().unwrap_or_default();
    let with_count = |count: usize| labels.iter().zip(counts).filter(move |(_, missed)| **missed == count);
    let bar = |(label, count): (&String, &usize)| {
        block(
            "chart-row",
            [span("", label), progress_bar(label, *count as u64, most as u64), span("strong", &count.to_string())],
        )
    };
    block(
        "chart",
        [
            subheading(title),
            if most == 0 { soft("None.") } else { all((1..=most).rev().flat_map(with_count).map(bar)) },
        ],
    )
}

fn records(page: Page, desk: Desk) -> Node {
    let pile = desk.pile.read();
    if pile.others().is_empty() {
        return nothing();
    }
    let line = |file: &OtherFile| {
        let is_verified = file.result == VerifyResult::Verified;
        let result = all([
            span(if is_verified { "badge good" } else { "badge bad" }, file.result.label()),
            if is_verified { nothing() } else { span("notes", &file.detail) },
        ]);
        let scenario = file.link.as_ref().map_or_else(nothing, |link| state_link(page, &file.scenario, link));
        let edits = span("notes", &file.edits.iter().map(Edit::to_string).collect::<Vec<_>>().join(", "));
        row(
            Some(file.result.id()),
            text(&file.name),
            vec![result, scenario, edits, text(file.verdict.map_or("", |verdict| verdict.label()))],
        )
    };
    let headings = ["File", "Check", "Scenario", "Edits", "Verdict on replay"].into_iter().map(text).collect();
    let download = button("Download the worksheet (CSV)", "", move || download_worksheet(desk.pile.read().worksheet()));
    all([
        subheading("Records and other files"),
        table("people", "Records and other files", headings, pile.others().iter().map(line).collect()),
        block("bar", [download]),
    ])
}
