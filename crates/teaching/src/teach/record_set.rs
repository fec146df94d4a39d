//! A zip of records for use outside the lab: one folder with the answers taken out, and one with the key.

use broker_engine::{
    Field, InputError, Record, State,
    json::{self, Format},
    spreadsheet,
};
use serde_json::{Map, Value, json};

use super::files::zip::zip;
use crate::{
    exercises::{exercise::Exercise, sharing::without_words},
    tasks::task::Ask,
};

pub(crate) const FORMAT: Format = Format { name: "execution-broker-lab/question", version: 1 };

const README: &str = "Hand out the folder \"questions\". Each file in it is a decision record with its answer taken out: what the \
agent proposed, what the broker looked up, what people had set up, and what was signed. Ask for the verdict, and the \
gates that fail.\n\nKeep the folder \"key\". It holds key.csv, and each whole record, which the lab can verify.\n";

impl Exercise {
    /// The states that its tasks are about.
    pub fn states(&self) -> Vec<State> {
        let about_a_request = self.tasks.iter().filter(|task| !matches!(task.ask, Ask::Policy | Ask::Ticket));
        about_a_request.filter_map(|task| Some(task.read_link().ok()?.state)).collect()
    }
}

/// The zip, with a record of each state.
pub fn record_set(states: &[State]) -> Result<Vec<u8>, InputError> {
    let mut files = vec![("README.txt".to_owned(), README.to_owned())];
    let mut key = vec![
        ["file", "scenario", "verdict", "level", "main_cause", "failed_gates", "permit_issued"]
            .map(Value::from)
            .to_vec(),
    ];
    for (state, number) in states.iter().zip(1..) {
        let (record, decision, name) = (without_words(state).record(), state.decide(), format!("{number:02}.json"));
        files.push((format!("questions/{name}"), json::pretty(&question(&record))));
        files.push((format!("key/{name}"), json::pretty(record.json())));
        key.push(vec![
            name.into(),
            state.scenario().story().title.into(),
            decision.verdict.id().into(),
            decision.level.to_string().into(),
            decision.main_cause().map(|cause| cause.gate.id()).into(),
            decision.failures().map(|result| result.gate.id()).collect(),
            record.permit().is_some().into(),
        ]);
    }
    files.push(("key/key.csv".into(), spreadsheet(&key)));
    zip(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>())
}

/// Parts are named to be kept, so that no later part of a record can let an answer in. The scenario's name is one.
fn question(record: &Record) -> Value {
    let (state, part) = (record.state(), |key| record.json().get(key));
    let set_up: Map<_, _> = Field::ALL
        .iter()
        .filter(|field| !field.is_proposed())
        .map(|field| (field.id().to_owned(), state.get(*field).into()))
        .collect();
    FORMAT.wrap(&json!({
        "policy_version": part("policy_version"),
        "proposal": part("proposal"),
        "resolved": part("resolved"),
        "contract": state.resolve().contract(),
        "window": state.world().window,
        "set_up": set_up,
        "approval": part("approval"),
        "gates_off": state.without(),
    }))
}
