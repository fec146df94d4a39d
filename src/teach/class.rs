//! A class's scores.

use broker_engine::Gate;
use broker_teaching::{Answer, Gradebook, Puzzle, Row};

use crate::{
    browser::files,
    practice::{Feedback, Situation},
    ui::{Button, Dialog, Lead, Look, ProgressBar, Snapshot, Table, Tone, prelude::*},
};

/// A person and a task, by position.
type Cell = (usize, usize);

#[component]
pub fn Class(book: Gradebook) -> impl IntoView {
    let (opened, tasks) = (RwSignal::new(None::<Cell>), book.puzzles.len());
    let numbers = (1..=tasks).map(|number| format!("Task {number}"));
    let headings = ["Name".into(), "Score".into()].into_iter().chain(numbers).chain(["Notes".into()]).collect();
    let rows = book
        .rows
        .iter()
        .cloned()
        .enumerate()
        .map(|(person, row)| view! { <Person person row tasks opened /> })
        .collect_view();
    let titles = book.puzzles.iter().zip(1..).map(|(puzzle, number)| format!("{number}. {}", puzzle.task().title));
    let missed_tasks = titles.zip(book.missed_tasks.iter().copied()).collect();
    let missed_gates =
        Gate::ALL.iter().map(|gate| gate.label().into()).zip(book.missed_gates.iter().copied()).collect();

    let book = StoredValue::new(book);
    let seen = move |(person, task): Cell| {
        let book = book.read_value();
        let (row, puzzle) = (book.rows.get(person)?, book.puzzles.get(task)?.clone());
        let (name, (answer, is_right)) = (row.name.clone(), row.answers.get(task)?.clone()?);
        Some(view! {
            <Dialog title="What they saw" on_close=move || opened.set(None)><Seen name puzzle answer is_right /></Dialog>
        })
    };
    let download = move || files::download("class-results.csv", "text/csv", &book.read_value().to_csv());
    view! {
        <h3>"People by tasks"</h3>
        <p class="soft">"Press a result to see what that person saw."</p>
        <Table class="people" label="People by tasks" headings>{rows}</Table>
        <div class="bar"><Button look=Look::Main on_press=download>"Download the table (CSV)"</Button></div>
        <div class="pair">
            <Chart title="Most-missed tasks" counts=missed_tasks />
            <Chart title="Most-missed gates" counts=missed_gates />
        </div>
        <Snapshot of=move || opened.get() let:cell>{cell.and_then(seen)}</Snapshot>
    }
}

#[component]
fn Person(person: usize, row: Row, tasks: usize, opened: RwSignal<Option<Cell>>) -> impl IntoView {
    let cell = |task: usize| {
        let result = row.answers.get(task).and_then(Option::as_ref).map(|&(_, is_right)| {
            view! {
                <button type="button" class=Tone::good_if(is_right).on("badge") on:click=move |_| opened.set(Some((person, task)))>
                    {if is_right { "✓ right" } else { "✕ wrong" }}
                </button>
            }
        });
        view! { <td>{result.is_none().then_some("–")} {result}</td> }
    };
    view! {
        <tr>
            <th scope="row" translate="no">
                <span class="typed">{row.name.clone()}</span>
                <span class="soft line">{row.source.clone()}</span>
            </th>
            <td>{row.score().map(|score| format!("{score} / {tasks}"))}</td>
            {(0..tasks).map(cell).collect_view()}
            <td><span class="notes">{row.flags.join(" ")}</span></td>
        </tr>
    }
}

#[component]
fn Seen(name: String, puzzle: Puzzle, answer: Answer, is_right: bool) -> impl IntoView {
    let (task, state, mark) = (puzzle.task().clone(), puzzle.state_after(&answer), puzzle.mark(&answer));
    let rules_changed = is_right != mark.is_right;
    let has_changes = matches!(answer, Answer::Edits(_));
    view! {
        <Lead words=task.title>{task.prompt}</Lead>
        <Situation puzzle state />
        {has_changes.then(|| view! { <p class="soft">"The request is shown with their changes."</p> })}
        <Lead words=format!("{name} answered:")>{answer.to_string()}</Lead>
        {rules_changed.then(|| view! { <p>"That was right under the rules of its time, so it counts. Today's rules say:"</p> })}
        <Feedback mark />
    }
}

#[component]
fn Chart(title: &'static str, counts: Vec<(String, usize)>) -> impl IntoView {
    let mut counts: Vec<_> = counts.into_iter().filter(|(_, count)| *count > 0).collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let most = counts.first().map_or(0, |(_, count)| *count);
    let bar = move |(label, count): (String, usize)| {
        view! {
            <div class="chart-row">
                <span>{label.clone()}</span>
                <ProgressBar label done=count as u64 total=most as u64 />
                <span class="strong">{count}</span>
            </div>
        }
    };
    view! {
        <div class="chart">
            <h3>{title}</h3>
            {counts.is_empty().then(|| view! { <p class="soft">"None."</p> })}
            {counts.into_iter().map(bar).collect_view()}
        </div>
    }
}
