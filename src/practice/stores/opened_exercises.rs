use broker_store::{TakenExercise, Work};
use leptos::prelude::*;

use crate::saved::SavedWork;

/// The exercises that were opened from links. One that was only looked at lasts as long as this tab.
#[derive(Clone, Copy)]
pub struct OpenedExercises {
    saved: SavedWork,
    in_this_tab: RwSignal<Vec<TakenExercise>>,
}

impl OpenedExercises {
    pub fn new() -> Self {
        Self { saved: expect_context(), in_this_tab: RwSignal::default() }
    }

    pub fn note(self, opened: TakenExercise) {
        self.in_this_tab.update(|all| {
            all.retain(|earlier| *earlier != opened);
            all.insert(0, opened);
        });
    }

    /// Newest first.
    pub fn recent(self) -> Vec<TakenExercise> {
        const MOST: usize = 20;
        let here = self.in_this_tab.get();
        let answered = self.saved.read(Work::taken_exercises).into_iter().filter(|taken| !here.contains(taken));
        here.iter().cloned().chain(answered.take(MOST)).collect()
    }

    pub fn last(self) -> Option<TakenExercise> {
        self.recent().into_iter().next()
    }
}
