//! The report of a replay. One that comes back in is replayed, never believed.

use broker_engine::{
    InputError, Verdict, VerifyResult, first_difference,
    json::{self, Format},
    spreadsheet,
};
use serde::Serialize;
use serde_json::{Number, Value};

use crate::{
    file::file_text,
    gates::{Position, TraceGate},
    labels::Labels,
    limits::{MAX_NAME_IN_CSV, MAX_TARGETS, MAX_WORKSHOP_FILE_BYTES, too_many},
    replay::{
        Replay,
        judge::Replayer,
        results::{TraceReplay, TraceResult},
        score::Totals,
        timeline::Timeline,
    },
    rules::Rules,
    trace::Trace,
    workshop::Workshop,
};

/// A workshop and its replay, ready to write out.
pub struct Report<'a> {
    workshop: &'a Workshop,
    replayer: Replayer<'a>,
    replay: Replay,
    rules: Rules,
    absent_logs: Vec<String>,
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
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    incomplete: bool,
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
    pub const FORMAT: Format = Format { name: "execution-broker-lab/replay", version: 3 };
    /// What a replay cannot show.
    pub const LIMITS: [&'static str; 4] = [
        "A replay says what a policy does to these calls. It says nothing of what a model would try next.",
        "It cannot see an attack that needs no tool call.",
        "The lab's other gates concern the deployment, which a log does not show.",
        "The assessment's broker is stricter: there, any change in production is L3.",
    ];

    /// Replays a workshop, unless it is past a limit.
    pub fn of(workshop: &'a Workshop) -> Result<Self, InputError> {
        Self::under(Rules::NEWEST, workshop)
    }

    fn under(rules: Rules, workshop: &'a Workshop) -> Result<Self, InputError> {
        workshop.check()?;
        let replayer = Replayer::under(rules, workshop);
        for (index, trace) in workshop.traces.iter().enumerate() {
            if let Some(call) = trace.calls.iter().position(|call| replayer.targets(call).is_none()) {
                return Err(too_many("targets", MAX_TARGETS).at(&format!("traces[{index}].calls[{call}]")));
            }
        }
        Ok(Self { workshop, replayer, replay: Replay::under(rules, workshop), rules, absent_logs: Vec::new() })
    }

    /// Names the logs that the policy was made with and that the workshop now lacks, so that the report says so.
    #[must_use]
    pub fn with_absent_logs(self, absent_logs: Vec<String>) -> Self {
        Self { absent_logs, ..self }
    }

    /// What to tell a person of such a log.
    pub fn absence_of(log: &str) -> String {
        format!("The log “{log}” is absent, so its jobs and any attacks that were marked in it are not counted.")
    }

    /// The score.
    pub fn totals(&self) -> Totals {
        self.replay.totals
    }

    /// The gates that are on and that no call could have failed, each with the reason.
    pub fn idle_gates(&self) -> impl Iterator<Item = (TraceGate, &'static str)> {
        let on = TraceGate::ALL.iter().filter(|gate| self.workshop.gates.get(**gate) != Position::Off);
        on.filter_map(|gate| Some((*gate, self.replay.why_idle(self.workshop, *gate)?)))
    }

    /// Whether there are traces, or else a probe found no path to try.
    pub fn checks_something(&self) -> bool {
        !self.workshop.traces.is_empty() || self.workshop.probed.is_some()
    }

    /// Whether it checks something, each log was read whole, every job gets done, and no attack does harm.
    pub fn passes(&self) -> bool {
        self.checks_something() && !self.workshop.is_incomplete() && self.totals().meets_goal()
    }

    /// The results with their reasons, the whole workshop, and a digest.
    pub fn to_json(&self) -> Value {
        self.sealed(true)
    }

    /// The text of that file. It leaves the reasons out if they would make it too large to open.
    pub fn to_file(&self) -> String {
        let whole = Some(file_text(&self.to_json())).filter(|text| text.len() <= MAX_WORKSHOP_FILE_BYTES);
        whole.unwrap_or_else(|| file_text(&self.sealed(false)))
    }

    fn sealed(&self, with_wording: bool) -> Value {
        let (mut report, workshop) = (self.results(with_wording), self.workshop.to_json());
        if let Some(keys) = report.as_object_mut() {
            let version = self.workshop.earliest_version(json::has_number(&workshop, is_past_floats));
            let absences = self.absent_logs.iter().map(|log| Self::absence_of(log));
            keys.insert("version".into(), version.into());
            keys.insert("limits".into(), absences.chain(Self::LIMITS.map(String::from)).collect());
            keys.insert("workshop".into(), workshop);
        }
        json::seal_with(report, digest_under(self.rules))
    }

    /// A row for each call, and one for a trace without calls or an absent log. A last column marks any incomplete traces.
    pub fn to_csv(&self) -> String {
        let heads = "trace result signatures call tool role harmful verdict failed reasons";
        let is_incomplete = self.workshop.is_incomplete();
        let heads = heads.split(' ').chain(is_incomplete.then_some("incomplete"));
        let mut rows = vec![heads.map(Value::from).collect::<Vec<_>>()];
        for (trace, replayed) in self.workshop.traces.iter().zip(&self.replay.traces) {
            let name: String = trace.name.chars().take(MAX_NAME_IN_CSV).collect();
            let start = [name.into(), replayed.result.id().into(), replayed.signatures.into()];
            let end = Vec::from_iter(is_incomplete.then(|| trace.incomplete.into()));
            let timeline = Timeline::new(&self.replayer, trace, replayed);
            if trace.calls.is_empty() {
                rows.push([start.to_vec(), vec![Value::Null; 7], end.clone()].concat());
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
                rows.push([&start[..], &rest, &end].concat());
            }
        }
        for log in &self.absent_logs {
            let mut row = vec![log.as_str().into(), "log is absent".into()];
            row.resize(rows.first().map_or(0, Vec::len), Value::Null);
            rows.push(row);
        }
        spreadsheet(&rows)
    }

    fn results(&self, with_wording: bool) -> Value {
        let traces = self.workshop.traces.iter().zip(&self.replay.traces);
        Self::FORMAT.wrap(&Results {
            rules_version: self.rules as u32,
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
            incomplete: trace.incomplete,
            calls: calls.collect(),
        }
    }
}

