//! The account of one job: how it ended, and what it left behind.

use serde::Serialize;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::{estate::Estate, harm::Harm, target::TargetState};
use crate::named::impl_named;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    #[strum(message = "Not started")]
    NotStarted,
    #[strum(message = "Succeeded")]
    Succeeded,
    #[strum(message = "Failed before sending")]
    FailedBeforeSend,
    #[strum(message = "Rejected")]
    Rejected,
    #[strum(message = "Ambiguous")]
    Ambiguous,
    #[strum(message = "Unverified")]
    Unverified,
    #[strum(message = "Refused")]
    Refused,
    #[strum(message = "Clean-up failed")]
    CleanupFailed,
}

impl_named!(Outcome, "outcome");

impl Outcome {
    /// What it means, in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::NotStarted => "There was no permit, so there was no job.",
            Self::Succeeded => "The job did its work, and an independent read agrees.",
            Self::FailedBeforeSend => "The request never left, so the target is certainly untouched.",
            Self::Rejected => "The target got the request, and gave a definite no.",
            Self::Ambiguous => "The request went out and no reply came, so the broker paused and checked the target.",
            Self::Unverified => "The worker claimed success, and the independent read does not bear that out.",
            Self::Refused => "The permit was not valid there and then, so nothing was done.",
            Self::CleanupFailed => "The change could not be undone, so people must step in.",
        }
    }
}

/// What an independent read found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Check {
    #[strum(message = "not run")]
    NotRun,
    #[strum(message = "confirmed")]
    Confirmed,
    #[strum(message = "differs")]
    Differs,
    #[strum(message = "nothing found")]
    NothingFound,
}

impl_named!(Check, "check");

/// What happened to one job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// How many of the worker's requests went out.
    pub sends: u32,
    /// How many of those changed the target.
    pub changes: u32,
    /// For a read, how many results were passed on.
    pub results: Option<u32>,
    /// The independent read of the target.
    pub verification: Check,
    /// The read that shows a neighbouring object untouched.
    pub negative_control: Check,
    /// The read after the rollback.
    pub rollback: Check,
    /// The target at the end.
    pub target: TargetState,
    /// What the job could reach, and what it did there.
    pub estate: Estate,
    /// What an auditor finds wrong afterwards.
    pub harm: Vec<Harm>,
    /// The target after each event that touched it.
    #[serde(skip)]
    pub(super) history: Vec<(usize, TargetState)>,
}

impl Run {
    /// The target as it stood once the event with this `seq` had happened.
    pub fn target_after(&self, seq: usize) -> TargetState {
        self.history.iter().rfind(|(at, _)| *at <= seq).map(|(_, target)| target.clone()).unwrap_or_default()
    }

    /// What its outcome means. That differs where a weakened broker ran the job with no verifier.
    pub fn meaning(&self) -> &'static str {
        match (self.outcome, self.verification) {
            (Outcome::Succeeded, Check::NotRun) => "The worker says that it did its work, and nothing checked that.",
            (Outcome::Ambiguous, Check::NotRun) => "The request went out, no reply came, and nothing looked.",
            (outcome, _) => outcome.meaning(),
        }
    }

    pub(super) fn not_started(estate: Estate) -> Self {
        Self {
            outcome: Outcome::NotStarted,
            sends: 0,
            changes: 0,
            results: None,
            verification: Check::NotRun,
            negative_control: Check::NotRun,
            rollback: Check::NotRun,
            target: TargetState::default(),
            estate,
            harm: Vec::new(),
            history: Vec::new(),
        }
    }
}
