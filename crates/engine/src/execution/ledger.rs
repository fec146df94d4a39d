//! The broker's list of the capabilities it has issued, against which a target checks every token.

use super::capability::Capability;
use crate::named::named_enum;

named_enum! {
    pub(crate) enum Refusal as "refusal" {
        Unknown = "unknown", "The target asks the broker's ledger, which never issued this token. Refused.";
        Revoked = "revoked", "The target asks the broker's ledger: the permit was revoked. Refused.";
        WrongAudience = "wrong_audience", "The token is shown to `{shown_to}`, but its permit names another resource (its audience). Refused.";
        Expired = "expired", "The token arrives after its permit ran out. Refused.";
        AlreadyUsed = "already_used", "The broker's ledger shows that this single-use permit is spent. Refused.";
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

    pub fn live_at(&self, minute: u32) -> usize {
        self.0.iter().filter(|entry| entry.refusal(&entry.capability.audience, minute).is_none()).count()
    }

    pub fn redeem(&mut self, token: &str, audience: &str, minute: u32) -> Result<(), Refusal> {
        let entry = self.0.iter_mut().rfind(|entry| entry.capability.token == token).ok_or(Refusal::Unknown)?;
        entry.refusal(audience, minute).map_or(Ok(()), Err)?;
        entry.is_used = true;
        Ok(())
    }
}

impl Entry {
    fn refusal(&self, audience: &str, minute: u32) -> Option<Refusal> {
        let refusals = [
            (self.is_revoked, Refusal::Revoked),
            (self.capability.audience != audience, Refusal::WrongAudience),
            (self.capability.single_use && self.is_used, Refusal::AlreadyUsed),
            (minute >= self.capability.expires_at, Refusal::Expired),
        ];
        refusals.into_iter().find(|(applies, _)| *applies).map(|(_, refusal)| refusal)
    }
}
