//! The permit that a grant turns into, and the job that it is for.

use serde::Serialize;

use crate::{
    State, json,
    policy::{
        grant::{Authority, Grant},
        resolve::ObjectSet,
    },
};

/// One brief permit, for one action on one target. It is synthetic, and opens nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Capability {
    pub id: String,
    synthetic: bool,
    /// Tokens can be copied, so the target checks each use against the broker's ledger.
    pub token: String,
    /// The one resource that will accept it.
    pub audience: String,
    pub operation: String,
    scope: ObjectSet,
    identity: String,
    pub object_cap: u32,
    /// For a read, the most results that may come back.
    pub result_cap: Option<u32>,
    pub single_use: bool,
    issued_at: u32,
    /// The first minute at which it no longer works.
    pub expires_at: u32,
    pub job: String,
}

/// The work that a capability is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Job {
    pub id: String,
    worker_isolated: bool,
    pub automatic_retries: u32,
    verification_path: String,
    /// For a change, what it is rolled back from.
    pub recovery_ref: Option<String>,
}

pub(super) fn issue(grant: Grant, request_id: &str, state: &State) -> (Capability, Job) {
    let (terms, setup) = (grant.into_terms(), &state.values.setup);
    let id = |prefix| json::short_id(prefix, &[prefix, request_id].concat().into());
    let result_cap = match terms.authority {
        Authority::Read { result_cap } => Some(result_cap),
        Authority::OneChange => None,
    };
    let is_change = terms.authority == Authority::OneChange;
    let job = Job {
        id: id("job"),
        worker_isolated: setup.worker_isolated,
        automatic_retries: state
            .resolve()
            .contract()
            .filter(|_| setup.automatic_retry)
            .map_or(0, |contract| contract.automatic_retries),
        verification_path: state.world().verification_path.clone(),
        recovery_ref: is_change.then(|| setup.recovery_ref.clone()),
    };
    let capability = Capability {
        id: id("cap"),
        synthetic: true,
        token: id("synthetic-not-a-credential"),
        audience: terms.audience,
        operation: terms.operation,
        scope: terms.objects,
        identity: terms.identity,
        object_cap: terms.object_cap,
        result_cap,
        single_use: is_change,
        issued_at: terms.issued_at,
        expires_at: terms.expires_at,
        job: job.id.clone(),
    };
    (capability, job)
}
