//! A record that comes back in is replayed, never believed.

use serde_json::Value;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::{
    input::{Input, RecordKind},
    record::Record,
};
use crate::{
    error::InputError,
    execution::{quarantine, ticket::Ticket},
    fields::{edit::Edit, table::Field},
    json,
    named::impl_named,
    policy::{
        gate_set::GateSet,
        version::{POLICY_VERSION, Version},
    },
    scenario::Scenario,
    sentence::{clipped, plain},
    state::State,
    wording::{counted, plural},
};

/// How checking a record ended, in the order of the command line's exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum VerifyResult {
    #[strum(message = "Verified")]
    Verified,
    #[strum(message = "Mismatch")]
    Mismatch,
    #[strum(message = "Unreadable")]
    Unreadable,
    #[strum(message = "Other policy")]
    OtherPolicy,
}

impl_named!(VerifyResult, "result");

impl VerifyResult {
    /// The result for a sealed file, and why. `other_rules` tells of rules that this lab does not have, if the file
    /// names any. `same_results` tells of a replay with no difference.
    pub fn of_replay(
        digest_holds: bool,
        other_rules: Option<String>,
        difference: Option<String>,
        same_results: &str,
    ) -> (Self, String) {
        match (digest_holds, other_rules, difference) {
            (true, Some(other_rules), _) => (Self::OtherPolicy, other_rules),
            (true, None, None) => (Self::Verified, format!("the digest holds, and {same_results}.")),
            (true, None, Some(difference)) => (Self::Mismatch, difference),
            (false, None, Some(difference)) => (Self::Mismatch, format!("the digest does not match, and {difference}")),
            (false, ..) => (
                Self::Mismatch,
                "the digest does not match the content, so the file was changed after it was made.".into(),
            ),
        }
    }
}

/// The result of checking one file.
#[derive(Clone, Debug, PartialEq)]
pub struct Verification {
    /// How it ended.
    pub result: VerifyResult,
    /// Why, in one line. A mismatch names the first difference.
    pub detail: String,
    /// What this engine makes of the file's input, under the file's policy version if it has that one, and else under
    /// today's. It is the file's equal only if verified.
    pub replay: Option<Record>,
    /// The digest that the file gives. A replay's own differs wherever the wording has improved.
    pub(crate) digest: Value,
    /// For a file of several records, each one's name and its own result.
    pub(crate) parts: Vec<(String, Self)>,
}

/// Where an incident's file has its two records.
const INCIDENT_KEYS: [&str; 2] = ["whole", "weakened"];
/// Where a design's records stand, beside today's.
const DESIGN_LISTS: [&str; 2] = ["steps", "tests"];

impl Verification {
    /// Reads a file, and checks it.
    pub fn of_file(bytes: &[u8]) -> Self {
        json::read(bytes).map_or_else(|error| Self::unreadable(&error), Self::of)
    }

    /// The result for a file that could not be read at all.
    pub fn unreadable(error: &InputError) -> Self {
        Self {
            result: VerifyResult::Unreadable,
            detail: error.to_string(),
            replay: None,
            digest: Value::Null,
            parts: Vec::new(),
        }
    }

    /// Whether a document is a record, a limit's record, an incident's two records, or a design's records.
    pub fn is_for(document: &Value) -> bool {
        Record::FORMAT.is_claimed_by(document)
            || is_incident(document)
            || is_design(document)
            || record_of_limit(document).is_some()
    }

    /// Checks a record's digest, then replays its input and compares everything but wording. An incident's file is
    /// verified if both its records are, and its replay is the weakened one's. A design's replay is today's.
    pub fn of(document: Value) -> Self {
        match record_of_limit(&document) {
            Some(record) => Self::of_record(record.clone()),
            None if is_incident(&document) => Self::of_incident(document),
            None if is_design(&document) => Self::of_design(&document),
            None => Self::of_record(document),
        }
    }

    fn of_incident(mut document: Value) -> Self {
        let check =
            |key: &str| (key.to_owned(), Self::of_record(document.get_mut(key).map(Value::take).unwrap_or_default()));
        let parts = INCIDENT_KEYS.map(check);
        let details =
            parts.each_ref().map(|(key, part)| format!("The {key} broker's: {}: {}", part.result, part.detail));
        let [_, (_, weakened)] = &parts;
        let replay = weakened.replay.clone();
        Self::of_parts(parts.into(), format!("it holds two records. {}", details.join(" ")), replay)
    }

