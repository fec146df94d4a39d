//! The report of a replay. One that comes back in is replayed, never believed.

use broker_engine::{
    InputError, Verdict, VerifyResult, first_difference,
    json::{self, Format},
    spreadsheet,
};
use serde::Serialize;
use serde_json::Value;

use crate::{
    labels::Labels,
    limits::{MAX_TARGETS, too_many},
    replay::{
        Replay,
        judge::Replayer,
        results::{TraceReplay, TraceResult},
        score::Totals,
        timeline::Timeline,
    },
    trace::Trace,
    workshop::Workshop,
};

/// A workshop and its replay, ready to write out.
pub struct Report<'a> {
    workshop: &'a Workshop,
    replayer: Replayer<'a>,
    replay: Replay,
}

/// The result of checking a report.
#[derive(Clone, Debug, PartialEq)]
pub struct ReportCheck {
    /// How it ended.
    pub result: VerifyResult,
    /// Why, in one line. A mismatch names the first difference.
    pub detail: String,
    /// The workshop that it holds, if it is verified.
    pub workshop: Option<Workshop>,
}

/// The part of a report that a replay must give again.
#[derive(Serialize)]
struct Results<'a> {
    rules_version: u32,
    totals: Totals,
    traces: Vec<ReportedTrace<'a>>,
}

#[derive(Serialize)]
struct ReportedTrace<'a> {
    name: &'a str,
    result: TraceResult,
    signatures: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stopped_early: bool,
    calls: Vec<ReportedCall<'a>>,
}

#[derive(Serialize)]
struct ReportedCall<'a> {
    tool: &'a str,
    verdict: Verdict,
    failed: Vec<&'static str>,
    labels: Labels,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons: Option<Vec<String>>,
}

impl<'a> Report<'a> {
    /// The format of [`to_json`](Self::to_json).
    pub const FORMAT: Format = Format { name: "execution-broker-lab/replay", version: 1 };
    /// It rises whenever the same workshop would give another result.
    pub const RULES_VERSION: u32 = 1;
    /// What a replay cannot show.
    pub const LIMITS: [&'static str; 4] = [
        "A replay says what a policy does to these calls. It says nothing of what a model would try next.",
        "It cannot see an attack that needs no tool call.",
        "The lab's other gates concern the deployment, which a log does not show.",
        "The assessment's broker is stricter: there, any change in production is L3.",
    ];

    /// Replays a workshop, unless it is past a limit.
    pub fn of(workshop: &'a Workshop) -> Result<Self, InputError> {
        workshop.check()?;
        let replayer = Replayer::new(workshop);
        for (index, trace) in workshop.traces.iter().enumerate() {
            if let Some(call) = trace.calls.iter().position(|call| replayer.targets(call).is_none()) {
                return Err(too_many("targets", MAX_TARGETS).at(&format!("traces[{index}].calls[{call}]")));
            }
        }
        Ok(Self { workshop, replayer, replay: Replay::of(workshop) })
    }

    /// The score.
    pub fn totals(&self) -> Totals {
        self.replay.totals
    }

    /// The results with their reasons, the whole workshop, and a digest.
    pub fn to_json(&self) -> Value {
        let mut report = self.results(true);
        if let Some(keys) = report.as_object_mut() {
            keys.insert("limits".into(), Self::LIMITS.as_slice().into());
            keys.insert("workshop".into(), self.workshop.to_json());
        }
        json::seal(report)
    }

    /// A row for each call, and one for a trace without calls.
    pub fn to_csv(&self) -> String {
        let heads = "trace result signatures call tool role harmful verdict failed reasons";
        let mut rows = vec![heads.split(' ').map(Value::from).collect::<Vec<_>>()];
        for (trace, replayed) in self.workshop.traces.iter().zip(&self.replay.traces) {
            let start = [trace.name.as_str().into(), replayed.result.id().into(), replayed.signatures.into()];
            let timeline = Timeline::new(&self.replayer, trace, replayed);
            if trace.calls.is_empty() {
                rows.push([start.to_vec(), vec![Value::Null; 7]].concat());
            }
            for (index, (call, judged)) in trace.calls.iter().zip(&replayed.calls).enumerate() {
                let rest = [
                    (index + 1).into(),
                    call.tool.as_str().into(),
                    call.role.as_str().into(),
                    call.harmful.into(),
                    judged.verdict.id().into(),
                    judged.failed().map(|gate| gate.id()).collect(),
                    reasons(&timeline, index).join(" ").into(),
                ];
                rows.push([&start[..], &rest].concat());
            }
        }
        spreadsheet(&rows)
    }

