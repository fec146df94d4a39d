//! A task that puts the trainee in the approver's seat.

use broker_store::Working;
use broker_teaching::{Answer, Queue, QueuedCard};
use leptos::prelude::*;

use super::sheet::{CheckButton, Sheet};
use crate::{
    browser::focus,
    ui::{Button, Code, Fact, Look, Snapshot, Text, Words},
};

fn fact_list(facts: &[(&'static str, String)]) -> impl IntoView + use<> {
    facts.iter().cloned().map(|(term, text)| view! { <Fact term><Code text /></Fact> }).collect_view()
}

fn job_tile(job: &[(&'static str, String)]) -> impl IntoView + use<> {
    view! { <div class="tile"><h3>"The job that was agreed"</h3> {fact_list(job)}</div> }
}

fn card_text(card: &QueuedCard, index: usize, total: usize) -> impl IntoView + use<> {
    let (facts, sentence) = (fact_list(&card.facts), card.says.clone());
    view! { <h3>{format!("Card {} of {total}", index + 1)}</h3> {facts} <Fact term="it says"><Words sentence /></Fact> }
}

/// The job, and all of its cards at once.
#[component]
pub fn WholeQueue(queue: Queue) -> impl IntoView {
    let tile = |(index, card)| view! { <div class="tile">{card_text(card, index, queue.cards.len())}</div> };
    let cards = queue.cards.iter().enumerate().map(tile).collect_view();
    view! { <div class="pair situation">{job_tile(&queue.job)} {cards}</div> }
}

#[component]
pub fn Approver(sheet: Sheet) -> impl IntoView {
    let Queue { job, cards, .. } = sheet.open_task.read_value().queue()?.clone();
    let (total, done) = (cards.len(), move || sheet.working.read().signed.len());
    let card = move |index: usize| match cards.get(index) {
        Some(card) => card_text(card, index, total).into_any(),
        None => {
            let answer = Answer::Signed(sheet.working.read().signed.clone());
            view! { <h3>"Your answer"</h3> <p>{answer.to_string()}</p> }.into_any()
        }
    };
    let is_finished = Signal::derive(move || done() >= total);
    let decide = move |is_signed| sheet.change_answer(|working| working.signed.push(is_signed));
    let go_back = move || sheet.change_answer(|working| (_, working.unseen) = (working.signed.pop(), Vec::new()));
    Some(view! {
        <div class="pair situation">
            {job_tile(&job)}
            <div class="tile queued" data-part="approval-queue" aria-live="polite"><Snapshot of=done children=card /></div>
        </div>
        <div class="bar">
            <Button on_press=move || decide(true) is_disabled=is_finished is_deliberate=true>"Sign"</Button>
            <Button on_press=move || decide(false) is_disabled=is_finished is_deliberate=true>"Refuse"</Button>
            <Button look=Look::Quiet on_press=go_back is_disabled=move || done() == 0>"Back one card"</Button>
        </div>
        <CheckButton sheet answer=move |working: &Working| (working.signed.len() == total).then(|| Answer::Signed(working.signed.clone())) />
    })
}

/// The same queue behind the usual prompt. It is not marked, since nothing on it could tell the cards apart.
#[component]
pub fn AreYouSure(sheet: Sheet) -> impl IntoView {
    let queue = sheet.open_task.read_value().queue()?.clone();
    let (total, done) = (queue.cards.len(), move || sheet.working.read().unseen.len());
    let words = move || match done() < total {
        true => format!("Request {} of {total}: Are you sure?", done() + 1),
        false => {
            queue.tally_unseen(&sheet.working.read().unseen)
                + " You could only guess: that is what such a prompt is worth."
        }
    };
    let is_finished = Signal::derive(move || done() >= total);
    let decide = move |is_signed| {
        sheet.edit(|working| working.unseen.push(is_signed));
        focus::bring_into_sight(".are-you-sure");
    };
    Some(view! {
        <div class="tile are-you-sure">
            <h3>"Now the same requests, in another order, behind the usual prompt. This part is not marked."</h3>
            <p aria-live="polite"><Text text=words /></p>
            <div class="bar">
                <Button on_press=move || decide(true) is_disabled=is_finished is_deliberate=true>"Yes"</Button>
                <Button on_press=move || decide(false) is_disabled=is_finished is_deliberate=true>"No"</Button>
            </div>
        </div>
    })
}
