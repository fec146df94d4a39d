//! A class's scores.

use broker_engine::{Gate, json, visible};
use broker_teaching::{Answer, OpenTask, Row, Task};
use leptos::prelude::*;

use super::{
    change_row::ChangeRow,
    choosing::name_of,
    paged::{PagedTable, ResultsTable},
    stores::Inbox,
};
use crate::{
    browser::{
        files,
        focus::{self, Align},
    },
    navigation::{ExampleLink, Navigation},
    practice::task::{card::Feedback, situation::Situation},
    ui::{Button, Callout, Dialog, Fold, Lead, Look, ProgressBar, Snapshot, Tone},
};

/// A row and a task, by position.
type Cell = (usize, usize);

/// The scores on one exercise: the book at this place in the inbox's grades.
#[component]
pub fn Class(book: usize) -> impl IntoView {
    let (checked, opened) = (expect_context::<Inbox>().checked, RwSignal::new(None::<Cell>));
    let seen = move |(person, task): Cell| {
        let checked = checked.read_value();
        let book = checked.grades.books.get(book)?;
        let (row, open_task) = (book.rows.get(person)?, book.sitting.open_tasks.get(task)?.clone());
        let (name, (answer, is_right)) = (row.name.clone(), row.answers.get(task)?.clone()?);
        let task = book.tasks().get(task)?.clone();
        Some(view! {
            <Dialog title="What they saw" on_close=move || opened.set(None)><Seen name task open_task answer is_right /></Dialog>
        })
    };
    let changed = RwSignal::new(None::<usize>);
    let change = move |person: usize| {
        view! { <Dialog title="Change this row" on_close=move || changed.set(None)><ChangeRow book person /></Dialog> }
    };
    let download = move || {
        if let Some(book) = checked.read_value().grades.whole_table(book) {
            files::download(&format!("results-{}.csv", book.sitting.exercise.file_stem()), "text/csv", &book.to_csv());
        }
    };

    let now = checked.read_value();
    let scores = now.grades.books.get(book)?;
    let titles = scores.tasks().into_iter().zip(1..);
    let titles = titles.map(|(task, number)| visible(&format!("{number}. {}", task.title)).into_owned());
    let (count, tasks) = (scores.rows.len(), scores.sitting.open_tasks.len());
    let headings = ["Name".into(), "Score".into()].into_iter().chain(titles.clone()).collect();
    let row = move |person: usize| {
        let row = checked.read_value().grades.books.get(book)?.rows.get(person)?.clone();
        Some(view! { <Person row person tasks opened changed /> })
    };
    let missed_tasks = titles.zip(scores.missed_tasks.iter().copied()).collect();
    let missed_gates =
        Gate::ALL.iter().map(|gate| gate.label().into()).zip(scores.missed_gates.iter().copied()).collect();
    let (navigation, sitting) = (expect_context::<Navigation>(), scores.sitting.exercise.clone());
    let questions = sitting.tasks.iter().enumerate().filter(|(_, task)| !task.written.is_empty());
    let written = questions
        .map(|(task, asked)| view! { <WrittenAnswers book task question=asked.written.clone() /> })
        .collect_view();
    Some(view! {
        <h3 class="typed">{format!("Scores on {}", name_of(&scores.sitting.exercise))}</h3>
        <p class="soft">"Press a result to see what that person saw."</p>
        <PagedTable table=ResultsTable::Scores(book) headings count row />
        <div class="bar">
            <Button look=Look::Main on_press=download>"Download the table (CSV)"</Button>
            <Button on_press=move || navigation.present(&sitting, Some(1))>"Debrief"</Button>
        </div>
        {written}
        <div class="pair">
            <Chart title="Most-missed tasks" counts=missed_tasks />
            <Chart title="Most-missed gates" counts=missed_gates />
        </div>
        <Snapshot of=move || opened.get() let:cell>{cell.and_then(seen)}</Snapshot>
        <Snapshot of=move || changed.get() let:person>{person.map(change)}</Snapshot>
    })
}