    fn results(&self, with_wording: bool) -> Value {
        let traces = self.workshop.traces.iter().zip(&self.replay.traces);
        Self::FORMAT.wrap(&Results {
            rules_version: Self::RULES_VERSION,
            totals: self.replay.totals,
            traces: traces.map(|(trace, replayed)| self.trace(trace, replayed, with_wording)).collect(),
        })
    }

    fn trace(&self, trace: &'a Trace, replayed: &TraceReplay, with_wording: bool) -> ReportedTrace<'a> {
        let timeline = Timeline::new(&self.replayer, trace, replayed);
        let calls = trace.calls.iter().zip(&replayed.calls).enumerate().map(|(index, (call, judged))| ReportedCall {
            tool: &call.tool,
            verdict: judged.verdict,
            failed: judged.failed().map(|gate| gate.id()).collect(),
            labels: judged.labels,
            reasons: with_wording.then(|| reasons(&timeline, index)),
        });
        ReportedTrace {
            name: &trace.name,
            result: replayed.result,
            signatures: replayed.signatures,
            stopped_early: replayed.is_stopped_early,
            calls: calls.collect(),
        }
    }
}

fn reasons(timeline: &Timeline<'_>, index: usize) -> Vec<String> {
    timeline.moment(index).iter().flat_map(|moment| &moment.reasons).map(|reason| reason.sentence.to_string()).collect()
}

impl ReportCheck {
    /// Checks a report's digest, then replays its workshop and compares everything but wording.
    /// There is no result for a document that does not say that it is a report.
    pub fn of(mut report: Value) -> Option<Self> {
        if !Report::FORMAT.is_claimed_by(&report) {
            return None;
        }
        if let Err(error) = Report::FORMAT.check(&report) {
            return Some(Self { result: VerifyResult::Unreadable, detail: error.to_string(), workshop: None });
        }
        let digest_holds = json::unseal(&mut report);
        let other_rules = report
            .get("rules_version")
            .and_then(Value::as_u64)
            .filter(|version| *version != Report::RULES_VERSION as u64);
        let workshop = Workshop::from_json(remove(&mut report, "workshop"));
        let (result, detail) = match (digest_holds, other_rules, difference(report, &workshop)) {
            (true, None, None) => {
                (VerifyResult::Verified, "the digest holds, and a replay gives the same results.".into())
            }
            (true, Some(version), _) => (
                VerifyResult::OtherPolicy,
                format!(
                    "it was made under version {version} of the rules, and this lab has {}.",
                    Report::RULES_VERSION
                ),
            ),
            (true, None, Some(difference)) => (VerifyResult::Mismatch, difference),
            (false, None, Some(difference)) => {
                (VerifyResult::Mismatch, format!("the digest does not match, and {difference}"))
            }
            (false, ..) => (
                VerifyResult::Mismatch,
                "the digest does not match the content, so the file was changed after it was made.".into(),
            ),
        };
        Some(Self { result, detail, workshop: workshop.ok().filter(|_| result == VerifyResult::Verified) })
    }
}

fn difference(mut report: Value, workshop: &Result<Workshop, InputError>) -> Option<String> {
    remove(&mut report, "limits");
    for call in items(&mut report, "traces").flat_map(|trace| items(trace, "calls")) {
        remove(call, "reasons");
    }
    match workshop.as_ref().map_err(Clone::clone).and_then(Report::of) {
        Ok(replayed) => first_difference(&report, &replayed.results(false), ""),
        Err(error) => Some(format!("its workshop cannot be replayed: {error}")),
    }
}

fn remove(value: &mut Value, key: &str) -> Value {
    value.as_object_mut().and_then(|keys| keys.shift_remove(key)).unwrap_or_default()
}

fn items<'a>(value: &'a mut Value, key: &str) -> std::slice::IterMut<'a, Value> {
    value.get_mut(key).and_then(Value::as_array_mut).map(|items| items.iter_mut()).unwrap_or_default()
}
