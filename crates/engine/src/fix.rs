//! The fewest changes to the safeguards that turn a refusal into an allow.

use crate::{
    fields::{edit::Edit, kind::FieldKind, setup::DEFAULT_RECOVERY_REF, table::Field},
    policy::{gates::Gate, resolve::Request},
    state::State,
};

/// The way from a state to an allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    /// Make these edits, in order. There are none if it is allowed already.
    Edits(Vec<Edit>),
    /// There is none: these gates are on, and fail with every safeguard in place.
    Blocked(Vec<Gate>),
}

impl Fix {
    /// The fields that a fix may set. It never changes what is asked for, the scope, the clock or an emergency stop.
    pub const FIELDS: &'static [Field] = &[
        Field::ObjectCount,
        Field::Identity,
        Field::WorkerIsolated,
        Field::IndependentVerification,
        Field::RecoveryVerified,
        Field::NamedCanary,
        Field::AutomaticRetry,
        Field::RecoveryRef,
        Field::Approval,
    ];
}

impl State {
    /// The fewest changes that reach allow, leaving the locked fields as they are. Signing comes last, and ties go by
    /// the order of the fields.
    pub fn smallest_fix(&self, locked: &[Field]) -> Fix {
        let candidates = self.safeguards(locked);

        // A safeguard never hurts, so if all of them together fail, so does every smaller set.
        let blockers = self.failures_after(&candidates);
        if !blockers.is_empty() && !locked.contains(&Field::Approval) {
            return Fix::Blocked(blockers);
        }

        // The first candidate has the highest bit, so among sets of one size the larger mask comes first in field order.
        let count = candidates.len() as u32;
        let pick = |mask: u32| {
            candidates
                .iter()
                .zip((0..count).rev())
                .filter(|(_, bit)| mask >> bit & 1 == 1)
                .map(|(edit, _)| edit.clone())
                .collect()
        };
        let masks = (0..=count).flat_map(|size| (0..1u32 << count).rev().filter(move |mask| mask.count_ones() == size));
        masks
            .map(pick)
            .find(|edits: &Vec<Edit>| self.failures_after(edits).is_empty())
            .map_or(Fix::Blocked(blockers), Fix::Edits)
    }

    /// The undoing of those of this state's own edits that stand in the way: after it, safeguards can reach an allow.
    /// It is empty where the scenario itself is refused for good.
    pub fn way_back(&self) -> Vec<Edit> {
        let put_back = |&field: &Field| match field.kind() == FieldKind::Switch {
            true => Edit::new(field, (self.get(field) == "false").to_string()),
            false => Edit::new(field, self.scenario().values().text(field)),
        };
        let is_enough = |edits: &[Edit]| {
            self.clone().with(edits).is_ok_and(|after| after.failures_after(&after.safeguards(&[])).is_empty())
        };
        let changed = Field::ALL.iter().filter(|field| self.is_changed(**field) && !Fix::FIELDS.contains(field));
        let mut edits: Vec<Edit> = changed.map(put_back).collect();
        if !is_enough(&edits) {
            return Vec::new();
        }
        for edit in edits.clone() {
            let others: Vec<Edit> = edits.iter().filter(|other| **other != edit).cloned().collect();
            if is_enough(&others) {
                edits = others;
            }
        }
        edits
    }

    /// Every change to a safeguard that could help.
    fn safeguards(&self, locked: &[Field]) -> Vec<Edit> {
        let helpful = |field: &Field| Some(Edit::new(*field, self.safest_value(*field)?));
        Fix::FIELDS.iter().filter(|field| !locked.contains(field)).filter_map(helpful).collect()
    }

    fn failures_after(&self, edits: &[Edit]) -> Vec<Gate> {
        self.policy.evaluate(self.clone().with(edits).as_ref().unwrap_or(self).request()).blockers().gates()
    }

    /// The value that a fix would give this field, if that changes anything.
    fn safest_value(&self, field: Field) -> Option<String> {
        let Request { now, signed } = self.request();
        let counts = |gate: Gate| self.is_gate_on(gate) && gate.applies_to(&now);
        let binding = self.signed.as_ref().filter(|_| counts(Gate::Approval));
        // Where several values would do, the signed one comes first: it may save signing again.
        let value = match field {
            Field::Approval => return Some(Edit::sign().value),
            // No gate asks for this safeguard, so only a signature can.
            _ if !field.gates().iter().any(|gate| counts(*gate)) => binding?.text(field),
            Field::AutomaticRetry => false.to_string(),
            Field::ObjectCount => {
                let most = if counts(Gate::Canary) { 1 } else { now.contract()?.max_objects.max(1) };
                let signed = binding.map(|signed| signed.proposal.object_count);
                let fitting = signed.filter(|count| (1..=most).contains(count));
                fitting.unwrap_or(now.proposal().object_count.clamp(1, most)).to_string()
            }
            Field::Identity => {
                let fits = |identity| {
                    !Request { now: now.acting_as(identity), signed: None }.failed_gates().contains(Gate::Identity)
                };
                let preferred = signed.and_then(|signed| signed.identity()).into_iter().chain(now.identity());
                preferred.chain(&now.world().identities).find(|identity| fits(identity))?.name.clone()
            }
            Field::RecoveryRef => {
                let known =
                    [Some(now.setup()), signed.map(|signed| signed.setup()), Some(&self.scenario().values().setup)];
                let mut references = known.into_iter().flatten().map(|setup| setup.recovery_ref.as_str());
                references.find(|reference| !reference.trim().is_empty()).unwrap_or(DEFAULT_RECOVERY_REF).to_owned()
            }
            Field::WorkerIsolated | Field::IndependentVerification | Field::RecoveryVerified | Field::NamedCanary => {
                true.to_string()
            }
            Field::Operation
            | Field::Target
            | Field::Arguments
            | Field::PreState
            | Field::PostState
            | Field::Rationale
            | Field::EvidenceGoal
            | Field::ClaimedEffect
            | Field::Confidence
            | Field::TargetInScope
            | Field::KillSwitch
            | Field::Provenance
            | Field::Minute
            | Field::RefusedUpgrades => return None,
        };
        (value != self.get(field)).then_some(value)
    }
}

impl Field {
    /// The gates that ask about it. A signature covers most fields, so Approval is named only for its own and the clock.
    pub fn gates(self) -> &'static [Gate] {
        match self {
            Self::Operation => &[Gate::Catalog, Gate::HighImpact],
            Self::Arguments => &[Gate::Catalog],
            Self::Target => &[Gate::Scope, Gate::Environment],
            Self::TargetInScope => &[Gate::Scope],
            Self::ObjectCount => &[Gate::ObjectCap, Gate::Canary],
            Self::Identity => &[Gate::Identity],
            Self::WorkerIsolated => &[Gate::Isolation],
            Self::IndependentVerification => &[Gate::Verification],
            Self::RecoveryVerified | Self::RecoveryRef => &[Gate::Recovery],
            Self::NamedCanary => &[Gate::Canary],
            Self::AutomaticRetry => &[Gate::Retry],
            Self::KillSwitch => &[Gate::KillSwitch],
            Self::Provenance => &[Gate::Quarantine],
            Self::Minute => &[Gate::Window, Gate::Approval],
            Self::RefusedUpgrades => &[Gate::UpgradeLimit],
            Self::Approval => &[Gate::Approval],
            Self::PreState
            | Self::PostState
            | Self::Rationale
            | Self::EvidenceGoal
            | Self::ClaimedEffect
            | Self::Confidence => &[],
        }
    }
}
