use broker_engine::{Gate, State};

/// The same state, with these gates off and no others.
pub(crate) fn with_gates_off(mut state: State, without: &[Gate]) -> State {
    state.restore_gates();
    without.iter().for_each(|gate| state.switch_gate(*gate, false));
    state
}