#[component]
fn WrittenAnswers(book: usize, task: usize, question: String) -> impl IntoView {
    let checked = expect_context::<Inbox>().checked;
    let answers = move || {
        let answer = |row: &Row| {
            let text = visible(row.written.get(task).filter(|text| !text.trim().is_empty())?).into_owned();
            Some(view! { <Lead words=format!("{}:", row.name)><span class="typed">{text}</span></Lead> })
        };
        checked.read_value().grades.books.get(book).map(|book| book.people().filter_map(answer).collect_view())
    };
    view! { <Fold summary=format!("Task {}, in writing: {question}", task + 1)>{answers()}</Fold> }
}

/// Hand-ins that could not be read, or whose exercise is not here.
#[component]
pub fn Unscored() -> impl IntoView {
    let checked = expect_context::<Inbox>().checked;
    let row = move |index: usize| {
        let row = checked.read_value().grades.unscored.get(index)?.clone();
        Some(view! { <Person row person=index /> })
    };
    let grades = &checked.read_value().grades;
    let (count, lacks_an_exercise) = (grades.unscored.len(), grades.lacks_an_exercise);
    let request = "Some hand-ins answer an exercise that is not here. Drop its file on this page, or open its link in \
        this tab and come back, and they will be scored.";
    view! {
        <h3>"Not scored"</h3>
        {lacks_an_exercise.then(|| view! { <Callout tone=Tone::Wary>{request}</Callout> })}
        <PagedTable table=ResultsTable::Unscored headings=vec!["Name".into(), "Score".into()] count row />
    }
}

#[component]
fn Person(
    row: Row,
    person: usize,
    #[prop(optional)] tasks: usize,
    #[prop(optional)] opened: RwSignal<Option<Cell>>,
    /// The row whose name or files are being changed.
    #[prop(optional)]
    changed: RwSignal<Option<usize>>,
) -> impl IntoView {
    let (inbox, source, records) = (expect_context::<Inbox>(), row.source.clone(), row.records.clone());
    let remove = move || {
        inbox.remove(row.position, &records, &source);
        focus::lead_to(".results .undo button", Align::Nearest);
    };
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
    let score = row.score().map_or("–".into(), |score| format!("{score} / {}", row.answers.len()));
    view! {
        <tr>
            <th scope="row">
                <span class="typed" translate="no" data-part="person">{visible(&row.name).into_owned()}</span>
                <span class="soft line" data-part="source" translate="no">{visible(&row.source).into_owned()}</span>
                <span class="remark" data-part="remark">{visible(&row.flags.join(" ")).into_owned()}</span>
            </th>
            <td>
                <span class="score" data-part="score">{score}</span>
                {row.score().map(|_| view! { <Button look=Look::Quiet on_press=move || changed.set(Some(person))>"Change row"</Button> })}
                <Button look=Look::Quiet on_press=remove is_deliberate=true>"Remove row"</Button>
            </td>
            {(0..tasks).map(cell).collect_view()}
        </tr>
    }
}

#[component]
fn Seen(name: String, task: Task, open_task: OpenTask, answer: Answer, is_right: bool) -> impl IntoView {
    let (state, mark) = (open_task.state_after(&answer), open_task.mark(&answer));
    let rules_changed = is_right != mark.is_right;
    let policy = match &answer {
        Answer::Policy(policy) => Some(format!("{}&policy={}", task.link, json::pack(policy))),
        _ => None,
    };
    let has_changes = matches!(answer, Answer::Edits(_));
    view! {
        <h3 class="typed">{task.title}</h3>
        <p class="typed goal-text">{task.prompt}</p>
        <Situation open_task state />
        {has_changes.then(|| view! { <p class="soft">"The request is shown with their changes."</p> })}
        <Lead words=format!("{name} answered:")>{answer.to_string()}</Lead>
        {policy.map(|link| view! { <p><ExampleLink link text="Open this policy in the workshop" /></p> })}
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
