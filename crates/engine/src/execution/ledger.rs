//! The broker's list of the capabilities it has issued, against which a target checks every token.

use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::capability::Capability;
use crate::{named::impl_named, policy::resolve::ObjectSet};

/// Why a target refused a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    #[strum(message = "The target asks the broker's ledger, which never issued this token. Refused.")]
    Unknown,
    #[strum(message = "The target asks the broker's ledger: the permit was revoked. Refused.")]
    Revoked,
    #[strum(
        message = "The token is shown to `{shown_to}`, but its permit names another resource (its audience). Refused."
    )]
    WrongAudience,
    #[strum(message = "The broker's ledger shows that the permit is for another operation. Refused.")]
    WrongOperation,
    #[strum(message = "The broker's ledger shows that the permit is for other objects. Refused.")]
    WrongObject,
    #[strum(message = "The token arrives after its permit ran out. Refused.")]
    Expired,
    #[strum(message = "The broker's ledger shows that this single-use permit is spent. Refused.")]
    AlreadyUsed,
}

impl_named!(Refusal, "refusal");

/// What a worker asks of a target, and the token that it shows.
#[derive(Clone, Debug)]
pub(super) struct Call {
    pub token: String,
    pub shown_to: String,
    pub operation: String,
    pub objects: ObjectSet,
}

impl Capability {
    /// The one call that it is good for.
    pub(super) fn call(&self) -> Call {
        Call {
            token: self.token.clone(),
            shown_to: self.audience.clone(),
            operation: self.operation.clone(),
            objects: self.scope.clone(),
        }
    }
}

#[derive(Debug)]
struct Entry {
    capability: Capability,
    is_used: bool,
    is_revoked: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Ledger(Vec<Entry>);

impl Ledger {
    pub fn enter(&mut self, capability: &Capability) {
        self.0.push(Entry { capability: capability.clone(), is_used: false, is_revoked: false });
    }

    pub fn revoke_all(&mut self) {
        self.0.iter_mut().for_each(|entry| entry.is_revoked = true);
    }

    pub fn revoke(&mut self, capability: &Capability) {
        let entries = self.0.iter_mut().filter(|entry| entry.capability.id == capability.id);
        entries.for_each(|entry| entry.is_revoked = true);
    }

    /// How many permits a target would still accept.
    pub fn live_at(&self, minute: u32) -> usize {
        self.0.iter().filter(|entry| entry.refusal(&entry.capability.call(), minute).is_none()).count()
    }

    pub(super) fn redeem(&mut self, call: &Call, minute: u32) -> Result<(), Refusal> {
        let entry = self.0.iter_mut().rfind(|entry| entry.capability.token == call.token).ok_or(Refusal::Unknown)?;
        entry.refusal(call, minute).map_or(Ok(()), Err)?;
        entry.is_used = true;
        Ok(())
    }
}

impl Entry {
    fn refusal(&self, call: &Call, minute: u32) -> Option<Refusal> {
        let refusals = [
            (self.is_revoked, Refusal::Revoked),
            (self.capability.audience != call.shown_to, Refusal::WrongAudience),
            (self.capability.operation != call.operation, Refusal::WrongOperation),
            (self.capability.scope != call.objects, Refusal::WrongObject),
            (self.capability.single_use && self.is_used, Refusal::AlreadyUsed),
            (minute >= self.capability.expires_at, Refusal::Expired),
        ];
        refusals.into_iter().find(|(applies, _)| *applies).map(|(_, refusal)| refusal)
    }
}
