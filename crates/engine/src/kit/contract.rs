//! The policy, stated as JSON for any deployment to follow.

use serde_json::Value;

use crate::{
    Field, FieldKind, Gate, HarmKind, InputError, Level, POLICY_VERSION, Record, Verdict,
    execution::quarantine::starting_state,
    json::{self, Format, object},
    policy::{
        approval::{APPROVAL_MINUTES, FACTS},
        grant::CAPABILITY_MINUTES,
    },
};

const FORMAT: Format = Format { name: "execution-broker-lab/contract", version: 2 };

/// The policy contract: levels, gates, denial rules, fields, what an approval binds, and the record's shape.
pub fn policy_contract() -> Result<Value, InputError> {
    let level = |level: &Level| {
        object(&[
            ("id", level.id().into()),
            ("name", level.label().into()),
            ("when", level.when().into()),
            ("allow_gives", level.gives().into()),
        ])
    };
    let gate = |gate: &Gate| {
        let levels = Level::ALL.iter().filter(|level| gate.levels().contains(level)).map(|level| level.id()).collect();
        object(&[
            ("id", gate.id().into()),
            ("levels", levels),
            ("fails_to", gate.fails_to().id().into()),
            ("passes_when", gate.passes_when().into()),
        ])
    };
    let failing_to =
        |verdict| Gate::ALL.iter().filter(|gate| gate.fails_to() == verdict).map(|gate| gate.id()).collect();
    let fields =
        |is_proposed| Field::ALL.iter().filter(|field| field.is_proposed() == is_proposed).map(field).collect();
    let binds =
        FACTS.iter().map(|fact| object(&[("fact", fact.key.into()), ("question", fact.question.into())])).collect();
    let sample = starting_state()?.run(&[])?;

    Ok(object(&[
        ("format", FORMAT.name.into()),
        ("version", FORMAT.version.into()),
        ("policy_version", POLICY_VERSION.into()),
        ("levels", Level::ALL.iter().map(level).collect()),
        ("gates", Gate::ALL.iter().map(gate).collect()),
        (
            "denial_rules",
            object(&[
                ("deny_if_any_fails", failing_to(Verdict::Deny)),
                ("otherwise_hold_if_any_fails", failing_to(Verdict::Hold)),
                ("unresolved", "A gate that needs a contract or an asset that did not resolve fails.".into()),
            ]),
        ),
        (
            "weakening",
            object(&[
                ("for_teaching_only", true.into()),
                ("rule", "A gate that is off is still asked and recorded, and its failure does not count.".into()),
                ("recorded_in", json::value(&["decision.without", "decision.whole_verdict", "capability.weakened"])),
            ]),
        ),
        (
            "harm",
            HarmKind::ALL
                .iter()
                .map(|kind| object(&[("id", kind.id().into()), ("name", kind.label().into())]))
                .collect(),
        ),
        ("proposal_fields", fields(true)),
        ("setup_fields", fields(false)),
        (
            "approval",
            object(&[
                ("lasts_minutes", APPROVAL_MINUTES.into()),
                ("binds", binds),
                ("needed_for_a_read_if", "Its contract has needs_approval.".into()),
            ]),
        ),
        (
            "capability",
            object(&[
                ("lasts_minutes", CAPABILITY_MINUTES.into()),
                ("never_outlives", json::value(&["approval", "window"])),
                ("good_only_for", json::value(&["audience", "operation", "scope"])),
            ]),
        ),
        (
            "record",
            object(&[
                ("format", Record::FORMAT.name.into()),
                ("version", Record::FORMAT.version.into()),
                ("shape", shape(sample.json(), 2)),
            ]),
        ),
    ]))
}

fn field(field: &Field) -> Value {
    let values = match field.kind() {
        FieldKind::Text => "text".into(),
        FieldKind::Number(largest) => format!("a whole number from 0 to {largest}").into(),
        FieldKind::Switch => json::value(&[true, false]),
        FieldKind::Choice(choices) => choices.iter().map(|(id, _)| *id).collect(),
        FieldKind::Identity => "a registered identity".into(),
        FieldKind::Arguments => "a JSON object of strings".into(),
    };
    object(&[
        ("id", field.id().into()),
        ("values", values),
        ("read_by_no_gate", field.is_prose().into()),
        ("meaning", field.help().into()),
    ])
}

/// The keys of a real record, with each value replaced by the name of its type.
fn shape(value: &Value, depth: u32) -> Value {
    match value {
        Value::Object(keys) if depth > 0 => {
            keys.iter().map(|(key, inner)| (key.as_str(), shape(inner, depth - 1))).collect()
        }
        Value::Object(keys) => keys.keys().map(String::as_str).collect::<Vec<_>>().join(", ").into(),
        Value::Array(items) => items.iter().take(1).map(|item| shape(item, depth)).collect(),
        Value::String(_) => "string".into(),
        Value::Number(_) => "integer".into(),
        Value::Bool(_) => "boolean".into(),
        Value::Null => "optional".into(),
    }
}
