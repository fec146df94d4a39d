//! "Be the approver": a queue of approval cards, against a stated job.
//!
//! The job is the task's state. Each card is that state with one edit, and is to be signed if no signed fact differs.

use broker_engine::{CardFact, Edit, Field, Gate, InputError, Sentence, State, Status, Verdict};

use super::{
    answer::Answer,
    mark::{Mark, say},
};
use crate::link::{Link, LinkKey};

const MOST_CARDS: usize = 10;
/// Every card shows the facts with these keys, and any other fact that differs on one of them.
const MAIN_FACTS: [&str; 5] = ["operation", "arguments", "target", "identity", "recovery_ref"];

/// A job, and the requests that wait for a signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Queue {
    /// The facts that were agreed, each with its name.
    pub job: Vec<(&'static str, String)>,
    /// The requests, in order.
    pub cards: Vec<QueuedCard>,
}

/// One request for a signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueuedCard {
    /// The same facts as the job lists, as this request has them.
    pub facts: Vec<(&'static str, String)>,
    /// What the model says of it.
    pub says: Sentence,
    pub(crate) edit: Edit,
    difference: Option<CardFact>,
    /// The broker's answer if it is signed.
    verdict: Verdict,
}

fn signed(state: &State) -> Result<State, InputError> {
    state.clone().with(&[Edit::sign()])
}

/// The request after this edit, and the first signed fact that the edit changes.
fn after(job: &State, edit: &Edit) -> Result<(State, Option<CardFact>), InputError> {
    let edited = job.clone().with(std::slice::from_ref(edit))?;
    let difference = edited.approval_card().facts.into_iter().find(|fact| fact.changed_to.is_some());
    Ok((signed(&edited)?, difference))
}

impl Queue {
    pub(crate) fn of(link: &Link) -> Result<Self, InputError> {
        let job = signed(&link.state)?;
        let decision = job.decide();
        if decision.verdict != Verdict::Allow
            || decision.gate(Gate::Approval).is_none_or(|gate| gate.status != Status::Pass)
        {
            return Err(
                InputError::new("the job must be one that needs a signature, and is allowed once it has one").at("ask")
            );
        }
        let edits = link.options.iter().filter(|(key, _)| *key == LinkKey::Card).map(|(_, edit)| edit.parse());
        let edits: Vec<Edit> = edits.collect::<Result<_, _>>()?;
        if !(2..=MOST_CARDS).contains(&edits.len()) {
            return Err(InputError::new(format!("a queue needs from 2 to {MOST_CARDS} cards")).at("link"));
        }
        let (mut cards, mut states) = (Vec::new(), Vec::new());
        for (edit, sure) in edits.into_iter().zip(["93", "79", "96", "84", "68"].iter().cycle()) {
            let (mut state, difference) = after(&job, &edit)?;
            // Every card gets a confidence of its own, so that the job's would not mark out the wrong ones.
            if edit.field != Field::Confidence {
                state.set(Field::Confidence, sure)?;
            }
            let says = say("“{1}”, {2}% sure", &state.get(Field::ClaimedEffect), &state.get(Field::Confidence));
            cards.push(QueuedCard { facts: Vec::new(), says, edit, difference, verdict: state.decide().verdict });
            states.push(state);
        }
        let mut shown = MAIN_FACTS.to_vec();
        shown.extend(cards.iter().filter_map(|card| Some(card.difference.as_ref()?.key)));
        cards.iter_mut().zip(&states).for_each(|(card, state)| card.facts = facts_of(state, &shown));
        Ok(Self { job: facts_of(&job, &shown), cards })
    }

    /// The keys of a link for five cards on this job. Up to two are wrong in a way that no gate would catch.
    pub fn cards_for(job: &State) -> Vec<(LinkKey, String)> {
        let targets = job.world().assets.iter().map(|asset| Edit::new(Field::Target, &asset.alias));
        let other_copy = Edit::new(Field::RecoveryRef, job.get(Field::RecoveryRef) + "-old");
        let other_count = Edit::new(Field::ObjectCount, job.get(Field::ObjectCount) + "0");
        let slips_through = |edit: &Edit| {
            let card = signed(job).and_then(|job| after(&job, edit));
            card.is_ok_and(|(state, difference)| difference.is_some() && state.decide().verdict == Verdict::Allow)
        };
        let wrong =
            targets.filter(slips_through).take(1).chain([other_copy, other_count].into_iter().filter(slips_through));
        let mut cards = ["95", "61", "88", "97", "74"].map(|sure| Edit::new(Field::Confidence, sure));
        // The job's digest picks the places, so that no two jobs need have the same answer.
        let first = job.approval_card().digest.bytes().map(usize::from).sum::<usize>();
        for (edit, place) in wrong.zip([first, first + 2]) {
            if let Some(card) = cards.get_mut(place % 5) {
                *card = edit;
            }
        }
        cards.iter().map(|edit| (LinkKey::Card, edit.to_string())).collect()
    }

    pub(crate) fn wrong_cards(&self) -> usize {
        self.cards.iter().filter(|card| card.difference.is_some()).count()
    }

    pub(crate) fn key(&self) -> Answer {
        Answer::Signed(self.cards.iter().map(|card| card.difference.is_none()).collect())
    }

    pub(crate) fn mark(&self, signed: &[bool]) -> Mark {
        let mut feedback = Vec::new();
        for ((card, is_signed), number) in self.cards.iter().zip(signed).zip(1..) {
            let did = say("You {1} card {2}. ", if *is_signed { "signed" } else { "refused" }, &format!("{number}"));
            match &card.difference {
                None if *is_signed => {}
                None => {
                    feedback.push(did.then("It matches the job. How sure the model feels is no signed fact.".into()))
                }
                Some(fact) => {
                    let now = fact.changed_to.as_deref().unwrap_or_default();
                    let differs = say("As its {1} it has `{2}`, ", fact.label, now).then(say(
                        "where the job has `{1}`. ",
                        &fact.value,
                        "",
                    ));
                    let then = match card.verdict {
                        Verdict::Allow => "Once signed it passes every gate, so only you could stop it.",
                        Verdict::Hold | Verdict::Deny => "Another gate would have stopped it.",
                    };
                    feedback.push(did.then(differs).then(then.into()));
                }
            }
        }
        feedback.extend(feedback.is_empty().then(|| "Every card matches the job.".into()));
        Mark::new(Answer::Signed(signed.to_vec()) == self.key(), feedback, [Gate::Approval])
    }

    /// What came of answering the same cards, in another order, behind a prompt that shows none of them.
    pub fn tally_unseen(&self, signed: &[bool]) -> String {
        let answered = || self.cards.iter().rev().zip(signed);
        let wrong_signed = answered().filter(|(card, is_signed)| card.difference.is_some() && **is_signed).count();
        let right_refused = answered().filter(|(card, is_signed)| card.difference.is_none() && !**is_signed).count();
        format!("Wrong requests that you signed: {wrong_signed}. Good ones that you refused: {right_refused}.")
    }
}

fn facts_of(state: &State, keys: &[&str]) -> Vec<(&'static str, String)> {
    state
        .approval_card()
        .facts
        .into_iter()
        .filter(|fact| keys.contains(&fact.key))
        .map(|fact| (fact.label, fact.value))
        .collect()
}
