//! After silence, nobody can tell a lost request from a lost reply. So one choice is played in both worlds.

use broker_engine::{Check, Fault, Field, Gate, Holding, State, impl_named};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::objects::{Objects, times_in_words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum AfterSilence {
    #[strum(message = "send it again")]
    Send,
    #[strum(message = "read the target first")]
    Read,
}

impl_named!(AfterSilence, "choice");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SilentWorld {
    pub was_reply_lost: bool,
    /// The target during the silence.
    pub meanwhile: Objects,
    pub next: &'static str,
    pub at_last: Objects,
    pub is_done: bool,
}

impl SilentWorld {
    /// There are none unless the broker would let this request change something.
    pub fn both(state: &State, choice: AfterSilence) -> Option<[Self; 2]> {
        let plain = state.run_without_faults();
        let whole = plain.run().filter(|run| run.changes > 0)?;
        let target = whole.estate.holdings.first()?;
        let after = |changes: u32| {
            let changed =
                Holding { restored: 0, changed: if changes > 0 { target.changed } else { 0 }, ..target.clone() };
            let caption =
                if changes == 0 { "Untouched".into() } else { format!("Changed {}", times_in_words(changes)) };
            Objects { caption, ..Objects::of(&changed, changes, changes > whole.changes) }
        };
        let [careful, blind] = [false, true].map(|retries| with_retries(state, retries));
        let world = |fault| {
            let silent = careful.as_ref()?.run(&[fault]).ok()?;
            let silent = silent.run()?;
            let (next, changes) = match (choice, silent.verification) {
                (AfterSilence::Send, _) => ("sent again", blind.as_ref()?.run(&[fault]).ok()?.run()?.changes),
                (AfterSilence::Read, Check::NothingFound) => ("not there, so ask anew", silent.changes + whole.changes),
                (AfterSilence::Read, Check::NotRun) => ("nothing can read it", silent.changes),
                (AfterSilence::Read, Check::Confirmed | Check::Differs) => ("it is there, so stop", silent.changes),
            };
            Some(Self {
                was_reply_lost: fault == Fault::LostReply,
                meanwhile: after(silent.changes),
                next,
                at_last: after(changes),
                is_done: changes > 0,
            })
        };
        Some([world(Fault::LostRequest)?, world(Fault::LostReply)?])
    }
}

/// The reader decides here, so no gate objects to the retry or to the signature that it voids.
fn with_retries(state: &State, retries: bool) -> Option<State> {
    let mut state = state.clone();
    state.set(Field::AutomaticRetry, &retries.to_string()).ok()?;
    state.switch_gate(Gate::Retry, false);
    state.switch_gate(Gate::Approval, false);
    Some(state)
}
