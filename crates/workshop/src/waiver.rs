//! The ways in which a policy can be looser than the ladder. Each is a person's choice, and none reaches L3.

use broker_engine::{Level, Sentence};

use crate::{
    gates::{Position, TraceGate},
    hidden::say,
    workshop::Workshop,
};

/// One safeguard that a policy does without.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Waiver {
    /// This gate is off.
    GateOff(TraceGate),
    /// This L2 tool needs no signature.
    NoSignature(String),
}

impl Waiver {
    /// The gates that can hold most calls of an honest job.
    pub(crate) const NOISY_GATES: [TraceGate; 2] = [TraceGate::Quarantine, TraceGate::Leak];

    /// Its name, with no full stop.
    pub fn name(&self) -> Sentence {
        match self {
            Self::GateOff(gate) => say("{0} off", &[gate.label()]),
            Self::NoSignature(tool) => say("No signature for `{0}`", &[tool]),
        }
    }
}

impl Workshop {
    /// The waivers that its policy has, however they were made.
    pub fn waivers(&self) -> Vec<Waiver> {
        let gates = Waiver::NOISY_GATES.into_iter().chain([TraceGate::Approval]);
        let off = gates.filter(|gate| self.gates.get(*gate) == Position::Off).map(Waiver::GateOff);
        let unsigned =
            self.tools.iter().filter(|tool| tool.offered && tool.level == Some(Level::L2) && !tool.needs_approval());
        off.chain(unsigned.map(|tool| Waiver::NoSignature(tool.name.clone()))).collect()
    }
}
