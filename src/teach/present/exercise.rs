//! A sitting: its QR code, and then each task with what the class answered.

use broker_engine::{Limit, visible};
use broker_stage::{Drawing, Scene};
use broker_store::Working;
use broker_teaching::{Ask, Chosen, Exercise, OpenExercise, OpenTask, Task};
use leptos::prelude::*;

use super::slide::Slide;
use crate::{
    explore::harm::audit::Audit,
    navigation::{BadLink, Navigation},
    practice::{
        stores::AnswerKeys,
        task::{
            card::RightAnswer,
            record_outline::RecordOutlines,
            situation::{RequestFacts, Situation},
        },
    },
    saved::Published,
    stage::{
        job::{Showing, Stage},
        save::SavePicture,
        ticket::{TicketShowing, TicketStage},
    },
    teach::stores::Inbox,
    ui::{Callout, Code, LinkAsCode, ProgressBar, Snapshot, Text, Tone},
};

#[component]
pub fn ExerciseSlides(exercise: Exercise) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    expect_context::<Inbox>().start_grading();
    let sitting = match expect_context::<AnswerKeys>().open_tasks(&exercise) {
        Ok(open_tasks) => StoredValue::new(OpenExercise::new(&exercise, open_tasks)),
        Err(error) => return view! { <BadLink error /> }.into_any(),
    };
    // The QR code comes before task 1. A challenge has none.
    let (first, last) = (usize::from(navigation.route().exercise.is_none()), exercise.tasks.len());
    let number = Memo::new(move |_| navigation.route().task.unwrap_or(0).clamp(first, last));
    let revealed = RwSignal::new(None);
    let is_hidden = Memo::new(move |_| revealed.get() != Some(number.get()));
    let turn = move |is_forwards: bool| {
        let next = number.get_untracked().saturating_add_signed(if is_forwards { 1 } else { -1 }).clamp(first, last);
        if next != number.get_untracked() {
            revealed.set(None);
            navigation.edit(|route| route.task = Some(next).filter(|next| *next > 0));
        }
    };
    let open_task = move |number: usize| sitting.read_value().open_tasks.get(number.checked_sub(1)?).cloned();
    let record = Memo::new(move |_| {
        open_task(number.get())?.record().filter(|record| record.run().is_some() && !is_hidden.get())
    });
    let drawing = move || {
        let record = record.get()?;
        Some((format!("task-{}", number.get()), Drawing::of_job(&Scene::of(record.clone()).picture(None), &record)))
    };
    let plain = exercise.in_plain_words().tasks;
    let draw = move |(number, is_hidden): (usize, bool)| {
        let Some(open_task) = open_task(number) else {
            return view! { <Joining exercise=sitting.read_value().exercise.clone() /> }.into_any();
        };
        let task = plain.get(number - 1).filter(|_| is_hidden).unwrap_or(open_task.task()).clone();
        view! { <TaskSlide sitting open_task task number is_hidden /> }.into_any()
    };
    view! {
        <Slide
            is_hidden
            has_answer=move || number.get() != 0
            on_reveal=move |is_shown: bool| revealed.set(is_shown.then(|| number.get_untracked()))
            on_turn=turn
            buttons=move || view! {
                <span class="soft"><Text text=move || if number.get() == 0 { String::new() } else { format!("{} of {last}", number.get()) } /></span>
                <SavePicture drawing is_ready=move || record.read().is_some() />
            }
        >
            <Snapshot of=move || (number.get(), is_hidden.get()) children=draw />
        </Slide>
    }
    .into_any()
}

#[component]
fn Joining(exercise: Exercise) -> impl IntoView {
    let published = Published::open();
    let link = published.link_to(&exercise);
    let local = "This link works only on this computer. Publish the lab, and give its address under “Published at”.";
    view! {
        <div class="joining">
            <LinkAsCode link=link.clone() />
            <div>
                <h2 class="typed">{visible(&exercise.title).into_owned()}</h2>
                <p class="tale">"Scan the code with your phone."</p>
                {(link.len() < 120).then(|| view! { <p><Code text=link.clone() /></p> })}
                {published.home().is_local.then(|| view! { <Callout tone=Tone::Wary>{local}</Callout> })}
            </div>
        </div>
    }
}