    fn of_design(document: &Value) -> Self {
        let check = |holder: &Value, key| Self::of_record(holder.get(key).cloned().unwrap_or_default());
        let today = check(document, "today");
        let replay = today.replay.clone();
        let cases = DESIGN_LISTS.iter().filter_map(|key| document.get(key)?.as_array()).flatten();
        let named = cases
            .map(|case| (clipped(&plain(case.get("name").unwrap_or_default())).into_owned(), check(case, "record")));
        let parts = Vec::from_iter([("today".to_owned(), today)].into_iter().chain(named));
        let finding = match parts.iter().find(|(_, part)| part.result != VerifyResult::Verified) {
            Some((name, part)) => format!("The one for “{name}”: {}: {}", part.result, part.detail),
            None => "Each one's digest holds, and its replay gives the same.".into(),
        };
        let detail = format!("it holds the {} of a design. {finding}", counted(parts.len(), "record"));
        Self::of_parts(parts, detail, replay)
    }

    fn of_parts(parts: Vec<(String, Self)>, detail: String, replay: Option<Record>) -> Self {
        let failures = parts.iter().map(|(_, part)| part.result).filter(|result| *result != VerifyResult::Verified);
        Self { result: failures.min().unwrap_or(VerifyResult::Verified), detail, replay, digest: Value::Null, parts }
    }

    fn of_record(mut document: Value) -> Self {
        if let Err(error) = Record::FORMAT.check(&document) {
            return Self::unreadable(&error);
        }
        let digest = document.get("digest").cloned().unwrap_or_default();
        let digest_holds = json::unseal(&mut document);
        let claimed = document.get("policy_version").and_then(Value::as_u64);
        let known = claimed.and_then(|number| Version::from_repr(number.try_into().ok()?));
        let (version, other_policy) = (known.unwrap_or(Version::TODAY), claimed.filter(|_| known.is_none()));
        let replay = replay(&document, version);
        let difference = match &replay {
            Ok(replay) => {
                first_difference(&without_wording(document.clone()), &without_wording(replay.json().clone()), "")
                    .map(in_plain_words)
            }
            Err(error) => Some(format!("its input cannot be replayed: {error}")),
        };

        let replay = replay.ok();
        let today = replay
            .as_ref()
            .map_or_else(|| "cannot replay it".to_owned(), |replay| format!("gives {}", summary(replay.json())));
        let other_policy = other_policy.map(|other| {
            format!("policy version {other} gave {}; today's version {POLICY_VERSION} {today}.", summary(&document))
        });
        let same = match version {
            Version::TODAY => format!("a replay also {today}"),
            earlier => format!("a replay under policy version {} also {today}", earlier as u32),
        };
        let (result, detail) = VerifyResult::of_replay(digest_holds, other_policy, difference, &same);
        Self { result, detail, replay, digest, parts: Vec::new() }
    }
}

/// An id or a digest differs only because some fact does, and its name would tell a person nothing.
fn in_plain_words(difference: String) -> String {
    let path = difference.split(' ').next().unwrap_or_default();
    if path.ends_with("request_id") {
        format!("a fact of its request, such as the minute or the target, was changed after the decision: {difference}")
    } else if ["_id", ".id", "digest", "previous"].iter().any(|ending| path.ends_with(ending)) {
        format!("one of its fingerprints does not fit the facts that it was made from: {difference}")
    } else {
        difference
    }
}

fn record_of_limit(document: &Value) -> Option<&Value> {
    document.get("record").filter(|_| document.get("format").is_none() && document.get("limit").is_some())
}

fn is_incident(document: &Value) -> bool {
    document.get("format").is_none() && INCIDENT_KEYS.iter().all(|key| document.get(key).is_some())
}

fn is_design(document: &Value) -> bool {
    document.get("format").is_none() && DESIGN_LISTS.iter().chain(&["today"]).all(|key| document.get(key).is_some())
}

