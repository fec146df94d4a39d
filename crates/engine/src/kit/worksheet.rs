//! The evidence worksheet: one row for each record.

use serde_json::Value;

use super::spreadsheet::spreadsheet;
use crate::{
    evidence::verify::{Verification, VerifyResult},
    sentence::plain,
};

/// Each column's heading, and where a record holds its value.
const COLUMNS: &[(&str, &str)] = &[
    ("scenario", "/scenario"),
    ("edits", "/input/edits"),
    ("request_id", "/resolved/request_id"),
    ("proposal_operation", "/proposal/operation"),
    ("proposal_target", "/proposal/target"),
    ("proposal_object_count", "/proposal/object_count"),
    ("proposal_rationale", "/proposal/rationale"),
    ("proposal_evidence_goal", "/proposal/evidence_goal"),
    ("resolved_engagement", "/resolved/engagement"),
    ("resolved_target", "/resolved/target/canonical"),
    ("resolved_environment", "/resolved/target/environment"),
    ("resolved_in_scope", "/resolved/target/in_scope"),
    ("identity", "/resolved/identity/name"),
    ("identity_scopes", "/resolved/identity/scopes"),
    ("decision_verdict", "/decision/verdict"),
    ("decision_level", "/decision/level"),
    ("decision_failed_gates", FAILED_GATES),
    ("approval_digest", "/approval/digest"),
    ("capability_id", "/capability/id"),
    ("capability_expires_at", "/capability/expires_at"),
    ("execution_job", "/job/id"),
    ("execution_faults", "/input/faults"),
    ("execution_outcome", "/run/outcome"),
    ("execution_sends", "/run/sends"),
    ("execution_changes", "/run/changes"),
    ("verification", "/run/verification"),
    ("negative_control", "/run/negative_control"),
    ("rollback", "/run/rollback"),
    ("quarantine_result", "/quarantine/result"),
    ("evidence_limits", "/limits"),
    ("record_digest", DIGEST),
    ("decision_without", "/decision/without"),
    ("decision_whole_verdict", "/decision/whole_verdict"),
    ("harm", HARM),
    ("policy_version", "/policy_version"),
];
const DIGEST: &str = "/digest";
const HARM: &str = "/run/harm";
const FAILED_GATES: &str = "/decision/gates";

/// The evidence worksheet. It keeps only its cells, so thousands of records fit in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Worksheet(Vec<Vec<Value>>);

impl Default for Worksheet {
    fn default() -> Self {
        let headings = ["file", "record_check", "record_check_detail"]
            .into_iter()
            .chain(COLUMNS.iter().map(|(heading, _)| *heading));
        Self(vec![headings.map(Value::from).collect()])
    }
}

impl Worksheet {
    /// Adds a row for each record in a file. Only a verified record fills the evidence columns.
    pub fn add(&mut self, file_name: &str, checked: &Verification) {
        if checked.parts.is_empty() {
            self.add_row(file_name, checked);
        }
        checked.parts.iter().for_each(|(key, part)| self.add_row(&format!("{file_name} ({key})"), part));
    }

    fn add_row(&mut self, file_name: &str, checked: &Verification) {
        let record = checked.replay.as_ref().filter(|_| checked.result == VerifyResult::Verified);
        let cell = |(_, path): &(&str, &str)| match record.and_then(|record| record.json().pointer(path)) {
            Some(_) if *path == FAILED_GATES => record
                .and_then(|record| record.decision())
                .iter()
                .flat_map(|decision| decision.failures())
                .map(|failed| failed.gate.id())
                .collect(),
            Some(_) if *path == DIGEST => checked.digest.clone(),
            Some(Value::Array(harm)) if *path == HARM => {
                harm.iter().filter_map(|harm| harm.get("kind")).cloned().collect()
            }
            Some(Value::Object(parts)) => parts.values().map(plain).collect::<Vec<_>>().join("/").into(),
            value => value.cloned().unwrap_or_default(),
        };
        let about_file = [file_name, checked.result.id(), &checked.detail].map(Value::from);
        self.0.push(about_file.into_iter().chain(COLUMNS.iter().map(cell)).collect());
    }

    /// The worksheet as CSV.
    pub fn to_csv(&self) -> String {
        spreadsheet(&self.0)
    }
}
