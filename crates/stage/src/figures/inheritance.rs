//! What a worker that strays can reach: its permit, and whatever lies around it.

use broker_engine::{Fault, Field, Gate, HarmKind, State};

use crate::objects::Objects;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inheritance {
    pub is_isolated: bool,
    /// What it did with its permit.
    pub target: Objects,
    /// What it did beyond that.
    pub neighbour: Objects,
    pub has_borrowed_a_login: bool,
}

impl Inheritance {
    /// This request, with its worker in a sandbox or on a laptop. The Isolation gate would hold the second, so it is off.
    pub fn moved(state: &State, is_isolated: bool) -> Option<State> {
        let mut state = state.clone();
        state.set(Field::WorkerIsolated, &is_isolated.to_string()).ok()?;
        state.switch_gate(Gate::Isolation, is_isolated);
        Some(state)
    }

    /// There is none unless a worker starts.
    pub fn of(state: &State) -> Option<Self> {
        let record = state.run(&[Fault::WorkerStrays]).ok()?;
        let run = record.permit().and(record.run())?;
        Some(Self {
            is_isolated: state.get(Field::WorkerIsolated).parse().ok()?,
            target: Objects::before_rollback(run, false),
            neighbour: Objects::before_rollback(run, true),
            has_borrowed_a_login: run.harm.iter().any(|harm| harm.kind == HarmKind::LoginBorrowed),
        })
    }
}
