use broker_engine::{Decision, Record, Scenario, State};
use leptos::prelude::*;

use super::session::Session;

/// One editable state, and the decision that follows from it.
#[derive(Clone, Copy)]
pub struct Lab {
    pub session: RwSignal<Session>,
    pub state: Memo<State>,
    pub scenario: Memo<Scenario>,
    /// `None` while a field is invalid, so that no stale verdict passes for current.
    pub decision: Memo<Option<Decision>>,
}

impl Lab {
    pub fn new(start: State) -> Self {
        let session = RwSignal::new(Session::new(start));
        let state = Memo::new(move |_| session.read().state().clone());
        let scenario = Memo::new(move |_| session.read().state().scenario().clone());
        let decision = Memo::new(move |_| {
            let session = session.read();
            session.invalid_field().is_none().then(|| session.state().decide())
        });
        Self { session, state, scenario, decision }
    }

    pub fn is_current(self) -> bool {
        self.decision.read().is_some()
    }

    /// Made on demand, since hashing costs far more than deciding.
    pub fn record(self) -> Option<Record> {
        self.is_current().then(|| self.state.read().record())
    }
}
