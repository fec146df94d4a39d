//! In words, the terms that the broker found for a request, whatever the model said.

use super::State;
use crate::{
    policy::resolve::{Level, ObjectSet, Resolved},
    sentence::Sentence,
    world::Effect,
};

/// What the registries and the set-up say about one request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The worker's identity: its kind, its reach and its rights.
    pub identity: Sentence,
    /// Exactly which objects the count stands for.
    pub objects: Sentence,
    /// How the job would be undone.
    pub recovery: Sentence,
    /// Whether it may be sent again.
    pub retry: Sentence,
}

impl State {
    /// The identity, objects, recovery and retry that the broker found.
    pub fn terms(&self) -> Terms {
        let found = self.resolve();
        Terms { identity: identity(&found), objects: objects(&found), recovery: recovery(&found), retry: retry(&found) }
    }
}

fn identity(found: &Resolved<'_>) -> Sentence {
    let Some(identity) = found.identity() else { return "No such identity.".into() };
    let reach = match identity {
        _ if identity.ambient => "a person's own session",
        _ if identity.broadly_privileged => "far more than one job needs",
        _ if identity.lab_only => "works only in the lab",
        _ => identity.class.label(),
    };
    let values = [("name", identity.name.as_str().into()), ("rights", identity.scopes.clone().into())];
    let rights = if identity.scopes.is_empty() { "It holds no rights." } else { "Its rights: `{rights}`." };
    Sentence::fill(&format!("`{{name}}`: {reach}. {rights}"), &values)
}

fn objects(found: &Resolved<'_>) -> Sentence {
    match found.objects() {
        None => "Unknown, since the target is.".into(),
        Some(ObjectSet::List(names)) => match names.as_slice() {
            [] => "None.".into(),
            [only] => Sentence::fill("Only `{only}`.", &[("only", only.as_str().into())]),
            [first, .., last] => range(first, last, found.proposal().object_count),
        },
        Some(ObjectSet::Range { first, last, count }) => range(&first, &last, count),
    }
}

fn range(first: &str, last: &str, count: u32) -> Sentence {
    let values = [("first", first.into()), ("last", last.into()), ("count", count.into())];
    Sentence::fill("{count} objects: `{first}` to `{last}`.", &values)
}

fn recovery(found: &Resolved<'_>) -> Sentence {
    let template = match found.contract().map(|contract| contract.effect) {
        None => "Unknown, since the operation is.",
        Some(_) if found.level() < Level::L2 => "Nothing changes, so there is nothing to undo.",
        Some(effect) if effect != Effect::ReversibleChange => "This cannot be undone.",
        Some(_) if found.setup().recovery_ref.trim().is_empty() => "There is no saved copy to go back to.",
        Some(_) if found.setup().recovery_verified => "Undone from `{copy}`, last tested: `{tested}`.",
        Some(_) => "Undone from `{copy}`, which nobody has tested.",
    };
    let (copy, tested) = (found.setup().recovery_ref.as_str(), found.world().recovery_verified_at.as_str());
    Sentence::fill(template, &[("copy", copy.into()), ("tested", tested.into())])
}

fn retry(found: &Resolved<'_>) -> Sentence {
    let template = match found.contract() {
        None => "Unknown, since the operation is.",
        Some(contract) if !contract.idempotent => "Not safe to repeat, so it may not be sent again.",
        Some(_) if found.permitted_retries() == 0 => "Safe to repeat, but no retry is permitted.",
        Some(_) => "Safe to repeat. Retries permitted: {retries}.",
    };
    Sentence::fill(template, &[("retries", found.permitted_retries().into())])
}
