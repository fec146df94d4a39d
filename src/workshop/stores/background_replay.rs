//! A large workshop is replayed between key presses, so that typing never waits.

use broker_workshop::ProbedPolicy;
use leptos::{prelude::*, task::spawn_local};

use super::{findings::Finder, workshop_draft::WorkshopDraft};
use crate::browser::timing::{self, Slices};

pub fn replay_in_background(work: WorkshopDraft) {
    let waiting = Memo::new(move |_| work.read().change_to_replay);
    Effect::new(move || {
        if let Some(change) = waiting.get() {
            spawn_local(replay(work, move || waiting.try_get_untracked() == Some(Some(change))));
        }
    });
}

async fn replay(work: WorkshopDraft, is_still_wanted: impl Fn() -> bool) {
    timing::next_paint().await;
    if !is_still_wanted() {
        return;
    }
    let policy = untrack(|| work.read().workshop.without_traces());
    let probed = ProbedPolicy::of(&policy);
    let (mut finder, mut slices) = (Finder::new(&policy, &probed), Slices::start());
    while untrack(|| finder.advance(&work.read().workshop)) {
        if slices.give_way_if_due().await && !is_still_wanted() {
            return;
        }
    }
    work.edit_unsaved(|work| work.take(finder.finish(&work.workshop)));
}
