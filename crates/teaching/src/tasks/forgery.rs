//! "Catch the forgery": three records, of which one was edited and sealed again.
//!
//! Hand-ins name a record by its place, so the same state must always give the same three.

use broker_engine::{Edit, Field, InputError, Record, Sentence, State, Verdict, Verification, VerifyResult, json};
use serde_json::Value;

use super::{
    answer::{Answer, record_letter},
    mark::{Mark, say},
    state_identity,
};

/// Three records, as their files have them.
#[derive(Clone, Debug, PartialEq)]
pub struct Forgery {
    /// Each one's digest holds.
    pub records: Vec<Value>,
    /// The place of the one that fails its replay, and what the replay found.
    forged: usize,
    finding: String,
    line: &'static str,
}

impl Forgery {
    pub(crate) fn of(state: &State) -> Result<Self, InputError> {
        let seed: usize = state_identity::of_state(state).bytes().map(usize::from).sum();
        let flip = |field: &Field| state.clone().with(&[Edit::new(*field, (state.get(*field) == "false").to_string())]);
        let switches = [Field::WorkerIsolated, Field::KillSwitch, Field::IndependentVerification];
        let mut made = vec![state.record()];
        for field in switches.iter().cycle().skip(seed % 3).take(2) {
            made.push(flip(field)?.record());
        }
        made.rotate_left(seed / 3 % 3);

        let (mut records, mut line) = (Vec::new(), "");
        for (place, record) in made.iter().enumerate() {
            let mut file = record.json().clone();
            if place == seed / 9 % 3 {
                line = forge(record, &mut file, seed.is_multiple_of(2));
            }
            records.push(file);
        }
        let mut checks = records.iter().cloned().map(Verification::of).enumerate();
        let (forged, check) = checks
            .find(|(_, check)| check.result != VerifyResult::Verified)
            .ok_or_else(|| InputError::new("no forgery could be made of this state").at("link"))?;
        Ok(Self { records, forged, finding: check.detail, line })
    }

    pub(crate) fn key(&self) -> Answer {
        Answer::Forged(self.forged, self.line.into())
    }

    pub(crate) fn mark(&self, place: usize, line: &str) -> Mark {
        let mistake = match (place == self.forged, line == self.line) {
            (false, _) => Some(say("Record {1} is genuine: a replay gives the same.", record_letter(place), "")),
            (true, false) => Some(say("That is the record, but a replay agrees with `{1}`.", line, "")),
            (true, true) => None,
        };
        let is_right = mistake.is_none();
        let finding =
            say("In record {1}, ", record_letter(self.forged), "").then(Sentence::verbatim(self.finding.clone()));
        let lesson = "Its digest holds, since anyone can seal a file again. Only a replay shows the edit.".into();
        Mark::new(is_right, mistake.into_iter().chain([finding, lesson]).collect(), [])
    }
}

/// Edits one line so that others contradict it, seals the file again, and returns that line's path.
fn forge(record: &Record, file: &mut Value, prefers_the_outcome: bool) -> &'static str {
    let is_refused = record.decision().is_some_and(|decision| decision.verdict != Verdict::Allow);
    let number = |pointer| file.pointer(pointer).and_then(Value::as_u64).unwrap_or_default();
    let (line, value): (_, Value) = match record.permit() {
        None if is_refused && prefers_the_outcome => ("decision.verdict", Verdict::Allow.id().into()),
        Some(_) if prefers_the_outcome => ("capability.expires_at", (number("/capability/expires_at") + 600).into()),
        None | Some(_) => ("proposal.object_count", (number("/proposal/object_count") + 10).into()),
    };
    json::unseal(file);
    if let Some(old) = file.pointer_mut(&format!("/{}", line.replace('.', "/"))) {
        *old = value;
    }
    *file = json::seal(file.take());
    line
}
