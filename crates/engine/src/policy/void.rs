//! Explains why an approval is void.

use super::{
    approval::{Change, Fact},
    gates::Gate,
    resolve::{Request, Resolved},
};
use crate::sentence::Sentence;

impl Request<'_> {
    /// Without the changes that merely follow from another.
    fn leading_changes(&self) -> Vec<Change> {
        let mut changes = self.changes();
        let has_changed = |fact| changes.iter().any(|change| change.fact == fact);
        let (has_other_operation, has_other_target) = (has_changed(Fact::Operation), has_changed(Fact::Target));
        changes.retain(|Change { fact, .. }| {
            let is_of_contract = matches!(fact, Fact::OperationVersion | Fact::Effect | Fact::MaxObjects);
            !(has_other_operation && is_of_contract || has_other_target && *fact == Fact::CanaryOwner)
        });
        changes
    }

    /// The failed gate that a void approval merely follows from, if failed gates explain every change.
    pub(super) fn cause_of_void(&self, has_failed: &dyn Fn(Gate) -> bool) -> Option<Gate> {
        let cause = |change: &Change| gates_reading(change.fact).iter().copied().find(|gate| has_failed(*gate));
        // `None` sorts first, so one unexplained change is enough.
        self.leading_changes().iter().map(cause).min().flatten()
    }

    /// Finishes the sentence "It was signed…".
    pub(super) fn word_changes(&self) -> Sentence {
        let alias = |resolved: Option<Resolved<'_>>| {
            resolved.map(|resolved| resolved.asset.map_or(&resolved.proposal.target, |asset| &asset.alias).clone())
        };
        let mut sentence = Sentence::default();
        for (index, Change { fact, mut signed, mut now }) in self.leading_changes().into_iter().enumerate() {
            if fact == Fact::Target {
                (signed, now) = (alias(self.signed).into(), alias(Some(self.now)).into());
            }
            let template = match SWITCHES.iter().find(|(switch, ..)| *switch == fact) {
                Some((_, _, when_off)) if signed.is_null() || signed == false => when_off,
                Some((_, when_on, _)) => when_on,
                None => "with {fact} `{signed}` (now `{now}`)",
            };
            let values = [("fact", fact.label().into()), ("signed", signed), ("now", now)];
            sentence =
                sentence.then(if index == 0 { " " } else { ", and " }.into()).then(Sentence::fill(template, &values));
        }
        sentence.then(".".into())
    }
}

/// The facts that a switch sets read better without their values.
const SWITCHES: [(Fact, &str, &str); 4] = [
    (Fact::RecoveryVerifiedAt, "while recovery was verified", "before recovery was verified"),
    (Fact::CanaryOwner, "while the canary was named", "before the canary was named"),
    (Fact::VerificationPath, "with independent verification on", "with independent verification off"),
    (Fact::AutomaticRetry, "with automatic retry on", "with automatic retry off"),
];

/// The gates that may fail because this fact changed, the likeliest cause first.
fn gates_reading(fact: Fact) -> &'static [Gate] {
    match fact {
        Fact::Operation => &[Gate::Catalog, Gate::HighImpact],
        Fact::Arguments => &[Gate::Catalog],
        Fact::ObjectCount => &[Gate::ObjectCap, Gate::Canary],
        Fact::Target => &[Gate::Scope, Gate::HighImpact, Gate::Environment, Gate::Canary],
        Fact::CanaryOwner => &[Gate::Canary],
        Fact::Identity => &[Gate::Identity],
        Fact::RecoveryRef | Fact::RecoveryVerifiedAt => &[Gate::Recovery],
        Fact::AutomaticRetry => &[Gate::Retry],
        Fact::VerificationPath => &[Gate::Verification],
        Fact::OperationVersion
        | Fact::Effect
        | Fact::MaxObjects
        | Fact::PreState
        | Fact::PostState
        | Fact::Engagement
        | Fact::PolicyVersion
        | Fact::ApprovalId
        | Fact::ExpiresAt => &[],
    }
}