fn summary(record: &Value) -> String {
    let at = |path| record.pointer(path).map(|value| clipped(&plain(value)).into_owned());
    let decision =
        at("/decision/verdict").zip(at("/decision/level")).map(|(verdict, level)| format!("{verdict} at {level}"));
    let without = at("/decision/without").filter(|gates| !gates.is_empty());
    let weakened = without.zip(at("/decision/whole_verdict")).map(|(gates, whole)| {
        format!("from a weakened broker (without {gates}), where the whole broker gives {whole}")
    });
    let parts: Vec<_> =
        [decision, at("/run/outcome"), at("/quarantine/result"), weakened].into_iter().flatten().collect();
    if parts.is_empty() { "no decision".into() } else { parts.join(", ") }
}

fn replay(document: &Value, version: Version) -> Result<Record, InputError> {
    let part = |key| document.get(key).unwrap_or_default();
    let input: Input = json::typed(part("input")).map_err(|error| error.at("input"))?;
    let mut state = match (input.kind, &input.custom_scenario) {
        (RecordKind::Quarantine, _) => quarantine::starting_state()?,
        (_, Some(file)) => State::new(Scenario::from_json(file).map_err(|error| error.at("input.custom_scenario"))?),
        (_, None) => State::new(Scenario::find(&plain(part("scenario")))?),
    };
    // The prose comes from the record, as a later release may word a scenario's prose differently.
    let prose = json::value(&input.prose);
    for field in Field::ALL.iter().filter(|field| field.is_prose()) {
        state.set(*field, &plain(prose.get(field.id()).unwrap_or_default()))?;
    }
    if input.kind != RecordKind::Quarantine {
        state.policy.off = GateSet::of(&input.without);
    }
    let state = state.as_of(version as u32)?;
    match input.kind {
        RecordKind::Decide => Ok(state.with(&input.edits)?.record()),
        RecordKind::Run => state.with(&input.edits)?.run(&input.faults.unwrap_or_default()),
        RecordKind::Quarantine => {
            let design = input.design.ok_or_else(|| InputError::new("it is missing").at("input.design"))?;
            Ticket::find(&input.ticket.unwrap_or_default())?.send_from(&state, design, input.reader_output.as_deref())
        }
    }
}

fn without_wording(mut record: Value) -> Value {
    for (list, key) in [("/decision/gates", "reason"), ("/events", "summary"), ("/run/harm", "summary")] {
        let entries = record.pointer_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
        entries.filter_map(Value::as_object_mut).for_each(|entry| drop(entry.shift_remove(key)));
    }
    // Whether prose counts as an edit depends on the scenario's wording. `input.prose` is still compared.
    if let Some(edits) = record.pointer_mut("/input/edits").and_then(Value::as_array_mut) {
        edits.retain(|edit| !plain(edit).parse().is_ok_and(|edit: Edit| edit.field.is_prose()));
    }
    if let Some(keys) = record.as_object_mut() {
        keys.shift_remove("limits");
        keys.shift_remove("digest");
    }
    record
}

/// Goes in the replay's order, so that the answer does not depend on the order of the file's keys.
pub fn first_difference(file: &Value, replay: &Value, path: &str) -> Option<String> {
    let inside = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{}", clipped(key)) };
    match (file, replay) {
        _ if file == replay => None,
        (Value::Object(file), Value::Object(replay)) => {
            let differing = replay.iter().find_map(|(key, replayed)| match file.get(key) {
                Some(stored) => first_difference(stored, replayed, &inside(key)),
                None => Some(format!("{} is missing from the file.", inside(key))),
            });
            let extra = file.keys().filter(|key| !replay.contains_key(*key)).min();
            differing
                .or_else(|| extra.map(|key| format!("{} is in the file, but not in a replay.", inside(&clipped(key)))))
        }
        (Value::Array(file), Value::Array(replay)) => {
            let mut pairs = file.iter().zip(replay).enumerate();
            let differing = pairs.find_map(|(index, (stored, replayed))| {
                first_difference(stored, replayed, &format!("{path}[{index}]"))
            });
            differing.or_else(|| {
                let entries = plural(file.len(), "entry", "entries");
                Some(format!("{path} has {} {entries} in the file, but {} in a replay.", file.len(), replay.len()))
            })
        }
        _ => Some(format!(
            "{path} is {} in the file, but a replay gives {}.",
            clipped(&file.to_string()),
            clipped(&replay.to_string())
        )),
    }
}
