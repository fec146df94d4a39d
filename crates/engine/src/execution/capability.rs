//! The permit that a grant turns into, and the job that it is for.

use serde::Serialize;

use super::estate::Action;
use crate::{
    json,
    policy::{
        grant::{Authority, Granted},
        resolve::{ObjectSet, Resolved},
    },
};

/// One brief permit, for one action on one target. It is synthetic, and opens nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Capability {
    pub id: String,
    synthetic: bool,
    /// Present, and true, only if a weakened broker issued it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub weakened: bool,
    /// Tokens can be copied, so the target checks each use against the broker's ledger.
    pub token: String,
    /// The one resource that will accept it.
    pub audience: String,
    pub operation: String,
    pub scope: ObjectSet,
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

/// What a permit lets its holder do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Permit {
    /// The worker's identity.
    pub identity: String,
    /// The one operation.
    pub operation: String,
    /// The one resource that will accept it.
    pub audience: String,
    /// The most objects that it reaches.
    pub object_cap: u32,
    /// Whether it works only once.
    pub single_use: bool,
    /// The first minute at which it no longer works.
    pub expires_at: u32,
}

impl Capability {
    pub fn permit(&self) -> Permit {
        let Self { identity, operation, audience, object_cap, single_use, expires_at, .. } = self.clone();
        Permit { identity, operation, audience, object_cap, single_use, expires_at }
    }
}

/// The work that a capability is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Job {
    pub id: String,
    pub worker_isolated: bool,
    pub automatic_retries: u32,
    /// Null only under a weakened broker.
    pub verification_path: Option<String>,
    /// For a change, what it is rolled back from.
    pub recovery_ref: Option<String>,
    #[serde(skip)]
    pub(super) action: Action,
}

pub(super) fn issue(granted: Granted, request_id: &str, found: &Resolved<'_>) -> (Capability, Job) {
    let weakened = matches!(granted, Granted::Weakened(_));
    let (action, result_cap, terms) = match granted {
        Granted::Whole(grant) => match grant.into_parts() {
            (Authority::Read { result_cap }, terms) => (Action::Read, Some(result_cap), terms),
            (Authority::OneChange, terms) => (Action::Change, None, terms),
        },
        Granted::Weakened(grant) => {
            let (effect, terms) = grant.into_parts();
            let action = Action::of(effect);
            (action, (action == Action::Read).then_some(terms.object_cap), terms)
        }
    };
    let (setup, id) = (found.setup(), |prefix| json::short_id(prefix, &[prefix, request_id].concat().into()));
    let job = Job {
        id: id("job"),
        worker_isolated: setup.worker_isolated,
        automatic_retries: terms.retries,
        verification_path: setup.independent_verification.then(|| found.world().verification_path.clone()),
        recovery_ref: (action == Action::Change).then(|| setup.recovery_ref.clone()),
        action,
    };
    let capability = Capability {
        id: id("cap"),
        synthetic: true,
        weakened,
        token: id("synthetic-not-a-credential"),
        audience: terms.audience,
        operation: terms.operation,
        scope: terms.objects,
        identity: terms.identity,
        object_cap: terms.object_cap,
        result_cap,
        // A worker that may send again needs a permit that works again.
        single_use: action != Action::Read && terms.retries == 0,
        issued_at: terms.issued_at,
        expires_at: terms.expires_at,
        job: job.id.clone(),
    };
    (capability, job)
}
