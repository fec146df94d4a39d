//! The policy, stated as JSON for any deployment to follow.

use serde_json::{Value, json};

use crate::{
    error::InputError,
    evidence::record::Record,
    execution::{harm::HarmKind, quarantine::starting_state},
    fields::{kind::FieldKind, table::Field},
    json::Format,
    policy::{
        approval::{APPROVAL_MINUTES, Fact},
        gates::{Gate, Verdict},
        grant::CAPABILITY_MINUTES,
        resolve::Level,
        version::POLICY_VERSION,
    },
    world::World,
};

const FORMAT: Format = Format { name: "execution-broker-lab/contract", version: 2 };

/// The policy contract: levels, gates, denial rules, fields, what an approval binds, and the record's shape.
pub fn policy_contract() -> Result<Value, InputError> {
    let level = |level: &Level| json!({ "id": level, "name": level.label(), "when": level.when(), "allow_gives": level.gives() });
    let gate = |gate: &Gate| {
        let levels: Vec<_> = Level::ALL.iter().filter(|level| gate.levels().contains(level)).collect();
        json!({ "id": gate, "levels": levels, "fails_to": gate.fails_to(), "passes_when": gate.passes_when() })
    };
    let failing_to = |verdict| Vec::from_iter(Gate::ALL.iter().filter(|gate| gate.fails_to() == verdict));
    let fields =
        |is_proposed| Value::from_iter(Field::ALL.iter().filter(|field| field.is_proposed() == is_proposed).map(field));
    let harm = HarmKind::ALL.iter().map(|kind| json!({ "id": kind, "name": kind.label() }));
    let binds = Fact::ALL.iter().map(|fact| json!({ "fact": fact.key(), "question": fact.question() }));
    let sample = starting_state()?.run(&[])?;

    Ok(FORMAT.wrap(&json!({
        "policy_version": POLICY_VERSION,
        "levels": Value::from_iter(Level::ALL.iter().map(level)),
        "gates": Value::from_iter(Gate::ALL.iter().map(gate)),
        "denial_rules": {
            "deny_if_any_fails": failing_to(Verdict::Deny),
            "otherwise_hold_if_any_fails": failing_to(Verdict::Hold),
            "unresolved": "A gate that needs a contract or an asset that did not resolve fails.",
        },
        "weakening": {
            "for_teaching_only": true,
            "rule": "A gate that is off is still asked and recorded, and its failure does not count.",
            "recorded_in": ["decision.without", "decision.whole_verdict", "capability.weakened"],
        },
        "harm": Value::from_iter(harm),
        "proposal_fields": fields(true),
        "setup_fields": fields(false),
        "approval": {
            "lasts_minutes": APPROVAL_MINUTES,
            "binds": Value::from_iter(binds),
            "needed_for_a_read_if": "Its contract has needs_approval.",
        },
        "capability": {
            "lasts_minutes": CAPABILITY_MINUTES,
            "never_outlives": ["approval", "window"],
            "good_only_for": ["audience", "operation", "scope"],
        },
        "record": { "format": Record::FORMAT.name, "version": Record::FORMAT.version, "shape": shape(sample.json(), 2) },
    })))
}

/// The same, with the operations, targets and identities of one world. Those keys make it version 3.
pub fn policy_contract_for(world: &World) -> Result<Value, InputError> {
    let mut contract = policy_contract()?;
    let own = [
        ("version", 3.into()),
        ("operations", json!(world.contracts)),
        ("targets", json!(world.assets)),
        ("identities", json!(world.identities)),
    ];
    if let Some(keys) = contract.as_object_mut() {
        keys.extend(own.map(|(key, value)| (key.to_owned(), value)));
    }
    Ok(contract)
}

fn field(field: &Field) -> Value {
    let values = match field.kind() {
        FieldKind::Text => "text".into(),
        FieldKind::Number(largest) => format!("a whole number from 0 to {largest}").into(),
        FieldKind::Switch => json!([true, false]),
        FieldKind::Choice(choices) => choices.iter().map(|(id, _)| *id).collect(),
        FieldKind::Identity => "a registered identity".into(),
        FieldKind::Arguments => "a JSON object of strings".into(),
    };
    json!({ "id": field, "values": values, "read_by_no_gate": field.is_prose(), "meaning": field.help() })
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
