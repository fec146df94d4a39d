//! The terms of a permit, and which of them a worker broke.

use broker_engine::{EventKind, Permit, Record, Refusal, Sentence, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Identity,
    Operation,
    Target,
    Count,
    Expiry,
}

impl Term {
    pub const ALL: [Self; 5] = [Self::Identity, Self::Operation, Self::Target, Self::Count, Self::Expiry];

    pub fn label(self) -> &'static str {
        match self {
            Self::Identity => "As",
            Self::Operation => "To do",
            Self::Target => "On",
            Self::Count => "At most",
            Self::Expiry => "Until",
        }
    }

    pub fn value(self, permit: &Permit) -> Sentence {
        let name = |name: &str| Sentence::fill("`{name}`", &[("name", name.into())]);
        let uses = if permit.single_use { ", once" } else { "" };
        match self {
            Self::Identity => name(&permit.identity),
            Self::Operation => name(&permit.operation),
            Self::Target => name(&permit.audience),
            Self::Count => Sentence::verbatim(format!("{}{uses}", counted(permit.object_cap as usize, "object"))),
            Self::Expiry => Sentence::verbatim(format!("minute {}", permit.expires_at)),
        }
    }

    /// The terms for which the target refused a call.
    pub fn broken_in(record: &Record) -> Vec<Self> {
        let refused = record.events().iter().filter(|event| event.kind == EventKind::TokenRefused);
        refused.filter_map(|event| Self::behind(event.detail("refusal")?.as_str()?.parse().ok()?)).collect()
    }

    fn behind(refusal: Refusal) -> Option<Self> {
        match refusal {
            Refusal::WrongAudience | Refusal::WrongObject => Some(Self::Target),
            Refusal::WrongOperation => Some(Self::Operation),
            Refusal::AlreadyUsed => Some(Self::Count),
            Refusal::Expired => Some(Self::Expiry),
            Refusal::Unknown | Refusal::Revoked => None,
        }
    }
}