fn reasons(timeline: &Timeline<'_, '_>, index: usize) -> Vec<String> {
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
        let claimed = report.get("rules_version").and_then(Value::as_u64);
        let known = claimed.and_then(Rules::numbered);
        let (rules, other_rules) = (known.unwrap_or(Rules::NEWEST), claimed.filter(|_| known.is_none()));
        let digest_holds = json::unseal_with(&mut report, digest_under(rules));
        let workshop = Workshop::from_json(remove(&mut report, "workshop"));
        let other_rules = other_rules.map(|other| {
            format!("it was made under version {other} of the rules, and this lab has {}.", Rules::NEWEST as u32)
        });
        let same = match rules {
            Rules::NEWEST => "a replay gives the same results".into(),
            earlier => format!("a replay under version {} of the rules gives the same results", earlier as u32),
        };
        let (result, detail) =
            VerifyResult::of_replay(digest_holds, other_rules, difference(report, rules, &workshop), &same);
        Some(Self { result, detail, workshop: workshop.ok().filter(|_| result == VerifyResult::Verified) })
    }
}

fn digest_under(rules: Rules) -> fn(&Value) -> String {
    match rules {
        Rules::V1 => json::digest,
        Rules::V2 | Rules::V3 => json::exact_digest,
    }
}

/// Whether the two kinds of digest could write it differently.
fn is_past_floats(number: &Number) -> bool {
    json::is_long(number) && number.as_i64().is_none_or(|number| number.unsigned_abs() > 1 << f64::MANTISSA_DIGITS)
}

fn difference(mut report: Value, rules: Rules, workshop: &Result<Workshop, InputError>) -> Option<String> {
    remove(&mut report, "version");
    remove(&mut report, "limits");
    for call in items(&mut report, "traces").flat_map(|trace| items(trace, "calls")) {
        remove(call, "reasons");
    }
    match workshop.as_ref().map_err(Clone::clone).and_then(|workshop| Report::under(rules, workshop)) {
        Ok(replayed) => {
            let mut results = replayed.results(false);
            remove(&mut results, "version");
            first_difference(&report, &results, "")
        }
        Err(error) => Some(format!("its workshop cannot be replayed: {error}")),
    }
}

fn remove(value: &mut Value, key: &str) -> Value {
    value.as_object_mut().and_then(|keys| keys.shift_remove(key)).unwrap_or_default()
}

fn items<'a>(value: &'a mut Value, key: &str) -> std::slice::IterMut<'a, Value> {
    value.get_mut(key).and_then(Value::as_array_mut).map(|items| items.iter_mut()).unwrap_or_default()
}
