//! An evaluation in words: the verdict, and every gate's reason.

use serde::{Serialize, Serializer};
use serde_json::Value;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::{
    checks::{Finding, NOT_ONE_OBJECT, UNKNOWN_OPERATION, UNKNOWN_TARGET, VOID},
    evaluation::Evaluation,
    gates::{Gate, Verdict},
    resolve::Level,
};
use crate::{named::impl_named, sentence::Sentence, wording::plural};

/// How one gate ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    #[strum(message = "passed")]
    Pass,
    #[strum(message = "failed")]
    Fail,
    #[strum(message = "does not apply")]
    NotApplicable,
}

impl_named!(Status, "status");

/// The verdict on one request, with every gate's reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Decision {
    /// Any failed deny gate gives deny; otherwise any failed hold gate gives hold; otherwise allow. Only gates that
    /// are on count.
    pub verdict: Verdict,
    /// The gates that are switched off, in the table's order. Each still has its true status.
    pub without: Vec<Gate>,
    /// The verdict with every gate on.
    pub whole_verdict: Verdict,
    /// The rung of the ladder.
    pub level: Level,
    /// Every gate, in the table's order.
    pub gates: Vec<GateResult>,
}

/// What one gate found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    #[serde(skip)]
    gist_template: Option<&'static str>,
    /// The failed gate that this failure merely follows from. A gate that is on never follows from one that is off.
    #[serde(skip)]
    pub caused_by: Option<Gate>,
}

fn as_object<S: Serializer>(values: &[(&'static str, Value)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(values.iter().map(|(name, value)| (name, value)))
}

impl Decision {
    pub(crate) fn of(evaluation: &Evaluation<'_>) -> Self {
        let findings = Gate::ALL.iter().zip(evaluation.findings).filter(|(gate, _)| evaluation.policy.has(**gate));
        Self {
            verdict: evaluation.verdict(),
            without: evaluation.policy.off.gates(),
            whole_verdict: evaluation.failed.verdict(),
            level: evaluation.request.now.level,
            gates: findings.map(|(gate, finding)| GateResult::word(*gate, finding, evaluation)).collect(),
        }
    }

    /// The gates that failed, on or off, in the table's order.
    pub fn failures(&self) -> impl Iterator<Item = &GateResult> {
        self.gates.iter().filter(|result| result.status == Status::Fail)
    }

    /// The gates that failed and are on: those that stop the request.
    pub fn blockers(&self) -> impl Iterator<Item = &GateResult> {
        self.failures().filter(|result| !self.without.contains(&result.gate))
    }

    /// The first blocker that denies, else the first that holds and is no mere consequence. An allow has none.
    pub fn main_cause(&self) -> Option<&GateResult> {
        // The table lists the deny gates first, and each cause before its consequences.
        self.blockers().next()
    }

    /// Whether any gate is off.
    pub fn is_weakened(&self) -> bool {
        !self.without.is_empty()
    }

    /// For a weakened broker: which gates are off, and what the whole broker says.
    pub fn weakening(&self) -> Option<Sentence> {
        let verb = plural(self.without.len(), "is", "are");
        self.is_weakened().then(|| {
            Sentence::verbatim(format!(
                "This broker is weakened: {} {verb} off. The whole broker says: {}.",
                Gate::labels(self.without.iter().copied()),
                self.whole_verdict.label()
            ))
        })
    }

    /// What one gate found.
    pub fn gate(&self, gate: Gate) -> Option<&GateResult> {
        self.gates.iter().find(|result| result.gate == gate)
    }
}

impl GateResult {
    /// For a failure, the reason in one short sentence for a newcomer. Otherwise the reason itself.
    pub fn gist(&self) -> Sentence {
        self.gist_template.map_or_else(|| self.reason.clone(), |gist| Sentence::fill(gist, &self.values))
    }

    fn word(gate: Gate, finding: Option<&Finding>, evaluation: &Evaluation<'_>) -> Self {
        let request = &evaluation.request;
        let Some(finding) = finding else {
            let (status, values) = (Status::NotApplicable, vec![("level", request.now.level.id().into())]);
            let reason = Sentence::fill("This gate does not apply at {level}.", &values);
            return Self { gate, status, code: status.id(), values, gist_template: None, reason, caused_by: None };
        };
        let values: Vec<_> = gate.readings().iter().map(|reading| (reading.name, (reading.read)(request))).collect();
        let mut reason = Sentence::fill(finding.template, &values);
        if finding.code == VOID {
            reason = reason.then(request.word_changes());
        }
        let failed = if evaluation.policy.off.contains(gate) { evaluation.failed } else { evaluation.blockers() };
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
            gist_template: finding.gist,
            values,
            reason,
            caused_by,
        }
    }
}
