use std::sync::Arc;

use broker_engine::{Decision, Gate, Level, Record, Scenario, State, Status};
use leptos::prelude::*;

use super::session::Session;
use crate::{
    browser,
    ui::{effect, memo_flag},
};

/// One editable state, and the decision that follows from it.
#[derive(Clone, Copy)]
pub struct Lab {
    pub session: RwSignal<Session>,
    pub state: Memo<State>,
    pub scenario: Memo<Scenario>,
    /// `None` while a field is invalid, so that no stale verdict passes for current.
    pub decision: Memo<Option<Decision>>,
}

/// The last valid state, and whether it is what is typed now.
fn current(session: &Session) -> (State, bool) {
    (session.state().clone(), session.invalid_field().is_none())
}

impl Lab {
    pub fn new(start: State) -> Self {
        let session = RwSignal::new(Session::new(start));
        Self::following(session, Arc::new(move || current(&session.read())))
    }

    fn following(session: RwSignal<Session>, source: Arc<dyn Fn() -> (State, bool) + Send + Sync>) -> Self {
        let is_valid = source.clone();
        let (state, is_valid) = (Memo::new(move |_| source().0), memo_flag(move || is_valid().1));
        let scenario = Memo::new(move |_| state.read().scenario().clone());
        let decision = Memo::new(move |_| is_valid.get().then(|| state.read().decide()));
        Self { session, state, scenario, decision }
    }

    /// The same lab, one paint behind, so that panels far from the verdict never delay it.
    pub fn lagging(self) -> Self {
        let painted = RwSignal::new(current(&self.session.read_untracked()));
        effect(move || {
            let now = current(&self.session.read());
            browser::after_paint(Box::new(move || drop(painted.try_set(now))));
        });
        Self::following(self.session, Arc::new(move || painted.get()))
    }

    pub fn is_current(self) -> bool {
        self.decision.read().is_some()
    }

    pub fn status(self, gate: Gate) -> Option<Status> {
        Some(self.decision.read().as_ref()?.gate(gate)?.status)
    }

    pub fn level(self) -> Option<Level> {
        self.decision.read().as_ref().map(|decision| decision.level)
    }

    /// The level as a key to draw by.
    pub fn level_key(self) -> String {
        self.level().map_or("", Level::id).into()
    }

    /// Made on demand, since hashing costs far more than deciding.
    pub fn record(self) -> Option<Record> {
        self.is_current().then(|| self.state.read().record())
    }
}
