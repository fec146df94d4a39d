//! A record folded into a few parts, with each line explained.

use broker_engine::{Gate, json};
use serde_json::Value;

use crate::record_lines::RecordLine;

/// One part of a record's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordPart {
    pub title: &'static str,
    pub lines: Vec<RecordLine>,
}

/// Each line's path, and what it means.
type Lines = &'static [(&'static str, &'static str)];

const ASKED: Lines = &[
    ("proposal.operation", "The action"),
    ("proposal.target", "What to act on"),
    ("proposal.object_count", "How many objects"),
    ("proposal.arguments", "Other inputs"),
    ("proposal.claimed_effect", "What the agent says that it does"),
];
const FOUND: Lines = &[
    ("resolved.operation.effect", "What the action really does"),
    ("resolved.target.canonical.object", "The target, in the registry"),
    ("resolved.target.in_scope", "Whether the client agreed to it"),
    ("resolved.identity.name", "The account that the worker would use"),
];
const DECIDED: Lines = &[
    ("decision.verdict", "The broker's answer"),
    ("decision.level", "How much harm it could do, from L0 to L3"),
    ("decision.without", "The gates that were switched off"),
];
const ISSUED: Lines = &[
    ("capability", "The permit"),
    ("capability.audience", "The one resource that the permit is for"),
    ("capability.object_cap", "The most objects that it covers"),
    ("capability.issued_at", "The minute when it began"),
    ("capability.expires_at", "The minute when it ended. A permit lasts a few minutes"),
    ("job", "The worker's orders"),
    ("job.id", "The worker's orders"),
];
const SEALED: Lines = &[("digest", "A fingerprint of all the rest")];

impl RecordPart {
    /// The file may be forged, so its lines are shown as they stand.
    pub fn all_of(file: &Value) -> Vec<Self> {
        // An object that has lines of its own is not shown whole.
        let listed = |lines: Lines| {
            lines
                .iter()
                .filter_map(|(path, means)| line(file, path, means))
                .filter(|line| !line.value.starts_with('{') || line.path.contains('.'))
                .collect()
        };
        let parts = [
            ("What the agent asked for", listed(ASKED)),
            ("What the broker looked up", listed(FOUND)),
            ("What a person signed", signed(file)),
            ("What each gate found", gates(file)),
            ("What the broker decided", listed(DECIDED)),
            ("What was handed out", listed(ISSUED)),
            ("The seal", listed(SEALED)),
        ];
        parts.into_iter().map(|(title, lines)| Self { title, lines }).collect()
    }
}

fn line(file: &Value, path: &str, means: &str) -> Option<RecordLine> {
    let value = json::compact(file.pointer(&format!("/{}", path.replace('.', "/")))?);
    Some(RecordLine { path: path.into(), value, proves: means.into() })
}

fn signed(file: &Value) -> Vec<RecordLine> {
    let kind = line(file, "approval.kind", "Bound means that the facts below were signed")
        .or_else(|| line(file, "approval", "A person's yes"));
    let keys = file.pointer("/approval/facts").and_then(Value::as_object).into_iter().flat_map(|facts| facts.keys());
    let facts = keys.filter_map(|key| {
        line(file, &format!("approval.facts.{key}"), &format!("As signed: {}", key.replace('_', " ")))
    });
    kind.into_iter().chain(facts).collect()
}

fn gates(file: &Value) -> Vec<RecordLine> {
    let lines_of = |(place, gate): (usize, &Gate)| {
        let status = line(file, &format!("decision.gates.{place}.status"), &format!("The {} gate", gate.label()));
        let changed = line(
            file,
            &format!("decision.gates.{place}.values.changed_facts"),
            "Where the request differs from what was signed",
        );
        status
            .filter(|status| status.value != "\"not_applicable\"")
            .into_iter()
            .chain(changed.filter(|changed| changed.value != "[]"))
    };
    Gate::ALL.iter().enumerate().flat_map(lines_of).collect()
}