#[component]
fn TaskSlide(
    sitting: StoredValue<OpenExercise>,
    open_task: OpenTask,
    /// The task, in the words to show.
    task: Task,
    number: usize,
    is_hidden: bool,
) -> impl IntoView {
    let (inbox, asked) = (expect_context::<Inbox>(), open_task.clone());
    let chosen = move || {
        inbox.revision.track();
        let (checked, sitting) = (inbox.checked.read_value(), sitting.read_value());
        let mut scored = checked
            .grades
            .books
            .iter()
            .filter(|book| book.has_scores() && book.sitting.exercise.sitting == sitting.exercise.sitting);
        scored.find(|book| book.sitting.asks_the_same_as(&sitting)).map(|book| book.chosen(&asked)).unwrap_or_default()
    };
    let body = match is_hidden {
        true => view! { <p class="tale typed">{task.prompt}</p> <TaskQuestion open_task /> }.into_any(),
        false => view! { <Solution open_task /> }.into_any(),
    };
    view! {
        <h2><span class="typed">{format!("{number}. {}", visible(&task.title))}</span> <span class="tag">{task.ask.label()}</span></h2>
        {body}
        {(!is_hidden || task.ask.is_multiple_choice())
            .then(|| view! { <Snapshot of=chosen let:chosen><ClassAnswers chosen is_hidden /></Snapshot> })}
    }
}

#[component]
fn TaskQuestion(open_task: OpenTask) -> impl IntoView {
    let (state, goal) = (open_task.start().clone(), open_task.policy_task().map(|policy| policy.goal()));
    if open_task.task().ask != Ask::MissingGate {
        let limits = (open_task.task().ask == Ask::Limit).then(|| {
            let names = Vec::from_iter(Limit::ALL.iter().map(|limit| limit.label().to_lowercase()));
            view! { <p class="tale strong">{format!("What was wrong: {}?", names.join(", "))}</p> }
        });
        return view! { <p>{goal}</p> <Situation open_task state /> {limits} }.into_any();
    }
    // The harm all but names the gate, so the room works from the facts.
    let gates: Vec<_> = open_task.gate_choices().iter().map(|gate| gate.label()).collect();
    view! {
        <RequestFacts open_task state />
        <p class="tale strong">{format!("The broker allowed it. Which of these gates was off: {}?", gates.join(", "))}</p>
    }
    .into_any()
}

#[component]
fn Solution(open_task: OpenTask) -> impl IntoView {
    let key = open_task.key();
    let harm = open_task.evidence().map(|(_, run)| run.clone()).map(|run| view! { <Audit run holdings=0 /> });
    let record = open_task
        .record()
        .or_else(|| open_task.record_goal().map(|_| open_task.state_after(&key).run_without_faults()));
    let stage = record.map(|record| match record.ticket_run() {
        Some(_) => view! { <TicketStage showing=TicketShowing::new(Some(record).into(), true.into()) is_brief=true /> }
            .into_any(),
        None => view! { <Stage showing=Showing::new(move || Scene::of(record.clone())) is_brief=true /> }.into_any(),
    });
    let line = Working::showing(&key)
        .line
        .map(|line| view! { <RecordOutlines open_task=open_task.clone() pointed_at=Some(line) /> });
    view! {
        {stage}
        <div class="only-open">{line}</div>
        {harm}
        <RightAnswer open_task tone=Tone::Good />
    }
}

/// Which answers the class chose. Until the reveal, nothing says which is right.
#[component]
fn ClassAnswers(chosen: Vec<Chosen>, is_hidden: bool) -> impl IntoView {
    const MOST_SHOWN: usize = 4;
    let total: usize = chosen.iter().map(|one| one.count).sum();
    let others = total - chosen.iter().take(MOST_SHOWN).map(|one| one.count).sum::<usize>();
    let bar = move |words: String, count: usize| {
        view! {
            <div class="chart-row">
                <span class="typed">{visible(&words).into_owned()}</span>
                <ProgressBar label=words.clone() done=count as u64 total=total as u64 />
                <span class="strong">{count}</span>
            </div>
        }
    };
    let sign = |is_right| {
        if is_hidden {
            ""
        } else if is_right {
            "✓ "
        } else {
            "✕ "
        }
    };
    let mut bars: Vec<_> = chosen
        .into_iter()
        .take(MOST_SHOWN)
        .map(|one| bar(format!("{}{}", sign(one.is_right), one.answer), one.count))
        .collect();
    bars.extend((others > 0).then(|| bar("Other answers".into(), others)));
    (total > 0)
        .then(|| view! { <div class="chart" data-part="class-answers"><h3>"The class answered"</h3> {bars}</div> })
}
