//! What an instructor prints or takes along: a run sheet, a handout, a key, and sets of records.

use broker_engine::{Scenario, State, json};
use broker_teaching::{Answer, Exercise, OpenTask, Plan, record_set};
use leptos::prelude::*;

use super::stores::{ExerciseDrafts, Sharing};
use crate::{
    browser::{self, files},
    navigation::ExampleLink,
    practice::{
        stores::AnswerKeys,
        task::on_paper::{GatesOnPaper, TaskOnPaper},
    },
    saved::Published,
    ui::{Button, Card, Fold, Lead, LinkAsCode, Snapshot, Words},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Paper {
    RunSheet,
    Handout,
    Key,
}

#[component]
pub fn Pack() -> impl IntoView {
    let (exercises, keys) = (expect_context::<ExerciseDrafts>(), expect_context::<AnswerKeys>());
    let exercise = move || Some(exercises.exercise()).filter(|exercise| keys.are_ready(exercise)).unwrap_or_default();
    // One is open at a time, since that is the one that prints.
    let papers = [(Paper::RunSheet, "run sheet"), (Paper::Handout, "handout"), (Paper::Key, "answer key")]
        .map(|(paper, name)| (paper, name, RwSignal::new(false)));
    let fold = move |(paper, name, is_open): (Paper, &'static str, RwSignal<bool>)| {
        Effect::new(move || {
            if is_open.get() {
                papers.iter().filter(|(other, ..)| *other != paper).for_each(|(.., is_open)| is_open.set(false));
            }
        });
        view! {
            <Fold summary=format!("Show the {name}") is_open>
                <div class="bar"><Button on_press=browser::print>{format!("Print the {name}")}</Button></div>
                <Snapshot of=exercise let:exercise><Printed paper exercise=exercise.worded_for_trainees() /></Snapshot>
            </Fold>
        }
    };
    let download = |name: &str, states: &[State]| {
        if let Ok(zip) = record_set(states) {
            files::download_bytes(&format!("records-{name}.zip"), "application/zip", &zip);
        }
    };
    let of_scenarios =
        move || download("scenarios", &Scenario::shipped().iter().cloned().map(State::new).collect::<Vec<_>>());
    view! {
        <Card title="The pack">
            {papers.map(fold)}
            <Fold summary="Download a set of records">
                <p class="soft">"A zip for use outside the lab: each record with its answer taken out, and a key."</p>
                <div class="bar">
                    <Button on_press=of_scenarios>"Download a set of the six scenarios"</Button>
                    <Button on_press=move || download(&exercise().file_stem(), &exercise().states()) is_disabled=move || exercise().states().is_empty()>
                        "Download a set of this exercise's states"
                    </Button>
                </div>
            </Fold>
        </Card>
    }
}

#[component]
fn Printed(paper: Paper, exercise: Exercise) -> impl IntoView {
    let keys = expect_context::<AnswerKeys>();
    let (name, lead, entry): (_, _, fn(OpenTask) -> AnyView) = match paper {
        Paper::RunSheet => (
            "Run sheet",
            view! { {exercise.plan.clone().map(|plan| view! { <PlanOfLesson plan /> })} <h3>"Tasks"</h3> }.into_any(),
            task_in_a_line,
        ),
        Paper::Handout => ("Handout", view! { <TopOfHandout exercise=exercise.clone() /> }.into_any(), task_to_answer),
        Paper::Key => {
            let rule = "The engine works it out. Other changes that work and are as few count too, and so does any record or policy that meets its goal.";
            ("Answer key", view! { <p class="soft">{rule}</p> }.into_any(), task_with_key)
        }
    };
    view! {
        <div class="printed">
            <h3 class="typed">{format!("{name}: {}", exercise.title)}</h3>
            {lead}
            <ol class="numbered">{keys.open_tasks(&exercise).unwrap_or_default().into_iter().map(entry).collect_view()}</ol>
            {(paper == Paper::Handout).then(GatesOnPaper)}
        </div>
    }
}

#[component]
pub fn PlanOfLesson(plan: Plan) -> impl IntoView {
    let part = |(heading, text): (&'static str, String)| {
        let points: Vec<_> = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(|line| view! { <li>{line.to_owned()}</li> })
            .collect();
        (!points.is_empty()).then(|| view! { <h3>{heading}</h3> <ul>{points}</ul> })
    };
    [("Goals", plan.goals), ("Timing", plan.timing), ("Points to discuss", plan.discussion)].map(part)
}

#[component]
fn TopOfHandout(exercise: Exercise) -> impl IntoView {
    let (exercises, keys, published) =
        (expect_context::<ExerciseDrafts>(), expect_context::<AnswerKeys>(), Published::open());
    let instructions = exercise.instructions.clone();
    let link = move || {
        (exercises.sharing(keys) == Sharing::Shared && !published.home().is_local).then(|| published.link_to(&exercise))
    };
    view! {
        <Snapshot of=link let:link>{link.map(|link| view! { <LinkAsCode link /> })}</Snapshot>
        <p class="typed">{instructions}</p>
        <p class="blank">"Name:"</p>
    }
}

fn task_in_a_line(open_task: OpenTask) -> AnyView {
    let task = open_task.task();
    view! { <li>{format!("{} ({})", task.title, task.ask.label().to_ascii_lowercase())}</li> }.into_any()
}

fn task_to_answer(open_task: OpenTask) -> AnyView {
    view! { <li data-part="task"><TaskOnPaper open_task /></li> }.into_any()
}

fn task_with_key(open_task: OpenTask) -> AnyView {
    let key = open_task.key();
    let reasons =
        open_task.mark(&key).feedback.into_iter().map(|sentence| view! { <Words sentence /> " " }).collect_view();
    let solution = match &key {
        Answer::Policy(policy) if !policy.is_null() => {
            Some(format!("{}&policy={}", open_task.task().link, json::pack(policy)))
        }
        _ => None,
    };
    view! {
        <li>
            <Lead words=format!("{}:", open_task.task().title)>{key.to_string()}</Lead>
            <p class="soft">{reasons}</p>
            {solution.map(|link| view! { <p><ExampleLink link text="Open this solution in the workshop" /></p> })}
        </li>
    }
    .into_any()
}
