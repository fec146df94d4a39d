//! The verdict, which is cheap, and the worded reasons, which are apart from it.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{
    Gate, Level, Request,
    checks::{Finding, NOT_ONE_OBJECT, UNKNOWN_OPERATION, UNKNOWN_TARGET, VOID},
    gates,
};
use crate::{Sentence, named::named_enum};

named_enum! {
    /// The broker's answer, from the most permissive to the least.
    pub enum Verdict as "verdict" {
        Allow = "allow", "Allow";
        Hold = "hold", "Hold";
        Deny = "deny", "Deny";
    }
}

named_enum! {
    /// How one gate ended.
    pub enum Status as "status" {
        Pass = "pass", "passed";
        Fail = "fail", "failed";
        NotApplicable = "not_applicable", "does not apply";
    }
}

/// Some gates, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GateSet(pub u32);

impl GateSet {
    const DENYING: u32 = {
        let (mut bits, mut rest) = (0, Gate::ALL);
        while let [gate, others @ ..] = rest {
            bits |= (matches!(gate.fails_to(), Verdict::Deny) as u32) << *gate as u32;
            rest = others;
        }
        bits
    };

    pub fn contains(self, gate: Gate) -> bool {
        self.0 & 1 << gate as u32 != 0
    }

    pub fn gates(self) -> Vec<Gate> {
        Gate::ALL.iter().copied().filter(|gate| self.contains(*gate)).collect()
    }

    /// The verdict when exactly these gates fail.
    #[inline(always)]
    pub fn verdict(self) -> Verdict {
        match self.0 {
            0 => Verdict::Allow,
            failed if failed & Self::DENYING == 0 => Verdict::Hold,
            _ => Verdict::Deny,
        }
    }
}

impl Request<'_> {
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

/// The verdict on one request, with every gate's reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Decision {
    /// Any failed deny gate gives deny; otherwise any failed hold gate gives hold; otherwise allow.
    pub verdict: Verdict,
    /// The rung of the ladder.
    pub level: Level,
    /// Every gate, in the table's order.
    pub gates: Vec<GateResult>,
}

/// What one gate found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GateResult {
    /// Which gate.
    #[serde(rename = "id")]
    pub gate: Gate,
    /// How it ended.
    pub status: Status,
    /// Why, as a stable code.
    pub code: &'static str,
    /// The actual values that it read.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(test, schemars(with = "serde_json::Map<String, Value>"))]
    values: Vec<(&'static str, Value)>,
    /// Why, in words that may improve between releases.
    #[cfg_attr(test, schemars(with = "String"))]
    pub reason: Sentence,
    /// The failed gate that this failure merely follows from.
    #[serde(skip)]
    pub caused_by: Option<Gate>,
}

pub(crate) fn as_object<S: Serializer>(values: &[(&'static str, Value)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(values.iter().map(|(name, value)| (name, value)))
}

impl Decision {
    pub(crate) fn of(request: &Request<'_>) -> Self {
        let mut findings = [None; Gate::ALL.len()];
        gates::check_all(request, |gate, finding| {
            findings.get_mut(gate as usize).into_iter().for_each(|slot| *slot = Some(finding))
        });
        let failed = request.failed_gates();
        let gates =
            Gate::ALL.iter().zip(findings).map(|(gate, finding)| GateResult::word(*gate, finding, request, failed));
        Self { verdict: failed.verdict(), level: request.now.level, gates: gates.collect() }
    }

    /// The gates that failed, in the table's order.
    pub fn failures(&self) -> impl Iterator<Item = &GateResult> {
        self.gates.iter().filter(|result| result.status == Status::Fail)
    }

    /// The first failed deny gate, else the first failed hold gate that is no mere consequence. An allow has none.
    pub fn main_cause(&self) -> Option<&GateResult> {
        // The table lists the deny gates first, and each cause before its consequences.
        self.failures().next()
    }

    /// What one gate found.
    pub fn gate(&self, gate: Gate) -> Option<&GateResult> {
        self.gates.get(gate as usize)
    }
}

impl GateResult {
    fn word(gate: Gate, finding: Option<&Finding>, request: &Request<'_>, failed: GateSet) -> Self {
        let Some(finding) = finding else {
            let (status, values) = (Status::NotApplicable, vec![("level", request.now.level.id().into())]);
            let reason = Sentence::fill("This gate does not apply at {level}.", &values);
            return Self { gate, status, code: status.id(), values, reason, caused_by: None };
        };
        let values: Vec<_> = gate.readings().iter().map(|reading| (reading.name, (reading.read)(request))).collect();
        let mut reason = Sentence::fill(finding.template, &values);
        if finding.code == VOID {
            reason = reason.then(request.word_changes());
        }
        let cause = match finding.code {
            UNKNOWN_OPERATION => Some(Gate::Catalog),
            UNKNOWN_TARGET => Some(Gate::Scope),
            NOT_ONE_OBJECT => Some(Gate::ObjectCap),
            VOID => request.cause_of_void(&|gate| failed.contains(gate)),
            _ => None,
        };
        let caused_by = cause.filter(|cause| *cause != gate && failed.contains(*cause));
        Self {
            gate,
            status: if finding.passed { Status::Pass } else { Status::Fail },
            code: finding.code,
            values,
            reason,
            caused_by,
        }
    }
}
