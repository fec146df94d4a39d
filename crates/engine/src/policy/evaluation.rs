//! A policy as a value, and the one pass of a request through its gates.

use super::{
    checks::Finding,
    gate_set::GateSet,
    gates::{self, Gate, Verdict},
    resolve::Request,
    version::Version,
};

/// The rules' version, and how the gates stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Policy {
    pub version: Version,
    /// These gates are still asked, and their answers do not count.
    pub off: GateSet,
}

/// What every gate found. The worded decision and any grant both come from this, so they cannot disagree.
#[derive(Debug)]
pub(crate) struct Evaluation<'a> {
    pub(super) request: Request<'a>,
    pub(super) policy: Policy,
    /// By gate; none where it does not apply.
    pub(super) findings: [Option<&'static Finding>; Gate::ALL.len()],
    pub(super) failed: GateSet,
}

impl Policy {
    /// Whether the gate existed in this version of the rules.
    pub fn has(self, gate: Gate) -> bool {
        gate.since() <= self.version
    }

    pub fn evaluate(self, request: Request<'_>) -> Evaluation<'_> {
        let (mut findings, mut failed) = ([None; Gate::ALL.len()], GateSet::default());
        gates::check_all(&request, |gate, finding| {
            if !self.has(gate) {
                return;
            }
            if let Some(slot) = findings.get_mut(gate as usize) {
                *slot = Some(finding);
            }
            if !finding.passed {
                failed = failed.with(gate);
            }
        });
        Evaluation { request, policy: self, findings, failed }
    }
}

impl Evaluation<'_> {
    /// The failed gates that count.
    pub fn blockers(&self) -> GateSet {
        self.failed.except(self.policy.off)
    }

    pub fn verdict(&self) -> Verdict {
        self.blockers().verdict()
    }
}

impl Request<'_> {
    /// Only which of today's gates fail, for the searches that ask millions of times.
    pub(crate) fn failed_gates(&self) -> GateSet {
        let mut failed = 0;
        gates::check_all(
            self,
            #[inline(always)]
            |gate, finding| failed |= u32::from(!finding.passed) << gate as u32,
        );
        GateSet(failed)
    }
}
