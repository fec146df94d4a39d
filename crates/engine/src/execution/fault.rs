//! Things that can go wrong in a run.

use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::broker::Handled;
use crate::{error::InputError, input_limits::check_count, named::impl_named, policy::resolve::Level};

/// Something that goes wrong in a run. Given n times, it hits the first n attempts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Fault {
    #[strum(message = "The request never leaves")]
    DropBeforeSend,
    #[strum(message = "The target says no")]
    TargetRejects,
    #[strum(message = "The reply is lost")]
    LostReply,
    #[strum(message = "The request is lost on the way")]
    LostRequest,
    #[strum(message = "The worker lies about success")]
    WorkerLies,
    #[strum(message = "A read returns too much")]
    ExtraResults,
    #[strum(message = "The rollback fails")]
    RollbackFails,
    #[strum(message = "The kill switch is thrown")]
    KillSwitch,
    #[strum(message = "The token goes to another resource")]
    WrongAudience,
    #[strum(message = "The token is shown too late")]
    Expired,
    #[strum(message = "A used token is shown again")]
    TokenReuse,
    #[strum(message = "The worker tries something else")]
    WorkerStrays,
}

impl_named!(Fault, "fault");

const MAX_FAULTS: usize = 100;

impl Fault {
    /// The level that it needs, if it makes sense at only one.
    pub fn needs(self) -> Option<Level> {
        match self {
            Self::ExtraResults => Some(Level::L1),
            Self::RollbackFails | Self::TokenReuse => Some(Level::L2),
            Self::DropBeforeSend
            | Self::TargetRejects
            | Self::LostReply
            | Self::LostRequest
            | Self::WorkerLies
            | Self::KillSwitch
            | Self::WrongAudience
            | Self::Expired
            | Self::WorkerStrays => None,
        }
    }

    /// Whether an automatic retry may follow it.
    pub fn is_lost_message(self) -> bool {
        matches!(self, Self::DropBeforeSend | Self::LostReply | Self::LostRequest)
    }

    /// Attempts count from 1.
    pub(super) fn hits(self, faults: &[Self], attempt: u32) -> bool {
        faults.iter().filter(|fault| **fault == self).count() >= attempt as usize
    }

    /// The faults in their normal order, if the job can suffer them.
    pub(crate) fn checked(faults: &[Self], handled: &Handled) -> Result<Vec<Self>, InputError> {
        check_count(faults.len(), MAX_FAULTS).map_err(|error| error.at("fault"))?;
        let level = handled.decision.level;
        for fault in faults.iter().filter(|_| handled.issued.is_some()) {
            if let Some(needed) = fault.needs().filter(|needed| *needed != level) {
                return Err(InputError::about(
                    fault.id(),
                    &format!("needs a job at {needed}, and this one is at {level}"),
                )
                .at("fault"));
            }
        }
        let mut faults = faults.to_vec();
        faults.sort();
        Ok(faults)
    }
}
